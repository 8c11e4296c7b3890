import pytest

from tests.pages import campus as story


@pytest.fixture
def themed(db, monkeypatch):
    fake = story.ThemedAnalyzer()
    monkeypatch.setattr("analysis.pipeline.stages.current_analyzer", lambda: fake)


@pytest.fixture
def campus(themed):
    story.build()
