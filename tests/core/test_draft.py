from datetime import timedelta

import pytest

from analysis.models import Comment, Edition, Semester, Unit
from analysis.stats import draft
from analysis.stats.judgements import carry
from analysis.stats.tally import load
from tests import factories as make
from tests.core import seeing

pytestmark = pytest.mark.usefixtures("analyzer")


def sums():
    current = Edition.objects.get(state="draft")
    return {(s.level, s.key): contents(s) for s in current.summaries.all()}


def contents(summary):
    return summary.responses, summary.score, load(summary.tally)


def during_the_build(monkeypatch, action):
    """Do something once, after a rebuild has read its first classes."""
    read, waiting = draft.class_units, [action]

    def read_then_act(*arguments):
        units = read(*arguments)
        if waiting:
            waiting.pop()()
        return units

    monkeypatch.setattr(draft, "class_units", read_then_act)


def test_shares_leave_out_noise_boilerplate_and_held_and_say_how_many():
    taught = make.teaching_class(comments=["好", "好但差", "好[noise]", "好[abuse]", "套话好", " "])
    make.analyse()
    make.semester().readings.filter(text="套话好").update(boilerplate=True)
    draft.resummarise(make.semester(), [taught.pk])
    total = seeing.office().total()
    assert total.left_out == {"noise": 1, "boilerplate": 1, "held": 1}
    assert (total.sentiments["positive"].count, total.sentiments["positive"].n) == (1, 2)
    assert total.indicator("attitude").mentions == 2


def test_redoing_one_class_gives_the_sums_of_a_full_rebuild():
    taught = make.teaching_class("A", comments=["好", "差"], teachers=["001", "002"])
    make.teaching_class("B", comments=["好"], course_type="必修")
    make.analyse()
    make.correct(
        taught, "好", sentiment="negative", opinions=[["gain", "negative", [0, 1], None, ""]]
    )
    patched = sums()
    assert seeing.office().total().sentiments["negative"].count == 2
    draft.summarise(make.semester())
    assert sums() == patched


def test_judgements_survive_a_new_import_and_a_new_analysis():
    taught = make.teaching_class(comments=["好", "差"])
    make.analyse()
    make.correct(taught, "好", sentiment="neutral")
    make.decide(taught, "差", "withhold")
    taught.responses.all().delete()
    make.respond(taught, 6, ["差", "好"])
    make.analyse(again=True)
    verdicts = {c.text: (c.sentiment, c.status) for c in seeing.office().comments()}
    assert verdicts == {"好": ("neutral", "counted"), "差": ("negative", "held")}


def test_a_merge_carries_judgements_and_the_stricter_decision_stands():
    old = make.teaching_class("A", comments=["好", "差"])
    new = make.teaching_class("B", comments=["差"])
    make.analyse()
    make.correct(old, "好", sentiment="neutral")
    make.decide(old, "差", "withhold")
    make.decide(new, "差", "release")
    old.responses.update(teaching_class=new)
    carry(old, new)
    draft.summarise(make.semester())
    total = seeing.office().total()
    assert (total.left_out["held"], total.sentiments["neutral"].count) == (2, 1)


def test_unchanged_units_are_shared_and_old_drafts_collected():
    make.teaching_class("A", comments=["好"])
    growing = make.teaching_class("B", comments=["差"])
    make.release()
    for _ in range(3):
        make.respond(growing)
        draft.summarise(make.semester())
    draft.collect_discarded(timedelta(0))
    assert sorted(Edition.objects.values_list("state", flat=True)) == ["draft", "published"]
    assert sorted(Unit.objects.values_list("code", "responses")) == [("A", 5), ("B", 5), ("B", 8)]
    assert Comment.objects.count() == 3


def test_readers_see_the_old_draft_while_a_new_one_is_built(monkeypatch):
    taught = make.teaching_class()
    draft.summarise(make.semester())
    begun, seen = seeing.office(), []
    make.respond(taught)
    during_the_build(monkeypatch, lambda: seen.append(seeing.sizes(seeing.office())))
    draft.summarise(make.semester())
    assert seen == [{"A-1": 5}] == [seeing.sizes(begun)]
    assert seeing.sizes(seeing.office()) == {"A-1": 6}


def test_a_decision_made_during_a_rebuild_is_not_lost(monkeypatch):
    taught = make.teaching_class(comments=["差"])
    make.analyse()
    during_the_build(monkeypatch, lambda: make.decide(taught, "差", "withhold"))
    draft.summarise(make.semester())
    assert seeing.office().total().left_out["held"] == 1


def test_an_import_made_during_a_rebuild_is_not_lost(monkeypatch):
    taught = make.teaching_class()
    during_the_build(monkeypatch, lambda: make.respond(taught, 2))
    draft.summarise(make.semester())
    assert seeing.office().total().responses == 7


def test_comment_order_is_stable_and_owes_nothing_to_the_rows():
    written = [f"评语{letter}" for letter in "甲乙丙丁戊己庚辛壬癸子丑"]
    taught = make.teaching_class(responses=0, comments=written)
    make.analyse()
    order = [comment.text for comment in seeing.office().comments()]
    taught.responses.all().delete()
    make.respond(taught, 12, written[::-1])
    make.release()
    assert [comment.text for comment in seeing.teacher().comments()] == order
    assert order not in (written, written[::-1])


def test_a_semester_can_be_deleted_with_all_its_results():
    make.teaching_class("A", 3, ["好"])
    make.teaching_class("B", 3)
    make.release()
    Semester.objects.all().delete()
    assert not Comment.objects.exists()
