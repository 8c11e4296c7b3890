"""The product as installed: its own server, its own workers and the bundled models."""

import re
import socket

import pytest
from django.conf import global_settings
from playwright.sync_api import expect

from tests import factories as make
from tests.importing.files import EXPECTED, EXPORTS
from tests.processes import free_port, running, wait_for

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("transactional_db")]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def site(settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    port = free_port()
    with running("evalsite", "serve", "--port", str(port)):
        wait_for(lambda: is_listening(port))
        yield f"http://127.0.0.1:{port}"


def test_an_upload_becomes_a_teachers_dashboard(sign_in):
    page = sign_in(make.administrator())
    page.goto("/imports/")
    page.set_input_files("#files", EXPORTS / "title-and-footer.xlsx")
    page.click("text=上传并预览")
    page.click("text=导入并分析")
    expect(page.locator("progress")).to_be_visible()
    expect(page.get_by_text("导入和分析已完成")).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="审核与发布").click()
    page.get_by_role("link", name="查看差异并发布").click()
    page.get_by_role("button", name="立即发布").click()
    expect(page.get_by_text("这是第 1 版")).to_be_visible()

    taught = max(EXPECTED["classes"], key=lambda row: row["responses"])
    page = sign_in(make.user(teaches=taught["teacher_id"]))
    expect(page.locator("h1")).to_contain_text(taught["teacher"])
    page.get_by_role("link", name="教学班", exact=True).click()
    row = page.get_by_role("row", name=re.compile(re.escape(taught["class_id"])))
    expect(row).to_contain_text(f"{taught['score']:.2f}")
    page.get_by_role("link", name="评语", exact=True).click()
    expect(page.locator(".comment mark.positive").first).to_be_visible()
