"""Clauses with their themes: model-written ones, and real ones whose labels are kept by hash."""

import hashlib
import random
from collections.abc import Iterable, Iterator
from itertools import chain, product

from ml.labels import INDICATORS
from ml.text.normalise import normalise
from ml.themes.catalogue import KIND_OF_POLARITY, THEMES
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
    for key, (clause, home, polarity) in chain(
        _clauses(chance), _opposites(chance), _noise(chance)
    ):
        wrapped = chance.choice(_OPENINGS) + clause + chance.choice(_ENDINGS)
        indicator = chance.choice(_SPECIFIC) if chance.random() < 0.3 else home
        examples[normalise(clause).text, home, polarity] = _themes(key)
        examples[normalise(wrapped).text, indicator, polarity] = _themes(key)
    return examples


def _clauses(chance: random.Random) -> Iterator[tuple[str, Item]]:
    for key, polarity, line in _rows("clauses.tsv"):
        for clause in line.split("|"):
            home = THEMES[key].indicator if key != NO_THEME else chance.choice(_SPECIFIC)
            yield key, (clause, home, polarity)


def _opposites(chance: random.Random) -> Iterator[tuple[str, Item]]:
    """Pairs that differ only in their direction.

    Real comments nearly all lean one way, so without these 作业太少 is read as too much work.
    """
    for indicator, subjects, *ends in _rows("opposites.tsv"):
        for polarity, pattern in [*_rows("degrees.tsv")] * 2:
            subject = chance.choice(subjects.split("|"))
            one, other = (chance.choice(words.split("|")) for words in ends[::2])
            for key, fault, cure in ((ends[1], one, other), (ends[3], other, one)):
                clause = pattern.format(subject=subject, fault=fault, cure=cure)
                yield key, (clause, indicator, polarity)


def _noise(chance: random.Random) -> Iterator[tuple[str, Item]]:
    """Without these, an indicator's commonest theme goes to any text that the model cannot read."""
    for indicator, polarity, length in product(_SPECIFIC, KIND_OF_POLARITY, range(12)):
        for alphabet in (range(0x4E00, 0x9FA6), range(ord("a"), ord("z") + 1)):
            text = "".join(map(chr, chance.choices(alphabet, k=length)))
            yield NO_THEME, (text, indicator, polarity)


def _rows(name: str) -> Iterator[list[str]]:
    return (line.split("\t") for line in (FOLDER / name).read_text("utf-8").splitlines())


def _themes(keys: str) -> frozenset[str]:
    return frozenset(keys.split(",")) - {NO_THEME}
