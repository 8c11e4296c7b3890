import pytest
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


@pytest.fixture
def analyzer(db, monkeypatch):
    """The database, with a fake in place of the models."""
    fake = FakeAnalyzer()
    monkeypatch.setattr("analysis.pipeline.stages.load_analyzer", lambda: fake)
    return fake
