import re

from django.template.loader import render_to_string
from django.urls import reverse

from analysis import access
from tests import factories as make
from tests.pages.campus import THIS, taught
from tests.pages.reading import comments_on, department_url, opened, teacher_url, words


def test_other_peoples_pages_are_not_found(client, campus):
    client.force_login(make.user(teaches="001"))
    other = make.teacher("002").pk

    for url in (
        teacher_url("002"),
        department_url("物理学院"),
        f"{teacher_url('002')}?as=teacher-{other}",
        f"{reverse('comments', args=[THIS])}?teacher={other}",
    ):
        response = client.get(url)
        assert response.status_code == 404
        assert "找不到这个页面" in response.content.decode()
    for url in (department_url(), reverse("overview", args=[THIS])):
        assert "教师002" not in words(opened(client, url))


def _figures(page):
    """The page's text, charts included, without the parameter that keeps a preview going."""
    parts = page.xpath("//main/div | //main/section")
    return [re.sub(r"(\?|\\u0026)as=\w+-\d+", "", words(part)) for part in parts]


def test_a_preview_is_what_the_next_release_shows(client, campus):
    taught(THIS, "001", "数学分析", said=["作业实在太多"] * 9, section=2)
    make.teaching_class("tiny", 2, ["整节课都在念课件"], course="讨论班")
    make.analyse()
    client.force_login(make.administrator())
    as_teacher = opened(client, f"{teacher_url()}?as=teacher-{make.teacher().pk}")
    as_dean = opened(client, f"{department_url()}?as=dean-{make.department().pk}")
    assert "讨论班" in words(opened(client, teacher_url()))
    assert all("as=teacher-" in link for link in as_teacher.xpath("//section//a/@href"))

    make.release()

    client.force_login(make.user("teacher", teaches="001"))
    assert _figures(opened(client, "/")) == _figures(as_teacher)
    assert "数学分析" in words(as_teacher) and "讨论班" not in words(as_teacher)
    client.force_login(make.user("dean", dean_of=["数学学院"]))
    assert _figures(opened(client, "/")) == _figures(as_dean)


def test_an_administrator_who_teaches_switches_roles_and_corrects_only_others(client, campus):
    client.force_login(make.administrator(teaches="001", dean_of=["物理学院"]))
    menu = {words(link): link.get("href") for link in opened(client, "/").xpath("//header//nav/a")}
    comments = reverse("comments", args=[THIS])

    assert words(opened(client, menu["我的学院"]).find(".//h1")) == "物理学院"
    assert "教师001" in words(opened(client, menu["我的教学"]).find(".//h1"))
    assert comments_on(opened(client, f"{comments}?search=语速")) == []
    own = opened(client, f"{comments}?search=语速&as=own")
    assert len(comments_on(own)) == 3
    assert not own.xpath("//a[.='校正']")
    correction = opened(client, f"{comments}?search=念课件").xpath("//a[.='校正']/@href")[0]
    assert "整节课都在念课件" in words(opened(client, correction))


def test_a_deans_total_counts_each_class_once_wherever_they_teach(campus):
    viewer = access.viewer_for(make.user(dean_of=["物理学院", "数学学院"], teaches="001"))
    elsewhere = access.viewer_for(make.user("other", dean_of=["物理学院"], teaches="001"))

    assert [figures.classes for _, figures in access.trend(viewer)] == [8, 8]
    assert [figures.classes for _, figures in access.trend(elsewhere)] == [5, 5]


def test_the_error_page_needs_neither_request_nor_database():
    assert "服务器出错了" in render_to_string("500.html")
