import pytest
from playwright.sync_api import expect

from analysis.models import Decision
from tests import factories as make
from tests.core import seeing

pytestmark = pytest.mark.browser


def test_an_administrator_reviews_by_keyboard_and_publishes(analyzer, sign_in):
    make.teaching_class(comments=["<b>差</b>[abuse]", "idiot 真差[abuse]", "又差[abuse]", "好"])
    make.analyse()
    page = sign_in(make.administrator())
    page.goto("/review/")
    page.get_by_role("link", name="辱骂攻击").click()
    expect(page.locator("#left")).to_have_text("3")
    current = page.locator(".current .comment-text")

    first = current.inner_text()
    page.keyboard.press("1")
    expect(current).not_to_have_text(first)
    page.keyboard.press("z")
    expect(current).to_have_text(first)
    for _ in range(3):
        text = current.inner_text()
        if "idiot" in text:
            current.dblclick(position={"x": 12, "y": 15})
            page.keyboard.press("3")
        elif "又" in text:
            page.keyboard.press("3")
            page.keyboard.type("没有的字")
            page.keyboard.press("Enter")
            expect(page.locator(".current .errorlist")).to_contain_text("评语中没有")
            page.keyboard.press("2")
        else:
            page.keyboard.press("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("这里没有评语")).to_be_visible()
    assert sorted(d.action for d in Decision.objects.all()) == ["redact", "release", "withhold"]

    page.get_by_role("link", name="全部队列").click()
    page.get_by_role("link", name="管理与发布").click()
    page.get_by_role("link", name="查看差异并发布").click()
    page.get_by_role("button", name="立即发布").click()
    expect(page.get_by_text("这是第 1 版")).to_be_visible()
    assert seeing.texts(seeing.teacher()) == ["<b>差</b>[abuse]", "█████ 真差[abuse]", "好"]

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="撤回").click()
    expect(page.locator("h1")).to_contain_text("已撤回")
    assert seeing.teacher() is None
