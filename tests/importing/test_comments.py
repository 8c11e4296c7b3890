import pytest

from tests.importing.files import (
    HEADER,
    ROWS,
    assert_is_the_sample,
    comments,
    small,
    text_of,
    workbook,
)

ODD = [
    *("NA", "N/A", "null", "None", "nan", "#N/A", "-3", "007", "1.50", "2025-1-1", "TRUE", "满意"),
    *("合计", "制表人：张三", "第1页 共3页", "评语", "@SUM(A1)", '="好"', '"好"', "a\tb", "a\x0bb"),
]


@pytest.mark.parametrize("save_as", [list, lambda rows: workbook({"评教": rows})])
def test_a_comment_is_kept_whatever_it_looks_like(load, save_as):
    load(save_as(small(*([5, text] for text in [*ODD, ""]), items=["讲课清楚", "评语"])))
    assert comments() == sorted(ODD)


@pytest.mark.parametrize("null", ["NULL", "nan", "-3"])
def test_a_word_that_fills_every_empty_cell_is_not_a_comment(load, null):
    load([HEADER, *([cell or null for cell in row] for row in ROWS)])
    assert_is_the_sample()


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("place", [0, 3, 7, 14])
def test_a_comment_of_several_lines_may_stand_in_any_column(load, separator, place):
    rows = [[*row[:place], row[15], *row[place:15]] for row in (HEADER, *ROWS)]
    load(text_of([*rows, ["合计", 85]], delimiter=separator))
    assert_is_the_sample()
