import pytest
from django.test import Client

from analysis.api import prediction
from analysis.api.rates import RateLimit
from analysis.api.tokens import issue
from analysis.pipeline.worker import drain
from tests.fake_analyzer import FakeAnalyzer
from tests.pages.conftest import campus, themed  # noqa: F401


@pytest.fixture(autouse=True)
def _fresh_start(settings, tmp_path):
    settings.EVALSITE_HOME = tmp_path
    RateLimit.cache.clear()


@pytest.fixture
def api(db):
    """A client with a new token of the user's."""

    def client(user, **options):
        headers = {"Authorization": f"Bearer {issue(user, 'tests', 30, **options)}"}
        return Client(headers=headers, enforce_csrf_checks=True)

    return client


@pytest.fixture
def worker(monkeypatch):
    """A prediction's job is done where the request would wait for it."""
    monkeypatch.setattr(prediction, "current_analyzer", FakeAnalyzer)
    monkeypatch.setattr(prediction, "sleep", lambda seconds: drain())
