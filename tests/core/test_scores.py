from statistics import fmean, variance

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.models import Item
from analysis.stats.draft import summarise
from analysis.stats.figures import Figures
from analysis.stats.scores import RatedItem, official_score, rating_tally, response_total
from analysis.stats.shares import Share
from tests import factories as make
from tests.core import seeing


def item(position, *, maximum=5, reverse=False, weight=1):
    return RatedItem(position, 1, position, "", "skill", 1, maximum, reverse, weight)


def test_a_total_is_the_weighted_mean_of_the_answered_items():
    items = [item(0, weight=3), item(1, reverse=True), item(2, maximum=10)]
    assert response_total(items, [4, 5, None]) == pytest.approx((3 * 80 + 20) / 4)
    assert response_total(items, [None, None, 7]) == pytest.approx(70)
    assert response_total(items, []) is None


@pytest.mark.parametrize(
    ("totals", "score"),
    [
        ([20] + [80] * 8, 660 / 9),
        ([20] + [80] * 8 + [100], 80),
        ([0, 0] + [50] * 16 + [99, 99], 50),
    ],
)
def test_the_official_score_drops_a_tenth_at_each_end(totals, score):
    assert official_score(totals) == pytest.approx(score)


@given(st.lists(st.lists(st.integers(1, 5), min_size=2, max_size=2), min_size=2, max_size=40))
def test_a_tally_gives_the_figures_of_the_ratings(ratings):
    items = [item(0), item(1)]
    figures = Figures(rating_tally(items, ratings), {i.id: i for i in items})
    totals = [fmean(given) * 20 for given in ratings]
    assert figures.score == pytest.approx(official_score(totals))
    assert figures.variance == pytest.approx(variance(totals), abs=1e-4)
    assert figures.indicator("skill").score == pytest.approx(fmean(totals))
    assert sum(figures.bands.values()) == sum(figures.items[0].distribution.values()) == len(totals)


def test_wilson_interval_matches_the_textbook():
    assert Share(8, 10).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert Share(0, 0).value is None


@given(st.integers(0, 500), st.integers(1, 500))
def test_an_interval_contains_its_share(count, others):
    low, high = Share(count, count + others).interval
    assert 0 <= low <= count / (count + others) + 1e-12 <= high <= 1


def test_groups_weight_classes_by_responses_and_a_team_counts_for_each_teacher(db):
    make.teaching_class("A", [[5, 5]] * 9 + [[1, 1]], enrolled=20)
    make.teaching_class("B", [[3, 3]] * 5, teachers=["001", "002"])
    make.teaching_class("C", 0, ["只有评语"], teachers=["003"])
    summarise(make.semester())
    scores = {group.code: group.score for group in seeing.office().groups("teacher")}
    assert scores == {"001": pytest.approx(1300 / 15), "002": 60, "003": None}
    assert seeing.office().total().responses == 16
    assert seeing.office().total().response_rate == Share(10, 20)


def test_new_weights_leave_the_release_alone(analyzer):
    make.teaching_class(responses=[[5, 1]] * 5)
    make.release()
    Item.objects.filter(position=1).update(weight=0)
    summarise(make.semester())
    assert (seeing.office().total().score, seeing.teacher().total().score) == (100, 60)
    assert [figures.item.weight for figures in seeing.teacher().total().items] == [1, 1]
