import pytest

from tests.pages.conftest import campus, themed  # noqa: F401


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path):
    settings.EVALSITE_HOME = tmp_path
