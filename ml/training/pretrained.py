"""Starts BERT-BiGRU-MHA from a published BERT."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from transformers import AutoTokenizer, BertModel

from ml.inference import subwords
from ml.networks.bert_bigru_mha import BertBiGruMha
from ml.text.clauses import WINDOW
from ml.text.normalise import HAN, fold

_SIZES = ("hidden_size", "num_hidden_layers", "num_attention_heads", "intermediate_size")


def start_from(
    name: str, texts: Sequence[str], folder: Path
) -> tuple[BertBiGruMha, dict[str, Any]]:
    """Returns the network and its settings, and writes its tokenizer into the folder."""
    published = BertModel.from_pretrained(name, add_pooling_layer=False)
    kept = _trim_vocabulary(AutoTokenizer.from_pretrained(name).backend_tokenizer, texts, folder)
    bert = {size: getattr(published.config, size) for size in _SIZES} | {
        "vocab_size": len(kept),
        "max_position_embeddings": WINDOW + 2,
        "attention_probs_dropout_prob": 0.0,
    }
    weights = published.state_dict()
    words, positions = "embeddings.word_embeddings.weight", "embeddings.position_embeddings.weight"
    weights[words] = weights[words][kept]
    weights[positions] = weights[positions][: WINDOW + 2]
    settings: dict[str, Any] = {"bert": bert, "width": 256}
    network = BertBiGruMha(**settings)
    network.bert.load_state_dict(weights)
    return network, settings


def _trim_vocabulary(tokenizer: Tokenizer, texts: Sequence[str], folder: Path) -> list[int]:
    """Keeps each character that cleaning can leave, and the longer pieces that the texts use."""
    used = {token for encoding in tokenizer.encode_batch(texts) for token in encoding.tokens}
    single = re.compile(rf".|##[^{HAN}]")
    described = json.loads(tokenizer.to_str())
    special = {token["content"] for token in described["added_tokens"]}
    vocabulary = described["model"]["vocab"]
    kept = [
        token
        for token in sorted(vocabulary, key=vocabulary.get)
        if token in used or token in special or (single.fullmatch(token) and fold(token) == token)
    ]
    described["model"]["vocab"] = numbers = {token: number for number, token in enumerate(kept)}
    # With no added tokens, "[SEP]" typed in a comment is ordinary text.
    described["added_tokens"] = []
    described["post_processor"] = {
        "type": "BertProcessing",
        "sep": ["[SEP]", numbers["[SEP]"]],
        "cls": ["[CLS]", numbers["[CLS]"]],
    }
    trimmed = Tokenizer.from_str(json.dumps(described))
    trimmed.enable_truncation(WINDOW + 2)
    trimmed.save(str(folder / subwords.FILE), pretty=False)
    return [vocabulary[token] for token in kept]
