import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.errors import ModelError
from ml.labels import INDICATORS, POLARITIES
from ml.themes.catalogue import KIND_OF_POLARITY, THEMES
from ml.themes.classifier import BUNDLED_THEMES, WEIGHTS, ThemeClassifier

WORDS = ["语速", "作业", "考试", "太", "多", "快", "难", "很", "认真", "希望", "\0", "😀", "\ud800"]
RUN_ON = "".join(map(chr, range(0x9B00, 0x9F00)))
texts = st.lists(st.sampled_from(WORDS), max_size=50).map("".join) | st.text(max_size=10)
batches = st.lists(
    st.tuples(texts, st.sampled_from(INDICATORS), st.sampled_from(POLARITIES)), max_size=12
)
quick = settings(max_examples=40, derandomize=True, deadline=None)


@quick
@given(items=batches)
def test_a_theme_does_not_depend_on_the_batch(classifier, items):
    alone = [classifier.classify([item])[0] for item in items]
    assert classifier.classify(items * 60) == alone * 60


@quick
@given(items=batches)
def test_praise_gets_only_strengths_and_complaints_only_problems(classifier, items):
    for (_, _, polarity), key in zip(items, classifier.classify(items), strict=True):
        assert not key or THEMES[key].kind == KIND_OF_POLARITY.get(polarity)


@pytest.mark.parametrize("text", ["", "。", "asdf", "鼐鼒鼗", RUN_ON])
def test_an_indicator_alone_never_makes_a_theme(classifier, text):
    items = [(text, indicator, polarity) for indicator in INDICATORS for polarity in POLARITIES]
    assert set(classifier.classify(items)) == {""}


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", b"not an archive"])
def test_damaged_weights_are_named_as_the_fault(tmp_path, content):
    folder = shutil.copytree(BUNDLED_THEMES, tmp_path / "themes")
    (folder / WEIGHTS).write_bytes(content)
    with pytest.raises(ModelError, match="holds no theme model"):
        ThemeClassifier(folder)


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(ModelError):
        ThemeClassifier(tmp_path)
