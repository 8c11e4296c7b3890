import pytest
from django.urls import reverse

from analysis.models import AuditEntry, Correction, SpotCheck, digest_of
from tests import factories as make
from tests.core import seeing
from tests.review.desk import TERM, Desk

TEXT = "态度好，\n语速太快"


def as_offered(page):
    formset = page.context["formset"]
    forms = [formset.management_form, page.context["form"], *formset]
    return {f.html_name: f.value() for form in forms for f in form if f.value() is not None}


def opinion(row, **fields):
    return {f"form-{row}-{name}": value for name, value in fields.items()}


def test_a_sentiment_and_opinions_are_corrected_in_place_and_outlast_analysis(office):
    taught = make.teaching_class(comments=[TEXT])
    make.release()
    data = as_offered(office.open(taught, TEXT)) | {"sentiment": "mixed"}
    data |= opinion(0, clause="态度好")
    data |= opinion(1, clause="语速太快", term="语速", indicator="skill", polarity="negative")
    assert office.on_comment(taught, TEXT, "correct", **data).status_code == 302
    make.analyse(again=True)
    [comment] = seeing.office().comments()
    assert comment.sentiment == "mixed"
    assert [(o.indicator, o.clause, o.term) for o in comment.opinions] == [
        ("attitude", (0, 3), (2, 3)),
        ("skill", (5, 9), (5, 7)),
    ]
    assert seeing.teacher().comments()[0].sentiment == "positive"
    assert AuditEntry.objects.filter(action="correct").count() == 1

    office.on_comment(taught, TEXT, "reset")
    assert seeing.office().comments()[0].sentiment == "positive"
    assert not Correction.objects.exists()


def test_untouched_opinions_stay_the_models_and_all_can_be_removed(office):
    taught = make.teaching_class(comments=[TEXT])
    make.analyse()
    data = as_offered(office.open(taught, TEXT)) | opinion(0, clause=TEXT.replace("\n", ""))
    office.on_comment(taught, TEXT, "correct", **data)
    assert Correction.objects.get().opinions is None
    office.on_comment(taught, TEXT, "correct", **data | opinion(0, DELETE="on"))
    assert seeing.office().comments()[0].opinions == []


@pytest.mark.parametrize(
    "fault",
    [
        opinion(0, clause="没说过"),
        opinion(1, clause="语速"),
        {"sentiment": ""},
        {"form-TOTAL_FORMS": ""},
    ],
)
def test_a_faulty_correction_is_shown_again_and_not_saved(office, fault):
    taught = make.teaching_class(comments=[TEXT])
    make.analyse()
    data = as_offered(office.open(taught, TEXT)) | fault
    assert "errorlist" in office.on_comment(taught, TEXT, "correct", **data).text
    assert not Correction.objects.exists()


def test_any_comment_can_be_withheld_at_once_and_found_again(office):
    taught = make.teaching_class(comments=[TEXT])
    make.release()
    office.on_comment(taught, TEXT, "withhold")
    assert seeing.texts(seeing.teacher()) == []
    assert office.texts("manual", "done") == [TEXT]
    make.analyse()
    office.press("manual", TEXT, "undo", tab="done")
    make.release()
    assert seeing.texts(seeing.teacher()) == [TEXT]


def test_a_second_redaction_adds_to_the_first(office):
    taught = make.teaching_class(comments=[TEXT])
    make.analyse()
    for words in ("态度", "太快"):
        office.on_comment(taught, TEXT, "redact", words=words)
    make.release()
    assert seeing.texts(seeing.teacher()) == ["██好，\n语速██"]


def test_a_comment_that_is_left_only_in_the_release_can_still_be_withheld(office):
    taught = make.teaching_class(comments=[TEXT])
    make.release()
    taught.responses.update(comment="")
    make.analyse()
    office.on_comment(taught, TEXT, "withhold")
    assert seeing.texts(seeing.teacher()) == []


def test_the_way_back_never_leaves_the_site(office):
    taught = make.teaching_class(comments=[TEXT])
    make.analyse()
    url = reverse("review-comment", args=[taught.pk, digest_of(TEXT)])
    for asked, given in [("/a/?b=1", "/a/?b=1"), ("//example.com/", f"/review/?semester={TERM}")]:
        assert office.client.post(f"{url}?next={asked}", {"action": "reset"}).url == given


def test_the_doubt_queue_offers_disputed_and_unsure_comments(office, analyzer, monkeypatch):
    plain = analyzer.verdict

    def hesitant(text):
        verdict = plain(text)
        verdict.disputed = "分歧" in text
        verdict.scores[verdict.sentiment] = 0.3 if "犹豫" in text else 0.9
        return verdict

    monkeypatch.setattr(analyzer, "verdict", hesitant)
    make.teaching_class(comments=["好，分歧", "好，犹豫", "好", "犹豫[abuse]", "犹豫[noise]"])
    make.analyse()
    assert office.texts("doubt") == ["好，犹豫", "好，分歧"]
    reply = office.press("doubt", "好，犹豫", "negative")
    make.analyse()
    assert seeing.texts(seeing.office(), sentiment="negative") == ["好，犹豫"]
    assert office.texts("doubt") == ["好，分歧"]
    office.press("doubt", "好，犹豫", "undo", classes=reply["classes"])
    assert not Correction.objects.exists()


def test_a_spot_check_is_blind_and_gives_the_accuracy_with_wilsons_interval(analyzer):
    taught = make.teaching_class(comments=[*(f"好{n}" for n in range(10)), "[abuse]", "[noise]"])
    make.teaching_class("own", comments=["差"], teachers=["002"])
    make.analyse()
    desk = Desk(make.administrator(teaches="002"))
    desk.post("review-spot-check", TERM, action="draw")
    assert "模型：" not in desk.get("review-spot-check", TERM).text
    for number, check in enumerate(SpotCheck.objects.all()):
        answer = "positive" if number < 8 else "neutral"
        desk.post("review-spot-check", TERM, check=check.pk, action=answer)
    for number in range(10):
        make.correct(taught, f"好{number}", sentiment="neutral")
    page = desk.get("review-spot-check", TERM)
    assert "80.0%" in page.text and "49%–94%" in page.text
    assert len(page.context["disagreements"]) == 2
