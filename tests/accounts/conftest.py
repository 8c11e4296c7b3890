import pytest
from django.test import Client

from tests import factories as make


@pytest.fixture
def office(db):
    client = Client()
    client.force_login(make.administrator())
    return client


@pytest.fixture
def mail_set_up(settings):
    settings.EMAIL_HOST = "mail.example.edu.cn"
    settings.EVALSITE_URL = "https://pj.example.edu.cn"
