from itertools import count

import pytest

from analysis.importing.choices import Choices
from analysis.importing.problems import Refused
from analysis.importing.service import import_files
from analysis.models import Response
from tests.importing.files import text_of


@pytest.fixture
def save(tmp_path):
    """Writes rows, text or bytes to a file."""
    numbers = count()

    def save(content, name=None):
        path = tmp_path / (name or f"export{next(numbers)}.csv")
        content = content if isinstance(content, str | bytes) else text_of(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(db, save):
    def load(*contents, name=None, mode="", dry_run=False, **choices):
        paths = [save(content, name) for content in contents]
        return import_files(paths, Choices(**choices), mode=mode, dry_run=dry_run)

    return load


@pytest.fixture
def refusal(load):
    """The message with which an import is refused, having stored nothing."""

    def refusal(*contents, **options):
        before = Response.objects.count()
        with pytest.raises(Refused) as raised:
            load(*contents, **options)
        assert Response.objects.count() == before
        return str(raised.value)

    return refusal
