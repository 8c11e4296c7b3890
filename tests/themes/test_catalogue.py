import re
from collections import Counter

from ml.inference.card import read_card
from ml.labels import INDICATORS
from ml.themes.catalogue import KINDS, THEMES
from ml.themes.classifier import BUNDLED_THEMES


def test_keys_are_safe_in_tags_and_are_not_indicators():
    assert all(re.fullmatch("[a-z_]+", key) for key in THEMES)
    assert not THEMES.keys() & {*INDICATORS, "none"}


def test_every_specific_indicator_has_strengths_and_problems():
    homes = {(theme.indicator, theme.kind) for theme in THEMES.values()}
    assert homes == {(name, kind) for name in INDICATORS if name != "overall" for kind in KINDS}


def test_problems_and_only_problems_have_wishes():
    for theme in THEMES.values():
        assert bool(theme.wish) == bool(theme.english_wish) == (theme.kind == "problem")


def test_no_two_themes_read_the_same():
    titles = Counter(
        title
        for theme in THEMES.values()
        for title in (theme.name, theme.english, theme.wish, theme.english_wish)
        if title
    )
    assert max(titles.values()) == 1


def test_a_suggestion_is_titled_as_a_wish_in_the_readers_language():
    theme = THEMES["fast_speech"]
    assert theme.title("zh-hans", "negative") == "讲得太快"
    assert theme.title("zh-hans", "suggestion") == "希望讲慢一点"
    assert theme.title("en") == "Speaks too fast"
    assert theme.title("en", "suggestion") == "Speak more slowly"


def test_the_bundled_model_knows_exactly_the_catalogue():
    labels = read_card(BUNDLED_THEMES).labels
    known = {key: kind for kind in KINDS for key in labels[kind]}
    assert known == {key: theme.kind for key, theme in THEMES.items()}
