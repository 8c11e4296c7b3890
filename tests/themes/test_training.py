from collections import Counter

import pytest

from ml.inference.card import read_card
from ml.themes.catalogue import THEMES
from ml.themes.classifier import ThemeClassifier, kind_of
from ml.training import theme_examples
from ml.training.theme_examples import fingerprint, written
from ml.training.themes import score, train_themes
from ml.verdict import Opinion, Verdict

LEARNED = ("粉笔灰飘满屋", "conditions", "negative")
HELD_OUT = ("紫外灯晃眼睛", "method", "negative")


def comment(text, indicator, polarity):
    opinion = Opinion(indicator, polarity, (3, 3 + len(text)), None)
    return Verdict(f"唉， {text}", "negative", {}, opinions=[opinion])


@pytest.fixture
def examples(tmp_path, monkeypatch):
    polarity = {"strength": "positive", "problem": "negative"}
    rows = [f"{key}\t{polarity[theme.kind]}\t{theme.name}\n" for key, theme in THEMES.items()]
    (tmp_path / "clauses.tsv").write_text("".join(rows), "utf-8")
    (tmp_path / "train.tsv").write_text(f"poor_rooms\t{fingerprint(LEARNED)}\n")
    (tmp_path / "dev.tsv").write_text(f"poor_equipment\t{fingerprint(HELD_OUT)}\n")
    for name in ("test", "opposites", "degrees"):
        (tmp_path / f"{name}.tsv").touch()
    monkeypatch.setattr(theme_examples, "FOLDER", tmp_path)


def test_labels_find_their_clauses_by_hash_and_dev_clauses_are_only_scored(examples, tmp_path):
    folder = tmp_path / "model"
    train_themes([comment(*LEARNED)], folder, dev=[comment(*HELD_OUT)])
    assert ThemeClassifier(folder).classify([LEARNED, HELD_OUT]) == ["poor_rooms", ""]
    assert read_card(folder).scores == {
        "dev": {"opinions": 1, "precision": None, "recall": 0, "coverage": 0}
    }


def test_training_twice_gives_the_same_weights(examples, tmp_path):
    for name in "ab":
        train_themes([], tmp_path / name)
    assert read_card(tmp_path / "a").weights_sha256 == read_card(tmp_path / "b").weights_sha256


def test_every_theme_has_written_clauses_of_its_own_kind():
    counts = Counter()
    for item, keys in written().items():
        assert all(THEMES[key].kind == kind_of(item) for key in keys)
        counts.update(keys)
    assert min(counts[key] for key in THEMES) >= 25


def test_a_theme_where_none_belongs_counts_against_precision():
    truths = [{"clear", "lively"}, {"clear"}, {"clear"}, set(), set()]
    examples = {(str(n), "skill", "positive"): keys for n, keys in enumerate(truths)}
    found = score(["lively", "", "", "clear", ""], examples)
    assert found == {"opinions": 5, "precision": 0.5, "recall": 0.333, "coverage": 0.4}
