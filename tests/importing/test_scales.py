import pytest

from analysis.models import Item
from tests.importing.files import HEADER, ROWS, assert_is_the_sample, changed, rated, scores, small

WORDED = [
    "很不同意 不太同意 一般 比较同意 完全同意",
    "非常不滿意 不滿意 普通 滿意 非常滿意",
    "完全不符合 不太符合 不确定 比较符合 完全符合",
    "不及格 及格 中等 良好 优秀",
    "很差 较差 一般 较好 很好",
    "从不 很少 有时 经常 总是",
    "Strongly_Disagree Disagree Neutral Agree Strongly_Agree",
    "Very_poor Poor Average Good Excellent",
    "E、非常不满意 D、不满意 C、一般 B、满意 A、非常满意",
    "5.非常不满意 4.不满意 3.一般 2.满意 1.非常满意",
    "非常不同意(1分) 不同意(2分) 一般(3分) 同意(4分) 非常同意(5分)",
    "很不满意 2 3 4 很满意",
    "1分 2分 3分 4分 5分",
    "★ ★★ ★★★ ★★★★ ★★★★★",
    "１ ２ ３ ４ ５",
    "1.00 2.00 3.00 4.00 5.00",
    "2 4 6 8 10",
    "20 40 60 80 100",
]


@pytest.mark.parametrize("options", WORDED)
def test_other_scales_give_the_same_scores(load, options):
    load([HEADER, *rated(lambda value: options.split()[value - 1].replace("_", " "))])
    assert_is_the_sample()


@pytest.mark.parametrize(
    "blank", ["不适用", "N/A", "(跳过)", "-3", "-2", "—", "F.无法评价", "NULL"]
)
def test_not_applicable_is_unanswered(load, blank):
    load([HEADER, *([*r[:8], *(v or blank for v in r[8:15]), r[15]] for r in ROWS)])
    assert_is_the_sample()


@pytest.mark.parametrize(
    ("answers", "score"),
    [
        ([(4, 4), (3, 3)], 70),
        ([(9, 9), (8, 8)], 85),
        ([(9, 4), (8, 5), (10, 4), (9, 3)], 65),
        ([(90, 80), (70, 60)], 75),
        ([("非常满意", "满意"), ("满意", "满意")], 85),
        ([("一般", "不满意"), ("满意", "非常不满意")], 50),
        ([("优秀", "良好"), ("中等", "良好")], 80),
        ([("优", "良"), ("中", "差")], 62.5),
        ([("非常同意", "同意"), ("不同意", "非常不同意")] * 40, 62.5),
    ],
)
def test_a_scale_is_not_set_by_the_marks_that_happen_to_be_given(load, answers, score):
    load(small(*answers))
    assert scores() == [score]


@pytest.mark.parametrize("slip", ["55", "6", "0", "-1", "满音"])
def test_one_slip_is_a_fault_and_not_another_scale(refusal, slip):
    message = refusal([HEADER, *changed(10, lambda row: slip if row is ROWS[7] else row[10])])
    assert "第 9 行“联系实际与学科前沿”列" in message
    assert slip in message


@pytest.mark.parametrize(
    ("answers", "option"),
    [
        ([("A", "B"), ("C", "A")], "--points"),
        ([("是", "否"), ("是", "是")] * 4, "--points"),
        ([("满意", "一般"), ("不满意", "满意")], "--points"),
        ([("优", "良"), ("中", "优")], "--points"),
        ([("优秀", "良好"), ("一般", "较差")], "--points"),
        ([(1, 1), (2, 1), (1, 3)] * 10, "--points"),
        ([(7, 6), (6, 4)], "--scale"),
        ([(18, 27), (20, 30)], "--scale"),
    ],
)
def test_a_scale_that_cannot_be_known_is_asked_about(refusal, answers, option):
    assert option in refusal(small(*answers))


@pytest.mark.parametrize("options", ["EDCBA", "54321"])
def test_letters_and_positions_import_once_their_points_are_given(load, refusal, options):
    rows = [["所用时间", *HEADER], *(["30秒", *r] for r in rated(lambda v: options[v - 1]))]
    assert "--points" in refusal(rows)
    load(rows, columns={"*": {"points": {o: n for n, o in enumerate(options, 1)}}})
    assert_is_the_sample()


def test_options_of_the_universitys_own_are_items_under_any_header(load, refusal):
    options = ["待改进", "勉强", "达标", "称职", "卓越"]
    rows = [HEADER, *rated(lambda value: options[value - 1])]
    assert "等 7 列" in refusal(rows)
    load(rows, columns={"*": {"points": {o: n for n, o in enumerate(options, 1)}}})
    assert_is_the_sample()


def test_the_administrators_points_outrank_the_ranks(load):
    load(small(("优", "良")), columns={"*": {"points": {"优": 95, "良": 85}}})
    assert scores() == [90]


def test_a_header_can_give_the_scale_the_weight_and_the_direction(load):
    load(
        small((15, 1), (15, 3), items=["讲课清楚（20分，权重75%）", "经常迟到（反向计分）（25%）"])
    )
    assert scores() == [76.25]


def test_each_item_can_have_its_own_maximum(load):
    load(small((18, 24), (18, 24), items=["教学态度(20分)", "教学内容(30分)"]))
    assert scores() == [85]


def test_a_row_of_weights_under_the_header_is_used(load):
    header, *rows = small((5, 3), (5, 3))
    load([header, ["权重", "", "", "", 0.75, 0.25], *rows])
    assert scores() == [90]


def test_an_item_that_runs_against_the_rest_is_asked_about(load, refusal):
    rows = [HEADER, *changed(8, lambda row: row[8] and 6 - int(row[8]))]
    assert "--reverse" in refusal(rows)
    load(rows, columns={HEADER[8]: {"reversed": True}})
    assert_is_the_sample()
    assert Item.objects.filter(reversed=True).count() == 1


def test_files_with_the_same_headers_and_different_scales_are_not_mixed(refusal):
    assert "分制" in refusal([HEADER, *ROWS[:23]], [HEADER, *rated(lambda v: v * 2, ROWS[23:])])


def test_repeated_stray_text_among_numbers_is_one_fault_with_a_count(load, refusal):
    rows = [
        HEADER,
        *changed(11, lambda row: row[11] or "缺"),
        *changed(11, lambda r: "缺", ROWS[:9]),
    ]
    assert "第 2 行" in refusal(rows)
    assert load(rows, columns={"*": {"points": {"缺": None}}}).preview["responses"] == 94
