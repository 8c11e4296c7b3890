"""What the bundled models' cards say of their data, terms and limits."""

from typing import Any

COMMENTS: dict[str, Any] = {
    "data": [
        "Reviews of one university's teachers (Quinn-DJ/chalaoshi) and of online courses "
        "(ricosr/mooc_spider): 9,300 model-labelled, and a sample of the rest labelled by "
        "bert-bigru-mha for the smaller models. Neither source states a licence.",
        "Model-written, model-labelled comments in the register of an official form.",
        "bert-bigru-mha starts from google-bert/bert-base-chinese (Apache-2.0), and teaches the "
        "others.",
    ],
    "licence": "For non-commercial use by universities, as the reviews' terms are unstated.",
    "limits": [
        "Accuracy on a real official evaluation form is unmeasured: no public corpus of one was "
        "found, so form-dev and written-dev are model-written.",
        "Recall on real distress is unmeasured: nearly all welfare examples are model-written.",
        "All labels, the dev sets' too, were given by a model.",
        "The dev sets also set the temperature, thresholds and routing, so their scores flatter.",
        "It reads Chinese only.",
    ],
}

LTP: dict[str, Any] = {
    "data": [
        "Universal Dependencies Chinese GSD, release 1.4, converted to Simplified characters.",
        "3,000 training comments, segmented by a first model and a model-written word list.",
    ],
    "licence": "CC BY-NC-SA 4.0, as the treebank is.",
    "limits": [
        "The treebank is Wikipedia text; accuracy on comments is unmeasured.",
        "The dev and test sets come from a later release, whose conventions differ a little.",
    ],
}
