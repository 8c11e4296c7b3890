import random
from itertools import count
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.insights import attention, changes, ranks
from analysis.insights.reasons import COMPLAINTS, LEVELS
from analysis.stats.chance import binomial_tail
from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult, Named
from analysis.stats.scores import RatedItem, rating_tally
from analysis.stats.tally import add, score_of, summed

ITEMS = [RatedItem(1, 1, 0, "", "", 0, 100, False, 1)]
FORM = Named("1", "")
THEMES = sorted(COMPLAINTS)
# Each theme's weight among complaints: a few common ones and a long tail.
WEIGHTS = [1 / rank for rank, _ in zip(count(1), THEMES)]


def result(number, totals, said=None):
    tally = {"responses": len(totals), **rating_tally(ITEMS, [[t] for t in totals]), **(said or {})}
    name = Named(str(number), "")
    figures = Figures(tally, {})
    return ClassResult(
        *name, len(totals), score_of(tally), figures, (name,), FORM, number + 1, "", 1, False
    )


def drawn(rng, number, totals, complaining):
    size = rng.choice([5, 8, 10, 12, 15, 20, 30, 45, 80, 150])
    said = {"status:counted": size}
    for _ in range(size):
        if rng.random() < complaining:
            themes = set(rng.choices(THEMES, WEIGHTS, k=rng.randint(1, 3)))
            add(said, {f"theme_total:{key}": 1 for key in themes})
            add(said, {"sentiment:negative": int(rng.random() < 0.6)})
    return result(number, [totals(rng) for _ in range(size)], said)


def term(classes):
    norm = Figures(summed(c.figures.tally for c in classes), {})
    return attention.Term("2025-2026-1", classes, {1: norm}, 10)


SHAPES = {
    "bell": lambda rng: min(100, rng.gauss(82, 9)),
    "mostly full marks": lambda rng: rng.choices([100, 80, 60, 20], [80, 12, 5, 3])[0],
    "polarised": lambda rng: rng.choices([100, 20], [7, 3])[0],
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("complaining", [0.1, 0.5])
def test_when_all_classes_are_alike_under_one_in_twenty_is_listed(shape, complaining):
    rng = random.Random(f"{shape}{complaining}")
    now, before = (
        term([drawn(rng, number, SHAPES[shape], complaining) for number in range(1000)])
        for _ in range(2)
    )

    assert len(attention.concerns(now, [before])) < 50


def test_the_levels_of_all_the_tests_add_up_to_under_one_in_twenty():
    assert sum(LEVELS.values()) + (len(COMPLAINTS) - 1) * LEVELS["cluster"] < 0.05


def test_most_classes_that_truly_fell_are_listed():
    rng = random.Random(1)

    def semester(fall):
        centres = [85 - fall] * 40 + [85] * 200
        return term(
            [result(n, [rng.gauss(c, 8) for _ in range(40)]) for n, c in enumerate(centres)]
        )

    listed = attention.concerns(semester(8), [semester(0)])

    assert sum(int(concern.result.key) < 40 for concern in listed) >= 32


def test_a_fall_that_everyone_shares_lists_nobody():
    before, now = (term([result(n, [s - 3, s + 3] * 20) for n in range(20)]) for s in (92, 80))

    assert attention.concerns(now, [before]) == []


def test_a_few_high_ratings_do_not_outrank_many_nearly_as_high():
    few = result(0, [100] * 7 + [70, 80, 80])
    many = result(1, [100] * 135 + [80] * 65)
    rest = [result(n, [score - 12, score + 12] * 15) for n, score in enumerate([80, 84, 88], 2)]

    ranked = ranks.rank([few, many, *rest], FORM, 10)

    assert few.score > many.score
    assert [entry.group for entry in ranked[:2]] == [many, few]


def test_hardly_anyone_stands_out_among_classes_that_are_all_alike():
    rng = random.Random(2)
    ranked = ranks.rank([drawn(rng, n, SHAPES["bell"], 0) for n in range(400)], FORM, 10)

    assert sum(entry.above_average for entry in ranked) < 10


@given(st.lists(st.lists(st.integers(20, 100), min_size=10, max_size=14), min_size=2, max_size=6))
def test_a_shrunken_score_stays_among_the_scores_and_orders_the_ranks(classes):
    groups = [result(number, totals) for number, totals in enumerate(classes)]
    scores = [group.score for group in groups]

    ranked = ranks.rank(groups, FORM, 10)

    for entry in ranked:
        assert min(scores) - 1e-6 <= entry.adjusted <= max(scores) + 1e-6
        assert entry.rank == 1 + sum(other.adjusted > entry.adjusted for other in ranked)


@given(st.integers(0, 61), st.integers(0, 60), st.floats(0.001, 0.999))
def test_the_binomial_tail_is_the_sum_of_its_terms(least, n, rate):
    exact = sum(comb(n, k) * rate**k * (1 - rate) ** (n - k) for k in range(least, n + 1))

    assert binomial_tail(least, n, rate) == pytest.approx(exact, abs=1e-7)


@pytest.mark.parametrize(
    ("before", "now", "verdict"),
    [
        ((12, 40), (1, 40), "receded"),
        ((2, 10), (0, 10), "fewer"),
        ((8, 40), (7, 40), "persists"),
        ((2, 40), (14, 40), "grew"),
        ((8, 40), (0, 3), "unknown"),
    ],
)
def test_a_problem_has_receded_only_beyond_chance(before, now, verdict):
    figures = [Figures({"theme_total:heavy": k, "status:counted": n}, {}) for k, n in (before, now)]

    assert [change.verdict for change in changes.follow_problems(*figures)] == [verdict]
