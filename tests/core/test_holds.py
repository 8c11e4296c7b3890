import pytest

from analysis.models import Decision
from analysis.publication.releases import publish
from analysis.stats.draft import resummarise, summarise
from analysis.stats.screening import shown_text
from tests import factories as make
from tests.core import seeing

pytestmark = pytest.mark.usefixtures("analyzer")


@pytest.mark.parametrize("reason", ["abuse", "misconduct", "welfare", "unreadable", "crash"])
def test_a_held_comment_reaches_no_teacher(reason):
    make.teaching_class(comments=["好", f"差[{reason}]"])
    make.release()
    results = seeing.teacher()
    assert seeing.texts(results) == ["好"]
    assert seeing.texts(results, search="差") == seeing.texts(results, status="held") == []
    assert results.total().left_out["held"] == 1
    assert [theme.polarity for theme in results.total().themes] == ["positive"]
    assert reason not in str(results.total().tally)


def test_unscreened_comments_are_held():
    make.teaching_class(comments=["好"])
    summarise(make.semester())
    publish(make.semester())
    assert seeing.texts(seeing.teacher()) == []


def test_a_new_analysis_never_lifts_a_hold_but_a_reviewer_does(analyzer):
    taught = make.teaching_class(comments=["差[abuse]"])
    make.analyse()
    analyzer.flags["差[abuse]"] = []
    make.analyse(again=True)
    make.release()
    assert seeing.texts(seeing.teacher()) == []
    make.decide(taught, "差[abuse]", "release")
    assert seeing.texts(seeing.teacher()) == []
    make.release()
    assert seeing.texts(seeing.teacher()) == ["差[abuse]"]
    Decision.objects.all().delete()
    resummarise(make.semester(), [taught.pk])
    assert seeing.texts(seeing.teacher()) == []


@pytest.mark.parametrize("size", [5, 3], ids=["class", "pool"])
@pytest.mark.parametrize("action", ["withhold", "redact"])
def test_withholding_acts_at_once_on_the_release_and_its_figures(size, action):
    taught = make.teaching_class("A", size, ["很差", "好"])
    make.teaching_class("B", size, ["很差"])
    make.release()
    make.decide(taught, "很差", action, redacted=[[0, 1]])
    results = seeing.teacher()
    assert seeing.texts(results) == ["好", "很差"]
    for figures in (results.total(), results.benchmark()):
        assert (figures.sentiments["negative"].count, figures.left_out["held"]) == (1, 1)


def test_a_flag_raised_by_a_new_model_holds_a_published_comment(analyzer):
    make.teaching_class(comments=["差"])
    make.release()
    analyzer.flags["差"] = ["welfare"]
    make.analyse(again=True)
    assert seeing.texts(seeing.teacher()) == []


def test_withholding_follows_a_comment_that_has_moved_to_another_class():
    old, new = make.teaching_class("A", comments=["差"]), make.teaching_class("B")
    make.release()
    old.responses.update(teaching_class=new)
    summarise(make.semester())
    make.decide(new, "差", "withhold")
    assert seeing.texts(seeing.teacher()) == []


def test_a_redacted_comment_is_published_without_its_words():
    taught = make.teaching_class(comments=["某某很差[abuse]"])
    make.analyse()
    make.decide(taught, "某某很差[abuse]", "redact", redacted=[[0, 2], [4, 11]])
    make.release()
    assert seeing.texts(seeing.teacher()) == ["██很差███████"]
    assert seeing.teacher().total().themes == []


def test_personal_numbers_are_masked_in_search_too_but_the_original_is_kept():
    make.teaching_class(comments=["好，电话13800000000"])
    make.release()
    assert seeing.texts(seeing.teacher()) == ["好，电话***********"]
    assert seeing.texts(seeing.teacher(), search="138") == []
    assert seeing.texts(seeing.office()) == ["好，电话13800000000"]


@pytest.mark.parametrize("text", ["2025-2026学年", "考了100分", "第1-16周"])
def test_ordinary_numbers_are_not_masked(text):
    assert shown_text(text, None) == text
