import pytest
from django.core.management import CommandError, call_command

from analysis import access
from analysis.importing.undoing import undo
from analysis.models import Decision, Import, Response, TeachingClass
from tests import factories as make
from tests.importing.files import (
    HEADER,
    ROWS,
    assert_is_the_sample,
    changed,
    classes,
    rated,
    small,
    without,
    workbook,
)

ALL = [HEADER, *ROWS]


def sizes():
    return {(row["class_id"], row["teacher"]): row["responses"] for row in classes()}


def test_a_dry_run_stores_nothing(load):
    assert load(ALL, dry_run=True).preview["responses"] == 85
    assert not (Import.objects.exists() or TeachingClass.objects.exists())


@pytest.mark.parametrize("mode", ["", "replace"])
def test_the_same_responses_again_change_nothing_however_they_are_saved(load, mode):
    load(ALL)
    ids = set(Response.objects.values_list("pk", flat=True))
    for again in (ALL, workbook({"s": [row[::-1] for row in (HEADER, *ROWS[::-1])]})):
        assert load(again, mode=mode).batch is None
    assert set(Response.objects.values_list("pk", flat=True)) == ids


def test_an_overlap_shows_the_difference_and_needs_a_choice(load, refusal):
    load(ALL)
    message = refusal([HEADER, *ROWS[:20]])
    assert "MA101-01 王伟：已有 23 份，文件里 20 份，其中 20 份相同" in message
    assert "--replace" in message


def test_replacing_touches_only_the_classes_in_the_file(load):
    load(ALL)
    before = sizes()
    load([HEADER, *[row for row in ROWS if row[6] == "张堃"][:6]], mode="replace")
    assert sizes() == before | {("CH110-01", "张堃"): 6}


@pytest.mark.parametrize("split", [1, 15, 22, 50, 84])
def test_late_responses_are_appended(load, split):
    first, late = ROWS[:split], ROWS[split:]
    if split == 1:
        first, late = [ROWS[2]], ROWS[:2] + ROWS[3:]
    load([HEADER, *first])
    load([row[::-1] for row in (HEADER, *late)], mode="append")
    assert_is_the_sample()
    assert load([HEADER, *first]).batch is None


@pytest.mark.parametrize("again", [ROWS[:18], ROWS, ROWS[5:9], ROWS[8:23]], ids=len)
def test_appending_refuses_responses_that_are_already_stored(load, refusal, again):
    load([HEADER, *ROWS[:18]])
    assert "已经导入过" in refusal([HEADER, *again], mode="append")


def test_identical_rows_are_different_students(load):
    load(small(*[(5, 5)] * 6))
    load(small(*[(5, 5)] * 2), mode="append")
    assert Response.objects.count() == 8


def test_appending_on_another_scale_is_refused(load, refusal):
    load([HEADER, *ROWS[:10]])
    assert "分制" in refusal([HEADER, *rated(lambda v: v * 20, ROWS[10:23])], mode="append")


def test_undoing_restores_what_was_replaced_even_the_questionnaire(load):
    first = load(ALL).batch
    second = load(without(8, 9, rows=ALL[:30]), mode="replace").batch
    with pytest.raises(CommandError, match=f"第 {second.pk} 次"):
        call_command("imports", undo=first.pk)
    call_command("imports", undo=second.pk)
    assert_is_the_sample()
    undo(first)
    assert not Response.objects.exists()
    load(ALL)
    assert_is_the_sample()


def test_a_release_and_its_decisions_outlive_replacing_and_undoing(analyzer, load):
    def published():
        results = access.results(access.viewer_for(teacher), make.semester())
        return results.total().responses, results.total().score

    load(ALL)
    make.release()
    teacher = make.user(teaches="123")
    before, taught = published(), TeachingClass.objects.get(code="MA101-01")
    make.decide(taught, ROWS[0][15], "withhold")
    batch = load([HEADER, *ROWS[:7]], mode="replace").batch
    assert published() == before
    assert Decision.objects.get().teaching_class.responses.count() == 7
    undo(batch)
    assert published() == before


def test_one_bad_file_keeps_the_others_out(refusal):
    assert "55" in refusal(ALL, small((5, 4), (4, 55), (5, 5)))


def test_an_undone_import_leaves_no_names_to_ask_about(load):
    undo(load([HEADER, *changed(6, lambda row: "错名")]).batch)
    load(ALL)
    assert_is_the_sample()
