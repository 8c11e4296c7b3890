import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.importing.semesters import join_semester, parse_semester
from analysis.models import Semester
from tests.importing.files import HEADER, ROWS, changed, without

AUTUMN = "2025-2026-1 2025-2026-1-1 2025-2026-01 202520261 2025～2026学年第1学期 2025—2026學年度上學期 25-26-1 2025/26/1 2025-2026（1） 2025年秋季学期 2025-2026秋冬 2025学年第一学期 Fall_2025 2025-2026-1(秋) 2025-2026_Semester_1 ２０２５－２０２６－１"  # noqa: E501
SPRING = "2025-2026-2-1 2025-2026学年春季学期 2026春 2026年春 Spring_2026 2026_Spring 2025-2026下 2025-2026学年第二学期 2026年上半年 2025-2026学年春(两学期)"  # noqa: E501


@pytest.mark.parametrize(("spellings", "name"), [(AUTUMN, "2025-2026-1"), (SPRING, "2025-2026-2")])
def test_usual_spellings_are_read(spellings, name):
    read = {text: parse_semester(text.replace("_", " ")) for text in spellings.split()}
    assert read == dict.fromkeys(read, name)


@pytest.mark.parametrize(
    "text", ["20251", "2025-1", "2025年上学期", "2025-2027-1", "2025-2026", "1"]
)
def test_an_ambiguous_spelling_is_not_guessed(text):
    assert parse_semester(text) is None


def test_year_and_term_columns_are_joined():
    assert join_semester("2025", "12") == join_semester("2025-2026学年", "二") == "2025-2026-2"
    assert join_semester("2026", "Spring", academic=False) == "2025-2026-2"


@given(st.text("0125-/学年期第一秋春() .", max_size=16))
def test_a_semester_is_canonical_or_unread(text):
    name = parse_semester(text)
    assert name is None or parse_semester(name) == name


def test_a_file_without_a_semester_needs_one(load, refusal):
    assert "--semester" in refusal(without(0))
    load(without(0), semester="2026春")
    load(without(0), name="2024-2025-2评教.csv")
    assert [term.name for term in Semester.objects.all()] == ["2025-2026-2", "2024-2025-2"]


def test_a_stated_semester_never_overrides_the_files(refusal):
    assert "不是指定的 2024-2025-1" in refusal([HEADER, *ROWS], semester="2024-2025-1")


def test_one_file_can_hold_several_semesters(load):
    rows = changed(0, lambda row: "2026春" if row[1] == "体育部" else row[0])
    assert len(load([HEADER, *rows]).semesters) == 2
