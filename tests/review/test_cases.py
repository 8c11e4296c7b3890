import pytest

from analysis.models import AuditEntry, Chunk, Referral
from analysis.pipeline.runs import start_run
from analysis.pipeline.worker import next_chunk
from analysis.review.alerts import staffing_warnings
from analysis.review.menu import waiting_cases
from analysis.stats.draft import summarise
from analysis.stats.judgements import carry
from tests import factories as make
from tests.core import seeing
from tests.review.desk import TERM, Desk

TROUBLE = "撑不下去了[welfare]"
ALLEGATION = "收了礼[misconduct]"


def test_a_case_opens_when_its_chunk_ends_not_when_the_run_does(counsellor):
    make.teaching_class(comments=[TROUBLE])
    summarise(make.semester())
    run = start_run(make.semester())
    next_chunk()
    next_chunk()
    assert run.chunks.get(stage=Chunk.Stage.SUMMARISE).state == "waiting"
    assert counsellor.texts("welfare") == [TROUBLE]
    assert waiting_cases(counsellor.user) == 1


def test_a_published_comment_is_held_as_its_case_opens(analyzer):
    make.teaching_class(comments=["撑不下去了"])
    make.release()
    analyzer.flags["撑不下去了"] = ["welfare"]
    start_run(make.semester(), again=True)
    next_chunk()
    next_chunk()
    assert Referral.objects.get().queue == "welfare"
    assert seeing.texts(seeing.teacher()) == []


def test_only_the_named_reviewer_reads_a_case(office, counsellor):
    taught = make.teaching_class(comments=[TROUBLE, ALLEGATION, "差[abuse]"])
    make.analyse()
    welfare, misconduct = (Referral.objects.get(queue=q).pk for q in ("welfare", "misconduct"))
    refused = [
        office.get("review-queue", TERM, "welfare"),
        office.get("review-case", welfare),
        office.post("review-source", welfare),
        office.open(taught, TROUBLE),
        office.on_comment(taught, ALLEGATION, "release"),
        counsellor.get("review-queue", TERM, "misconduct"),
        counsellor.get("review-queue", TERM, "abuse"),
        counsellor.get("review-case", misconduct),
    ]
    assert {response.status_code for response in refused} == {404}
    assert TROUBLE in counsellor.get("review-case", welfare).text


def test_a_case_keeps_its_status_and_notes_through_analysis_and_replacement(counsellor):
    taught = make.teaching_class(comments=[TROUBLE])
    make.analyse()
    case = Referral.objects.get().pk
    counsellor.post("review-case", case, status="following", note="已联系辅导员")
    make.analyse(again=True)
    taught.responses.update(comment="")
    make.analyse()
    assert counsellor.texts("welfare", "following") == [TROUBLE]
    assert "已联系辅导员" in counsellor.get("review-case", case).text
    assert waiting_cases(counsellor.user) == 0
    assert "辅导员" not in str(list(AuditEntry.objects.values()))


def test_a_case_follows_its_comment_into_a_merged_class(counsellor):
    old, new = make.teaching_class("A", comments=[TROUBLE]), make.teaching_class("B")
    make.analyse()
    counsellor.post("review-case", Referral.objects.get().pk, status="done", note="已面谈")
    old.responses.update(teaching_class=new)
    carry(old, new)
    summarise(make.semester())
    case = Referral.objects.get()
    assert (case.teaching_class, case.status, case.notes.get().text) == (new, "done", "已面谈")


def test_a_false_alarm_is_released_and_closed_with_one_key(counsellor):
    make.teaching_class(comments=[TROUBLE])
    make.analyse()
    reply = counsellor.press("welfare", TROUBLE, "release")
    make.release()
    assert seeing.texts(seeing.teacher()) == counsellor.texts("welfare", "done") == [TROUBLE]
    counsellor.press("welfare", TROUBLE, "undo", classes=reply["classes"])
    assert (seeing.texts(seeing.teacher()), counsellor.texts("welfare")) == ([], [TROUBLE])


def test_a_welfare_reviewer_cannot_release_an_allegation(counsellor):
    both = TROUBLE + ALLEGATION
    make.teaching_class(comments=[both])
    make.analyse()
    assert counsellor.press("welfare", both, "release")["error"]
    assert not counsellor.press("welfare", both, "withhold")["error"]
    assert Desk(make.user(reviews_misconduct=True)).texts("misconduct") == [both]


def test_the_source_of_one_welfare_comment_is_revealed_on_request_and_audited(counsellor):
    taught = make.teaching_class(comments=[TROUBLE, ALLEGATION])
    taught.responses.update(source_file="其他.xlsx")
    taught.responses.filter(comment=TROUBLE).update(source_file="秋季.xlsx", source_row=4217)
    make.analyse()
    case = Referral.objects.get(queue="welfare").pk
    assert "秋季.xlsx" not in counsellor.get("review-case", case).text
    assert counsellor.get("review-source", case).status_code == 405
    page = counsellor.post("review-source", case).text
    assert "秋季.xlsx，第 4217 行" in page and "其他.xlsx" not in page
    entry = AuditEntry.objects.get(action="reveal_source")
    assert entry.actor == "counsellor" and "秋季" not in str(entry.details)

    inspector = Desk(make.user(reviews_misconduct=True, reviews_welfare=True))
    allegation = Referral.objects.get(queue="misconduct").pk
    assert inspector.post("review-source", allegation).status_code == 403


@pytest.mark.parametrize("page", [["review"], ["semester-admin", TERM], ["semester-publish", TERM]])
def test_the_administrator_is_told_plainly_when_nobody_is_named(office, page):
    make.teaching_class(comments=[TROUBLE])
    make.analyse()
    text = office.get(*page).text
    assert "尚未指定“学生身心状况”审核人：已有 1 条" in text and TROUBLE not in text
    make.user(reviews_welfare=True, reviews_misconduct=True)
    assert "尚未指定" not in office.get(*page).text


def test_a_case_in_the_only_reviewers_own_class_is_reported_to_others_alone(office):
    make.teaching_class(comments=[ALLEGATION])
    make.analyse()
    make.user("counsellor", reviews_welfare=True)
    accused = Desk(make.administrator("accused", teaches="001", reviews_misconduct=True))
    assert accused.texts("misconduct") == [] and waiting_cases(accused.user) == 0
    assert "有 1 条" in staffing_warnings(office.user)[0]
    assert "有 1 条" not in staffing_warnings(accused.user)[0]
