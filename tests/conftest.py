import shutil

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.fake_analyzer import FakeAnalyzer

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture
def analyzer(db, monkeypatch):
    """The database, with a fake in place of the models."""
    fake = FakeAnalyzer()
    monkeypatch.setattr("analysis.pipeline.stages.current_analyzer", lambda: fake)
    return fake


@pytest.fixture
def site(live_server):
    return live_server.url


@pytest.fixture
def page(site, monkeypatch):
    """A Chromium page on the site. A script error or an outside request fails the test."""
    from playwright.sync_api import sync_playwright

    # Playwright's event loop makes Django take the test's own queries for asynchronous ones.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    assert executable, "the browser tests need chromium on PATH"
    problems = []

    def check_request(request):
        if not request.url.startswith((site, "data:", "blob:")):
            problems.append(request.url)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        page = browser.new_page(base_url=site)
        page.on("request", check_request)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda entry: entry.type == "error" and problems.append(entry.text))
        yield page
        browser.close()
    assert problems == []
