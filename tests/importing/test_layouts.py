from itertools import groupby
from statistics import mean

import pytest

from analysis.models import Item, Questionnaire, TeachingClass
from tests.importing.files import (
    HEADER,
    ITEMS,
    ROWS,
    assert_is_the_sample,
    changed,
    classes,
    comments,
    rated,
    scores,
    small,
    without,
    workbook,
)

SPELLINGS = [
    "学年学期,开课部门,课程号,课程名,教学班名称,教工号,被评教师,评价人学号,学生评语",
    "开课学期,承担单位,课程编号,课程名称,通知单号,职工号,授课教师,学生学号,意见与建议",
    "XNXQ,KKXY,KCH,KCMC,JXBMC,JGH,JSXM,XH,PY",
    "學年學期,開課系所,科目代碼,科目名稱,教學班,教師編號,授課教師,學號,其他意見",
    "Term,Dept.,course_code,Course Title,CRN,Staff No.,Lecturer Name,Student No,Any feedback?",
    "学期 Semester,学院 College,课程代码(必填),课程 Course,课堂号,工号,姓名,学号,你想对老师说的话",
    "学期,院系,课号,科目,教学班号,教师编号,主讲教师,学号,Q8",
    "Q1_学期,2.开课单位,3、课程代码：,4、您评价的课程是？,5、请填写教学班,"
    "6、教师工号,7、请选择任课老师,8、您的学号,9、您的建议（请勿填写姓名）",
]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_headers_are_known_in_other_spellings(load, spelling):
    *start, comment = spelling.split(",")
    load([[*start, *ITEMS, comment], *ROWS])
    assert_is_the_sample()
    assert TeachingClass.objects.filter(department__name="体育部", course__name="游泳").exists()


def by_class():
    return [list(rows) for _key, rows in groupby(ROWS, lambda row: row[4:6])]


def paged():
    rows = []
    for page, group in enumerate(by_class(), 1):
        rows += [["某某大学评教明细"], ["打印日期：2026-01-15"], HEADER, *group, []]
        rows += [[*group[0][:7], "小计", *["4.35"] * 7, ""], ["", "", "", f"第 {page} 页"]]
    return [*rows, ["平均分", *[""] * 7, *["4.1"] * 7, ""], ["教务处", "", "2026年1月15日"]]


def captioned():
    rows = [["2025-2026学年第一学期学生评教表"]]
    for group in by_class():
        row = group[0]
        rows += [[f"承担单位：{row[1]}  课程：[{row[2]}]{row[3]}"]]
        rows += [["任课教师：", f"[{row[5]}]{row[6]}", f"教学班：{row[4]}"], HEADER[7:]]
        rows += [row[7:] for row in group]
    return rows


def unmerged():
    top = [*HEADER[:8], "教学态度", "教学内容", "", "教学方法", "", "教学技能", "学习收获", "评语"]
    body = [r if not n else [""] * 7 + r[7:] for g in by_class() for n, r in enumerate(g)]
    return [top, [*[""] * 8, *ITEMS, ""], *body]


def with_extras():
    header = [
        "序号",
        "学分",
        "学制",
        "年级",
        "班级",
        "性别",
        *HEADER,
        "总分",
        "综合评价",
        "Remarks",
    ]
    rows = []
    for number, row in enumerate(ROWS, 1):
        given = [int(value) for value in row[8:15] if value]
        extras = [number, 3, 4, 1 + number % 4, f"计科230{number % 3}", "男女"[number % 2]]
        rows.append([*extras, *row, sum(given), round(sum(given) / len(given), 2), "正常"])
    return [header, *rows]


def per_item(student=True, text_row=False, skip_blank=False):
    rows = [[*HEADER[:8], "题号", "一级指标", "指标名称", "分值", "得分", "评语"]]
    for row in ROWS:
        for number, (item, value) in enumerate(zip(ITEMS, row[8:15], strict=True), 1):
            if value or not skip_blank:
                comment = row[15] if (number == 7 or skip_blank) and not text_row else ""
                rows.append([*row[:8], number, "教学", item, 5, value, comment])
        if text_row:
            rows.append([*row[:8], 8, "", "对老师的意见和建议", "", row[15], ""])
    return rows if student else without(7, rows=rows)


