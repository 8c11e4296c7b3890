import pytest

from tests import factories as make
from tests.review.desk import Desk


@pytest.fixture
def office(analyzer):
    return Desk(make.administrator())


@pytest.fixture
def counsellor(analyzer):
    return Desk(make.user("counsellor", reviews_welfare=True, email="counsellor@example.edu"))


@pytest.fixture
def mail_set_up(settings):
    settings.EMAIL_HOST, settings.EVALSITE_URL = "mail.example.edu", "https://pj.example.edu"
