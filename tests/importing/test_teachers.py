import pytest
from django.core.management import call_command

from analysis.importing.staff import Person, read_team
from analysis.models import Teacher, TeachingClass
from tests.importing.files import HEADER, ROWS, assert_is_the_sample, changed, classes, without

TEAM = [Person("1007", "张堃"), Person("1008", "李玥")]


@pytest.mark.parametrize(
    ("numbers", "names", "people"),
    [
        ("123.0", "王　伟", [Person("123", "王伟")]),
        ('="000123"', "王伟*", [Person("000123", "王伟")]),
        ("'0123", "王伟（教授）", [Person("0123", "王伟")]),
        ("1,007", "张堃", TEAM[:1]),
        ("1.007E+03", "张堃", TEAM[:1]),
        ("T01", "教师001", [Person("T01", "教师001")]),
        ("7", "Smith, John", [Person("7", "Smith, John")]),
        ("", "欧阳 娜娜", [Person("", "欧阳娜娜")]),
        ("", "Ann Lee; Bo Chen", [Person("", "Ann Lee"), Person("", "Bo Chen")]),
        ("1007,1008", "张堃、李玥", TEAM),
        ("1007；1008", "张堃 李玥", TEAM),
        ("", "张堃(1007)，李玥（1008）", TEAM),
        ("", "1007/张堃/教授;1008/李玥/讲师", TEAM),
    ],
)
def test_teacher_cells_are_read_as_systems_and_excel_leave_them(numbers, names, people):
    assert read_team(numbers, names) == people


@pytest.mark.parametrize(
    ("number", "cause"), [("2.01901E+11", "科学记数法"), ("", "工号是空的"), ("1,2", "个数不一样")]
)
def test_a_staff_number_that_is_lost_is_a_fault(refusal, number, cause):
    message = refusal([HEADER, *changed(5, lambda row: number if row is ROWS[2] else row[5])])
    assert "第 4 行" in message
    assert cause in message


def test_leading_zeros_and_spaces_make_no_new_teacher(load):
    load([HEADER, *([*r[:5], int(r[5]), " ".join(r[6]), *r[7:]] for r in ROWS[:30])])
    load([HEADER, *ROWS], mode="replace")
    assert_is_the_sample()
    assert Teacher.objects.get(key="123").number == "000123"


def test_one_number_with_two_names_stops_until_one_is_chosen(load, refusal):
    rows = [HEADER, *changed(6, lambda row: "王玮" if row is ROWS[3] else row[6])]
    assert "第 5 行：工号 000123 有两个姓名：王伟 和 王玮" in refusal(rows)
    load(rows, names={"123": "王伟"})
    assert_is_the_sample()


def test_a_name_that_differs_from_the_stored_one_stops_too(load, refusal):
    load([HEADER, *ROWS])
    assert "两个姓名" in refusal([HEADER, ["2026春", *ROWS[0][1:6], "李四", *ROWS[0][7:]]])


def test_a_bare_name_means_the_one_teacher_it_fits_or_is_asked_about(load, refusal):
    load(without(15, rows=[HEADER, *changed(0, lambda row: "2025春")]))
    assert '--teacher "王伟@MA101-01=000123"' in refusal(without(5))
    load(without(5), numbers={"王伟": "123", "王伟@MA101-02": "456"})
    assert_is_the_sample()


def test_numbers_that_come_later_do_not_double_a_class(load):
    load(without(5))
    load([HEADER, *ROWS], mode="replace")
    assert_is_the_sample()


def test_several_teachers_in_a_cell_are_one_result_in_any_order(load):
    cells = [["1007,1008", "张堃,李玥"], ["1008/1007", "李玥/张堃"]]
    load([HEADER, *([*r[:5], *cells[n % 2], *r[7:]] for n, r in enumerate(ROWS[:6]))])
    assert [row["responses"] for row in classes()] == [6]
    assert {t.name for t in TeachingClass.objects.get().teachers.all()} == {"张堃", "李玥"}


def test_numbered_teacher_columns_are_a_team(load):
    load([["学期", "课程", "教师1", "教师2", "评语"], ["2025秋", "化学", "张堃", "李玥", "好"]])
    assert TeachingClass.objects.get().teachers.count() == 2


def test_totals_follow_a_merge_and_so_do_later_files(load):
    load([HEADER, *ROWS])
    call_command("teacher", "1008", merge_into="001007")
    call_command("teacher", "456", merge_into="123")
    merged = {(row["class_id"], row["teacher_id"], row["responses"]) for row in classes()}
    assert {("CH110-01", "001007", 21), ("MA101-02", "000123", 12)} < merged
    assert len(merged) == 5
    assert load([HEADER, *ROWS]).preview["unchanged"]


def test_a_renamed_teacher_is_still_known_by_the_old_name(load):
    load([HEADER, *ROWS])
    call_command("teacher", "张堃", rename="张坤")
    load([HEADER, *ROWS[1:]], mode="replace")
    assert "张坤" in {row["teacher"] for row in classes()}
