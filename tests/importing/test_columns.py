import pytest

from tests.importing.files import (
    HEADER,
    ROWS,
    assert_is_the_sample,
    changed,
    classes,
    text_of,
    with_column,
)


def renamed(**names):
    return [[names.get(header, header) for header in HEADER], *ROWS]


def mean(row):
    given = [int(cell) for cell in row[8:15] if cell]
    return sum(given) / len(given)


@pytest.mark.parametrize(
    "names",
    [
        {"学年学期": "Academic Year/Term"},
        {"学年学期": "期次"},
        {"教学班": "Offering"},
        {"教学班": "课序号"},
        {"教师工号": "人员代码"},
        {"教师工号": "Teacher UID"},
        {"评语": "Free text"},
        {"评语": "畅所欲言"},
        {"评语": "备注"},
        {"开课学院": "Faculty", "课程代码": "Course #", "课程名称": "Course"},
        {HEADER[8]: "Instructor", HEADER[9]: "Course"},
    ],
    ids=str,
)
def test_a_column_is_known_by_its_cells_where_its_header_is_odd(load, names):
    load(renamed(**names))
    assert_is_the_sample()
    described = {(row["department"], row["course"]) for row in classes()}
    assert described == {(row[1], row[3]) for row in ROWS}


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Progress", lambda number, row: 100),
        ("Course Credits", lambda number, row: 3),
        ("Years of study", lambda number, row: number % 4 + 1),
        ("修读年限", lambda number, row: 4),
        ("Number of sessions", lambda number, row: len(row[3])),
        ("评价得分", lambda number, row: round(mean(row) * 20, 2)),
        ("总评", lambda number, row: round(mean(row))),
        ("教师回复", lambda number, row: "谢谢，我们会改进" if number % 4 else ""),
        ("审核意见", lambda number, row: "通过"),
    ],
)
def test_what_the_student_did_not_say_is_neither_rating_nor_comment(load, header, cell):
    load(with_column(header, cell))
    assert_is_the_sample()


def test_an_item_that_everyone_gives_full_marks_still_counts(load):
    outcome = load([HEADER, *changed(8, lambda row: "5")])
    assert outcome.preview["tables"][0]["columns"][8]["role"] == "rating"


def test_a_mark_that_never_varies_beside_others_that_do_is_asked_about(refusal):
    assert "授课校区楼层=rating|ignore" in refusal(with_column("授课校区楼层", lambda *_: 3))


def test_the_offices_occasional_notes_are_not_taken_for_comments(refusal):
    rows = with_column("其他", lambda number, row: f"第{number}周补课，已核实" * (number % 9 == 0))
    assert "其他=comment|ignore" in refusal(rows)


def test_counts_of_each_option_are_refused_as_a_summary(refusal):
    header = [*HEADER[:7], "非常满意", "满意", "一般", "不满意"]
    assert "每份答卷一行" in refusal([header, *([*row[:7], 5, 4, 2, 1] for row in ROWS)])


def test_cells_written_as_text_formulas_are_unwrapped(load):
    load([HEADER, *([*(f'="{cell}"' for cell in row[:15]), row[15]] for row in ROWS)])
    assert_is_the_sample()


@pytest.mark.parametrize(
    "footer",
    [
        [*[""] * 8, *["4.13"] * 7],
        [*[""] * 15, "打印时间：2026-01-10"],
        ["制表人", "李四", "审核", "王五", "", "日期", "2026-01-10"],
    ],
)
def test_a_footer_is_skipped_under_whichever_columns_it_stands(load, footer):
    load([HEADER, *ROWS, [], footer])
    assert_is_the_sample()


def test_a_second_header_row_may_hold_both_names_and_item_numbers(load):
    above = ["学期", "学院", "课程", "", "教学班", "教师", "", "学号", "评分", *[""] * 6, "评语"]
    below = ["", "", "编号", "名称", "", "编号", "姓名", "", *range(1, 8), ""]
    load([above, below, *ROWS])
    assert_is_the_sample()


def test_the_row_of_ids_that_qualtrics_adds_is_skipped(load):
    load(text_of([HEADER, [f'{{"ImportId":"QID{n}"}}' for n in range(16)], *ROWS]))
    assert_is_the_sample()
