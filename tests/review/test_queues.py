import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analysis.models import AuditEntry, Decision, digest_of
from tests import factories as make
from tests.core import seeing
from tests.review.desk import TERM, Desk

INSULT = "某某真差[abuse]"
PHONE = "好，电话13800138000"


def test_each_comment_waits_in_the_queue_for_its_reason(office):
    comments = [INSULT, "bonjour[unreadable]", "[crash]", PHONE, "好", "[abuse][welfare]"]
    make.teaching_class(comments=comments)
    make.analyse()
    assert office.texts("abuse") == [INSULT]
    assert office.texts("unreadable") == ["[crash]", "bonjour[unreadable]"]
    assert office.texts("contact") == [PHONE]


def test_the_likeliest_come_first(office, analyzer, monkeypatch):
    plain = analyzer.verdict

    def scored(text):
        verdict = plain(text)
        verdict.flag_scores["abuse"] = float(text[:3])
        return verdict

    monkeypatch.setattr(analyzer, "verdict", scored)
    make.teaching_class(comments=["0.6[abuse]", "0.9[abuse]", "0.7[abuse]"])
    make.analyse()
    assert office.texts("abuse") == ["0.9[abuse]", "0.7[abuse]", "0.6[abuse]"]


def test_identical_texts_are_decided_together_and_undone_together(office):
    make.teaching_class("A", comments=[INSULT, INSULT])
    make.teaching_class("B", comments=[INSULT])
    make.analyse()
    assert office.texts("abuse") == [INSULT]
    reply = office.press("abuse", INSULT, "release")
    assert (office.texts("abuse"), office.texts("abuse", "done")) == ([], [INSULT])
    make.release()
    assert seeing.texts(seeing.teacher()) == [INSULT] * 3
    office.press("abuse", INSULT, "undo", classes=reply["classes"])
    assert office.texts("abuse") == [INSULT]
    assert seeing.texts(seeing.teacher()) == []


def test_an_undo_leaves_earlier_decisions_on_the_same_text(office):
    earlier = make.teaching_class("A", comments=[INSULT])
    make.teaching_class("B", comments=[INSULT])
    make.analyse()
    make.decide(earlier, INSULT, "withhold")
    office.press(
        "abuse", INSULT, "undo", classes=office.press("abuse", INSULT, "release")["classes"]
    )
    assert list(Decision.objects.values_list("teaching_class", "action")) == [
        (earlier.pk, "withhold")
    ]


def test_the_second_of_two_reviewers_is_told_and_changes_nothing(office):
    make.teaching_class(comments=[INSULT])
    make.analyse()
    office.press("abuse", INSULT, "withhold")
    assert (
        "已经处理" in Desk(make.administrator("other")).press("abuse", INSULT, "release")["error"]
    )
    assert Decision.objects.get().action == "withhold"


def test_a_redaction_blanks_the_words_wherever_they_occur(office):
    text = "😀某某真差，某某 走开[abuse]"
    make.teaching_class(comments=[text])
    make.analyse()
    assert "没有" in office.press("abuse", text, "redact", words="别的")["error"]
    assert office.press("abuse", text, "redact", words=" | ")["error"]
    office.press("abuse", text, "redact", words="某某｜[abuse]")
    make.release()
    assert seeing.texts(seeing.teacher()) == ["😀██真差，██ 走开███████"]


@pytest.mark.parametrize(
    ("action", "shown"),
    [("release", ["好，电话***********"]), ("unmask", [PHONE]), ("withhold", [])],
)
def test_a_number_stays_masked_unless_a_reviewer_unmasks_it(office, action, shown):
    make.teaching_class(comments=[PHONE])
    make.analyse()
    office.press("contact", PHONE, action)
    make.release()
    assert seeing.texts(seeing.teacher()) == shown
    assert seeing.texts(seeing.teacher(), search="0013") == [PHONE] * (action == "unmask")
    assert office.texts("contact", "done") == [PHONE]


def test_undoing_an_unmasking_takes_the_number_out_of_the_release_at_once(office):
    make.teaching_class(comments=[PHONE])
    make.analyse()
    office.press("contact", PHONE, "unmask")
    make.release()
    office.press("contact", PHONE, "undo", tab="done")
    assert seeing.texts(seeing.teacher()) == []


def test_nobody_reviews_their_own_classes_even_under_a_merged_number(analyzer):
    own = make.teaching_class("A", comments=[INSULT, "只在此班[abuse]"], teachers=["007", "002"])
    other = make.teaching_class("B", comments=[INSULT], teachers=["002"])
    make.analyse()
    alias = make.teacher("007")
    alias.merged_into = make.teacher("001")
    alias.save()
    desk = Desk(make.administrator(teaches="001"))
    assert desk.texts("abuse") == [INSULT]
    assert desk.press("abuse", "只在此班[abuse]", "release")["error"]
    assert desk.open(own, INSULT).status_code == 404
    desk.press("abuse", INSULT, "release")
    desk.on_comment(other, INSULT, "withhold", twins="on")
    assert list(Decision.objects.values_list("teaching_class", flat=True)) == [other.pk]


def test_teachers_and_deans_have_no_queues(analyzer):
    make.teaching_class(comments=[INSULT])
    make.analyse()
    desk = Desk(make.user(teaches="002", dean_of=["数学学院"]))
    assert desk.get("review").status_code == desk.press("abuse", INSULT, "release") == 403


def test_views_and_decisions_are_audited_without_the_text(office):
    make.teaching_class(comments=[INSULT])
    make.analyse()
    office.texts("abuse")
    office.press("abuse", INSULT, "redact", words="某某")
    decided, viewed = AuditEntry.objects.all()
    assert (viewed.action, decided.action, decided.actor) == ("view_held", "decide", "office")
    assert viewed.details["comments"] == [decided.details["comment"]]
    assert not any(s in f"{viewed.details}{decided.details}" for s in ("某某", digest_of(INSULT)))


def test_a_queue_takes_no_more_queries_when_it_is_longer(office):
    def queries():
        make.analyse()
        with CaptureQueriesContext(connection) as captured:
            office.texts("abuse")
        return len(captured)

    make.teaching_class("A", comments=[INSULT])
    few = queries()
    for code in "BCD":
        make.teaching_class(code, comments=[f"{code}{n}[abuse]" for n in range(10)])
    assert queries() == few


def test_odd_requests_are_refused_cleanly(office):
    make.teaching_class(comments=[INSULT])
    make.analyse()
    assert office.press("abuse", INSULT, "unmask")["error"]
    assert office.press("abuse", INSULT, "undo", classes=f"² x {'9' * 30}") == {"error": ""}
    assert office.press("abuse", "never written", "release") == 404
    assert office.post("review-queue", TERM, "abuse", digest="\0").status_code == 404
    assert office.get("review-queue", TERM, "abuse", page="x").status_code == 200
    assert office.get("review-comment", 10**30, "x").status_code == 404
    assert not Decision.objects.exists()