LAYOUTS = {
    "pages with titles and subtotals": paged,
    "facts above each block": captioned,
    "merged cells saved as CSV": unmerged,
    "groups above the header": lambda: [
        ["基本信息", *[""] * 7, "评价指标", *[""] * 6, "主观题"],
        HEADER,
        *ROWS,
    ],
    "numbered items under one heading": lambda: [
        [*HEADER[:8], "评价指标", *[""] * 6, "评语"],
        [*[""] * 8, *range(1, 8), ""],
        *ROWS,
    ],
    "field codes under the header": lambda: [
        HEADER,
        [
            "XNXQ",
            "KKXY",
            "KCH",
            "KCMC",
            "JXB",
            "JGH",
            "JSXM",
            "XH",
            *(f"Q{n}" for n in range(1, 8)),
            "PY",
        ],
        *ROWS,
    ],
    "numbers that are not items": with_extras,
    "a row per item": per_item,
    "a row per item, sorted by item": lambda: [
        per_item()[0],
        *sorted(per_item()[1:], key=lambda r: r[8]),
    ],
    "a row per item, no student": lambda: per_item(student=False, skip_blank=True),
    "a row per item, and one for the comment": lambda: per_item(text_row=True),
    "a row per item, under an unknown header": lambda: [
        [*HEADER[:8], "考查点", "得分", "评语"],
        *without(8, 9, 11, rows=per_item()[1:]),
    ],
    "a row per item, its value under an unknown header": lambda: [
        [*HEADER[:8], "指标", "教学评分", "评语"],
        *without(8, 9, 11, rows=per_item()[1:]),
    ],
    "masked student numbers first": lambda: [
        ["学号", *HEADER[:7], *HEADER[8:]],
        *(["***", *r[:7], *r[8:]] for r in ROWS),
    ],
    "a weighted total and a grade": lambda: [
        [*HEADER, "总评", "评价等级"],
        *([*r, round(mean(int(v) for v in r[8:15] if v) * 19) + 3, "良好"] for r in ROWS),
    ],
    "course and section numbers": lambda: [
        [*HEADER[:4], "课序号", *HEADER[5:]],
        *changed(4, lambda r: int(r[4][-2:])),
    ],
    "班级 for the teaching class": lambda: [[*HEADER[:4], "班级", *HEADER[5:]], *ROWS],
    "number and name in one cell": lambda: without(
        5, rows=[HEADER, *changed(6, lambda r: f"{r[5]}/{r[6]}/副教授")]
    ),
    "姓名 twice": lambda: [
        [*HEADER[:5], "工号", "姓名", "学号", "姓名", *HEADER[8:]],
        *([*r[:8], f"李{n}", *r[8:]] for n, r in enumerate(ROWS)),
    ],
    "ratings and comments apart": lambda: workbook(
        {"评分": without(15), "评语": without(*range(8, 15))}
    ),
    "the same, without students": lambda: workbook(
        {"评分": without(7, 15), "评语": without(*range(7, 15))}
    ),
    "a next page without a header": lambda: workbook({"1": [HEADER, *ROWS[:50]], "2": ROWS[50:]}),
    "sheets that are not responses": lambda: workbook(
        {
            "说明": [["本表由教务处导出"]],
            "明细": [HEADER, *ROWS],
            "汇总": [
                ["教师姓名", "课程名称", "参评人数", "平均分"],
                ["王伟", "高等数学", 23, 78.3],
            ],
            "教师": [["教师工号", "教师姓名", "职称"], ["000123", "王伟", "教授"]],
            "草稿": [HEADER, *ROWS[:9]],
        },
        hidden=["草稿"],
    ),
    "腾讯问卷": lambda: [
        [
            "编号",
            "开始答题时间",
            "答题时长",
            *(f"{n}.{h}" for n, h in enumerate(HEADER, 1)),
            "地理位置市",
            "昵称",
            "IP",
        ],
        *(
            [n, "2026-01-05 10:00:00", 40 + n % 9, *r, "某市", f"昵{n}", "192.0.2.1"]
            for n, r in enumerate(
                rated(lambda v: ["E.很不满意", "D.不满意", "C.一般", "B.满意", "A.很满意"][v - 1])
            )
        ),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts_give_the_same_semester(load, layout):
    load(LAYOUTS[layout]())
    assert_is_the_sample()
    assert Item.objects.count() == 7


def test_the_preview_counts_rows_read_skipped_and_refused(load):
    rows = [["标题"], HEADER, *ROWS[:5], [], [*ROWS[0][:8], "9", *ROWS[0][9:]], ["合计", 6]]
    preview = load(rows, skip_faulty_rows=True).preview
    counts = [preview[key] for key in ("rows_read", "responses", "rows_skipped", "rows_refused")]
    assert counts == [10, 5, 4, 1]


def test_without_a_class_column_a_class_is_a_course_and_teacher(load):
    header = [*HEADER[:4], "班级", *HEADER[5:]]
    load([header, *changed(4, lambda row: f"计科230{int(row[7]) % 3}班")])
    assert_is_the_sample(codes=False)


def test_comments_alone_and_ratings_alone_import(load):
    load(without(*range(8, 15)))
    assert sum(row["responses"] for row in classes()) == 85
    assert {row["score"] for row in classes()} == {None}
    load(without(15), mode="replace")
    assert (comments(), scores()[0]) == ([], 73.7)


def test_several_comment_columns_make_one_comment(load):
    answers = [5, "讲得清楚", "作业少一点"], [4, "", "慢一点"], [4, "", ""]
    load(small(*answers, items=["讲课清楚", "优点", "建议"]))
    assert comments() == ["慢一点", "讲得清楚\n作业少一点"]


def test_one_rating_beside_评价内容_is_not_a_row_per_item(load):
    load(small([5, "很好"], [4, "很好"], [3, "有点快，跟不上"], items=["评分", "评价内容"]))
    assert (scores(), len(comments())) == ([80], 3)


@pytest.mark.parametrize("arrangement", ["side by side", "stacked", "sheets"])
def test_each_kind_of_course_keeps_its_own_questionnaire(load, arrangement):
    start = ["学期", "课程名称", "教师姓名"]
    theory, lab = ["板书清楚", "重点突出"], ["示范规范", "指导耐心", "注重安全"]
    maths, chemistry = ["2025秋", "数学", "王伟"], ["2025秋", "化学实验", "李玥"]
    first = [[*start, *theory], *[[*maths, 5, 4]] * 12]
    second = [[*start, *lab], *[[*chemistry, 3, 4, 5]] * 12]
    load(
        {
            "stacked": first + second,
            "sheets": workbook({"理论": first, "实验": second}),
            "side by side": [
                [*start, *theory, *lab],
                *[[*maths, 5, 4, "", "", ""], [*chemistry, "", "", 3, 4, 5]] * 12,
            ],
        }[arrangement]
    )
    forms = sorted([item.text for item in form.items.all()] for form in Questionnaire.objects.all())
    assert (forms, scores()) == (sorted([theory, lab]), [80, 90])


def test_an_item_that_one_class_skipped_makes_no_new_questionnaire(load):
    load([HEADER, *changed(9, lambda row: "" if row[6] == "张堃" else row[9])])
    assert Questionnaire.objects.count() == 1


def test_a_sheet_that_repeats_another_is_asked_about(load, refusal):
    book = workbook({"全部": [HEADER, *ROWS], "体育部": [HEADER, *ROWS[65:]]})
    assert "--skip-sheet" in refusal(book)
    load(book, skip_sheets=["体育部"])
    assert_is_the_sample()


def test_a_sheet_of_responses_without_teachers_is_not_dropped(refusal):
    assert "没有哪一列是教师" in refusal(workbook({"甲": [HEADER, *ROWS], "乙": without(5, 6)}))


def test_unknown_headers_can_be_mapped_by_hand_and_are_remembered(load, refusal):
    rows = [["甲", "乙", "丙"], ["王伟", "数学", 5], ["李玥", "化学", 4]]
    assert "甲、乙、丙" in refusal(rows)
    columns = {"甲": {"role": "teacher"}, "乙": {"role": "course"}, "丙": {"role": "rating"}}
    load(rows, semester="2025春", columns=columns)
    load(rows, semester="2025秋")
    assert scores() == [80, 100]
