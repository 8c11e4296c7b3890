import pytest
from django.urls import reverse

from tests.pages.conftest import campus, themed  # noqa: F401


@pytest.fixture
def english(client, db, settings, tmp_path):
    """A client that has used the switch, on a site whose own language is Chinese."""
    settings.EVALSITE_HOME = tmp_path
    client.post(reverse("set_language"), {"language": "en"})
    return client
