"""Each reader's task. The `page` fixture fails on a console error or an outside request."""

import pytest
from playwright.sync_api import expect

from tests import factories as make
from tests.pages.conftest import campus, themed  # noqa: F401

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("transactional_db", "campus")]


def expect_charts(page):
    charts = page.locator("figure.chart")
    assert charts.count()
    for chart in charts.all():
        expect(chart.locator(".point").first).to_be_attached(timeout=30_000)


def expect_to_fit_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 1280, "height": 720})


def test_a_teacher_finds_what_to_change_and_reads_why(sign_in):
    page = sign_in(make.user(teaches="001"))
    expect_charts(page)
    expect_to_fit_a_phone(page)
    problem = page.locator("#problems").get_by_role("link", name="讲得太快")
    expect(problem).to_be_in_viewport()
    expect(page.locator("#followed")).to_contain_text("明显减少")

    problem.focus()
    page.keyboard.press("Enter")

    expect(page.locator(".comment")).to_have_count(9)
    expect(page.locator(".comment mark.suggestion").first).to_have_text("希望慢一点")
    page.get_by_label("搜索评语").fill("语速")
    page.keyboard.press("Enter")
    expect(page.locator(".comment")).to_have_count(3)
    page.get_by_role("link", name="显示模型关注的词").click()
    expect(page.locator(".attended").first).to_have_text("太快")
    expect_to_fit_a_phone(page)
    page.get_by_role("link", name="评分", exact=True).click()
    expect(page.locator("#arithmetic")).to_contain_text("÷ 20 =")
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_dean_finds_where_help_is_needed_and_why(sign_in):
    page = sign_in(make.user(dean_of=["数学学院"]))
    expect_charts(page)
    expect_to_fit_a_phone(page)
    reason = page.locator("#attention p", has_text="高分差评")
    expect(reason).to_be_in_viewport()

    reason.get_by_role("link").click()

    expect(page.locator("h1")).to_contain_text("线性代数")
    expect(page.locator(".comment-text")).to_have_text(["整节课都在念课件"] * 12)
    page.go_back()
    page.locator("#sections").get_by_role("link", name="高等数学").click()
    expect(page.locator("#classes tbody tr")).to_have_count(2)
    expect_charts(page)


def test_the_office_compares_departments_and_follows_a_chart_to_its_classes(sign_in):
    page = sign_in(make.administrator())
    expect_charts(page)
    expect_to_fit_a_phone(page)
    expect(page.locator("#departments tbody tr")).to_have_count(2)

    page.locator("#facilities tr", has_text="物理学院").get_by_role("link", name="设备").click()
    expect(page.locator(".comment")).to_have_count(16)
    page.go_back()
    expect_charts(page)
    page.locator("#bands .point").last.click(force=True)
    page.get_by_role("link", name="概率论").click()
    page.get_by_role("link", name="教师004").click()
    page.get_by_role("link", name="以该教师身份预览").click()

    expect(page.get_by_role("status")).to_contain_text("这位教师看到的")
    expect(page.locator("#strengths")).to_contain_text("讲解清楚易懂")
