import pytest
from playwright.sync_api import expect

from analysis.pipeline.worker import drain
from tests import factories as make
from tests.importing.files import HEADER, assert_is_the_sample, rated, text_of

pytestmark = pytest.mark.browser


def work_while_it_waits(page):
    expect(page.locator("#working progress")).to_be_visible()
    drain()


def test_an_officer_answers_a_question_and_follows_the_import_to_its_end(
    sign_in, analyzer, tmp_path
):
    path = tmp_path / "评教.csv"
    path.write_bytes(text_of([HEADER, *rated(lambda value: "EDCBA"[value - 1])]).encode("gb18030"))
    page = sign_in(make.administrator())
    page.goto("/imports/")
    page.set_input_files("#files", path)
    page.click("text=上传并预览")
    work_while_it_waits(page)
    expect(page.get_by_text("无法确定哪个最好")).to_be_visible()
    page.fill("[name=c0-points]", "A=5,B=4,C=3,D=2,E=1")
    page.press("[name=c0-points]", "Enter")
    work_while_it_waits(page)
    page.click("text=导入并分析")
    work_while_it_waits(page)
    expect(page.get_by_text("导入和分析已完成")).to_be_visible()
    assert_is_the_sample()
