import pytest

from ml.themes.classifier import ThemeClassifier


@pytest.fixture(scope="session")
def classifier():
    return ThemeClassifier()
