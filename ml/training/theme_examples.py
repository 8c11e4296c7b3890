"""Clauses with their themes: model-written ones, and real ones whose labels are kept by hash."""

import hashlib
import random
from collections.abc import Iterable, Iterator

from ml.labels import INDICATORS
from ml.text.normalise import normalise
from ml.themes.catalogue import THEMES
from ml.themes.classifier import kind_of
from ml.themes.features import Item
from ml.training.data import WRITTEN, on_cleaned_text
from ml.verdict import Verdict

# Each item with every theme that is true of it.
Examples = dict[Item, frozenset[str]]

FOLDER = WRITTEN / "themes"
NO_THEME = "none"

# Words that real clauses are wrapped in, whatever their point.
_OPENINGS = ("", "", "老师", "某老师", "但是", "而且", "感觉", "就是", "真的", "不过", "我觉得")
_ENDINGS = ("", "", "", "!", "了", "啊", "吧", "...")
_SPECIFIC = [indicator for indicator in INDICATORS if indicator != "overall"]


def fingerprint(item: Item) -> str:
    """Stands for a real clause, whose text may not be distributed."""
    return hashlib.sha256(f"{item[0]}|{item[1]}|{kind_of(item)}".encode()).hexdigest()[:9]


def joined(labelled: Iterable[Verdict], labels_file: str) -> Examples:
    """The comments' opinions that have a line in the file."""
    themes = {
        found: _themes(keys) for keys, line in _rows(labels_file) for found in line.split(" ")
    }
    items = (
        (comment.text[slice(*opinion.clause)], opinion.indicator, opinion.polarity)
        for comment in map(on_cleaned_text, labelled)
        for opinion in comment.opinions
    )
    return {item: themes[found] for item in items if (found := fingerprint(item)) in themes}


def written() -> Examples:
    """Each clause as written, and wrapped, and now and then under a stray indicator."""
    chance = random.Random(0)
    examples: Examples = {}
    for key, polarity, line in _rows("clauses.tsv"):
        for clause in line.split("|"):
            home = THEMES[key].indicator if key != NO_THEME else chance.choice(_SPECIFIC)
            wrapped = chance.choice(_OPENINGS) + clause + chance.choice(_ENDINGS)
            indicator = chance.choice(_SPECIFIC) if chance.random() < 0.3 else home
            examples[normalise(clause).text, home, polarity] = _themes(key)
            examples[normalise(wrapped).text, indicator, polarity] = _themes(key)
    return examples


def _rows(name: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in (FOLDER / name).read_text("utf-8").splitlines())


def _themes(keys: str) -> frozenset[str]:
    return frozenset(keys.split(",")) - {NO_THEME}
