import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ml import outputs
from ml.batching import equal_length_batches
from ml.inference.decoder import decode
from ml.inference.subwords import Subwords, token_ranges
from ml.text.clauses import clauses
from ml.training.targets import from_labels
from ml.verdict import Opinion, Verdict


def by_character(text):
    offsets = [(0, 0), *((n, n + 1) for n in range(len(text))), (0, 0)]
    return Subwords(np.zeros(len(offsets), np.int64), offsets, token_ranges(offsets, clauses(text)))


def round_trip(text, opinions):
    """What the decoder makes of a network that has learned these labels perfectly."""
    subwords = by_character(text)
    target = from_labels(Verdict(text, "mixed", {}, opinions=opinions), subwords)
    sure = target.clause_opinions * 20.0 + target.token_opinions * 4.0 - 12
    logits = (target.comment * 20.0 - 10, target.terms * 20.0, sure)
    return decode([subwords], *([part.astype(np.float32)] for part in logits))[0].opinions


@st.composite
def labelled_texts(draw):
    parts, opinions, start = [], [], 0
    for length in draw(st.lists(st.integers(1, 12), min_size=1, max_size=5)):
        parts.append("字" * length)
        end = start + length
        if label := draw(st.none() | st.sampled_from(outputs.OPINIONS)):
            first = draw(st.integers(start, end - 1))
            term = draw(st.none() | st.tuples(st.just(first), st.integers(first + 1, end)))
            opinions.append(Opinion(*label, (start, end), term))
        start = end + 1
    return ",".join(parts), opinions


@given(labelled_texts())
def test_decoding_undoes_labelling(labelled):
    assert round_trip(*labelled) == labelled[1]


def test_two_opinions_in_one_clause_each_get_their_own_term():
    opinions = [
        Opinion("workload", "negative", (0, 7), (0, 2)),
        Opinion("assessment", "positive", (0, 7), (3, 5)),
    ]
    assert round_trip("作业多给分很好", opinions) == opinions


@given(st.lists(st.integers(1, 40)), st.integers(1, 100), st.integers(1, 8))
def test_batches_hold_each_text_once_within_their_limits(lengths, tokens, rows):
    batches = equal_length_batches(lengths, range(len(lengths)), tokens, rows)
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        (length,) = {lengths[index] for index in batch}
        assert len(batch) <= max(1, min(rows, tokens // length))
