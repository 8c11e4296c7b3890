import pytest
from django.urls import reverse

from tests import factories as make
from tests.pages.campus import THIS
from tests.pages.reading import comments_on, opened, section, teacher_url, words


@pytest.fixture
def teacher(client, themed):
    client.force_login(make.user(teaches="001"))
    return client


def test_the_first_page_says_what_to_keep_and_what_to_change(teacher, campus):
    page = opened(teacher, "/")

    assert "讲解清楚易懂" in section(page, "strengths")
    problems = section(page, "problems")
    assert "讲得太快 9 条 38%（9/24，95% 区间 21–57%）" in problems
    assert "语速太快" in problems and "讲得太快了" in problems
    assert "希望多些互动 2 条" in section(page, "suggestions")
    assert "设备器材" in section(page, "conditions") and "设备器材" not in problems
    assert "作业和任务多 明显减少 42%10/24 · 24–61% 0%0/24 · 0–14%" in section(page, "followed")
    assert "数学学院全校" in section(page, "indicators")


def test_the_arithmetic_of_the_score_adds_up(teacher):
    make.teaching_class("A", [[1, 1], *[[4, 4]] * 8, [5, 5]])
    make.teaching_class("B", [[5, 5]] * 5)
    make.release()

    shown = section(opened(teacher, reverse("ratings", args=[THIS])), "arithmetic")

    assert "640.00 ÷ 8 = 80.00" in shown
    assert "( 80.00 × 10 + 100.00 × 5 ) ÷ 15 = 86.67" in shown


def test_comments_are_searched_and_marked_and_attention_is_shown_on_request(teacher, campus):
    url = reverse("comments", args=[THIS]) + "?search=语速"
    page = opened(teacher, url)

    assert comments_on(page) == ["语速太快，老师讲得很清楚"] * 3
    marks = page.find_class("comment-text")[0].findall("mark")
    assert [(m.get("class"), words(m)) for m in marks] == [
        ("negative", "语速太快"),
        ("positive", "老师讲得很清楚"),
    ]
    assert not page.find_class("attended")
    assert words(opened(teacher, url + "&attended=1").find_class("attended")[0]) == "太快"


def test_a_withheld_comment_leaves_the_quotes_and_is_counted(teacher):
    taught = make.teaching_class(comments=["语速太快", "语速太快", "老师讲得很清楚"])
    make.release()
    assert "语速太快" in words(opened(teacher, teacher_url()))

    make.decide(taught, "语速太快", "withhold")

    shown = words(opened(teacher, teacher_url()))
    assert "太快" not in shown
    assert "暂缓显示 2 条" in shown


def test_one_mention_makes_no_theme(teacher):
    make.teaching_class(comments=["语速太快", "讲得太快了", "作业实在太多"])
    make.release()

    problems = section(opened(teacher, teacher_url()), "problems")
    assert "讲得太快" in problems
    assert "作业" not in problems


def test_a_teacher_with_nothing_published_is_told_so(teacher):
    make.teaching_class()
    make.analyse()

    assert "暂无可查看的结果" in words(opened(teacher, "/"))
    assert "暂无可查看的结果" in words(opened(teacher, teacher_url()))
