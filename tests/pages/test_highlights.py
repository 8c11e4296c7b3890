from hypothesis import given
from hypothesis import strategies as st

from analysis.highlights import runs
from analysis.insights.themes import typical
from ml.labels import POLARITIES
from ml.verdict import Opinion

spans = st.tuples(st.integers(0, 25), st.integers(0, 25)).map(lambda pair: tuple(sorted(pair)))
opinions = st.builds(
    Opinion, st.just("skill"), st.sampled_from(POLARITIES), spans, st.none() | spans
)


@given(st.text(max_size=20), st.lists(opinions, max_size=4), st.lists(spans, max_size=3))
def test_marking_keeps_the_text_and_marks_just_the_opinions(text, said, attended):
    cut = runs(text, said, attended)

    assert "".join(run.text for run in cut) == text
    covered = {at for o in said for span in (o.clause, o.term) if span for at in range(*span)}
    marked = [bool(run.polarity) for run in cut for _ in run.text]
    assert marked == [at in covered for at in range(len(text))]


def test_quotes_are_typical_and_differ_from_each_other():
    clauses = ["食堂的饭还行", "老师语速太快", "老师语速太快了", "讲得太快跟不上", "快"]

    assert typical(clauses, "讲得太快") == ["老师语速太快了", "讲得太快跟不上"]
