"""A tiny BERT and a little data, so that training can be tested in seconds."""

import json

from transformers import BertConfig, BertModel, BertTokenizer

TERMS = {"老师": "attitude", "内容": "content", "考试": "assessment"}
JUDGEMENTS = {"很好": "positive", "不错": "positive", "很差": "negative", "糟糕": "negative"}


def rows():
    return [
        {
            "text": f"{lead}{term}{judgement}",
            "sentiment": polarity,
            "emotion": "none",
            "flags": [],
            "opinions": [
                {
                    "indicator": indicator,
                    "polarity": polarity,
                    "clause": [0, len(lead) + 4],
                    "term": [len(lead), len(lead) + 2],
                }
            ],
        }
        for lead in ("", "这", "感觉", "我觉得", "我觉得这")
        for term, indicator in TERMS.items()
        for judgement, polarity in JUDGEMENTS.items()
    ]


def write_data(path):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows()))
    return path


def write_bert(folder):
    letters = sorted({letter for row in rows() for letter in row["text"]})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters]
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
    )
    BertModel(config).save_pretrained(folder)
    BertTokenizer({token: n for n, token in enumerate(vocabulary)}).save_pretrained(folder)
    return folder
