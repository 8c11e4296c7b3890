"""Labelled and unlabelled comments, read from JSON lines."""

import gzip
import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ml.errors import ModelError
from ml.labels import EMOTIONS, FLAGS, SENTIMENTS
from ml.outputs import OPINIONS
from ml.text.clauses import windows
from ml.text.normalise import Cleaned, normalise
from ml.verdict import Opinion, Span, Verdict

WRITTEN = Path(__file__).with_name("written")


def read_labelled(paths: Iterable[Path]) -> list[Verdict]:
    labelled = []
    for path in paths:
        for number, line in _lines(path):
            try:
                labelled.append(_labelled(json.loads(line)))
            except (KeyError, TypeError, ValueError) as fault:
                raise ModelError(f"{path}:{number}: not a labelled comment ({fault})") from fault
    return labelled


def read_unlabelled(paths: Iterable[Path]) -> list[str]:
    """Leaves out rows whose `split` is anything but `train`."""
    texts = []
    for path in paths:
        for number, line in _lines(path):
            try:
                row = json.loads(line)
                if row.get("split", "train") == "train":
                    texts.append(row["text"])
            except (AttributeError, KeyError, ValueError) as fault:
                raise ModelError(f"{path}:{number}: not a comment ({fault})") from fault
    return texts


def passages(texts: Iterable[str]) -> list[str]:
    """The distinct cleaned windows of the texts."""
    cleaned = (normalise(text).text for text in texts)
    found = (text[start:end] for text in cleaned for start, end in windows(text))
    return [passage for passage in dict.fromkeys(found) if passage]


def on_cleaned_text(labelled: Verdict) -> Verdict:
    """The labels moved onto the cleaned copy, which is what a model reads."""
    cleaned = normalise(labelled.text)
    opinions = [
        replace(opinion, clause=clause, term=opinion.term and _moved(cleaned, opinion.term))
        for opinion in labelled.opinions
        if (clause := _moved(cleaned, opinion.clause))
    ]
    return replace(labelled, text=cleaned.text, opinions=opinions)


def _moved(cleaned: Cleaned, span: Span) -> Span | None:
    start, end = bisect_right(cleaned.ends, span[0]), bisect_left(cleaned.starts, span[1])
    return (start, end) if start < end else None


def _lines(path: Path) -> list[tuple[int, bytes]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        found = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    if not found:
        raise ModelError(f"{path} is empty.")
    return found


def _labelled(row: dict[str, Any]) -> Verdict:
    text = row["text"]
    if not isinstance(text, str):
        raise TypeError("the text is not a string")
    opinions = [_opinion(found, text) for found in row["opinions"]]
    return Verdict(
        text=text,
        sentiment=_known(row["sentiment"], SENTIMENTS),
        scores={},
        flags=[_known(flag, FLAGS) for flag in row["flags"]],
        opinions=opinions,
        emotion=_known(row.get("emotion"), (*EMOTIONS, None)),
    )


def _opinion(found: dict[str, Any], text: str) -> Opinion:
    indicator, polarity = _known((found["indicator"], found["polarity"]), OPINIONS)
    term = _span(found["term"], text) if found.get("term") else None
    return Opinion(indicator, polarity, _span(found["clause"], text), term)


def _known(label: Any, labels: tuple[Any, ...]) -> Any:
    if label not in labels:
        raise ValueError(f"unknown label {label}")
    return label


def _span(pair: list[int], text: str) -> Span:
    start, end = pair
    if not 0 <= start < end <= len(text):
        raise ValueError(f"the span {pair} is not inside the text")
    return start, end
