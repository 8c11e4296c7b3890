import time

import pytest
from django.test import Client

from tests import factories as make
from tests.accounts.steps import NEW_PASSWORD, logs_in


@pytest.fixture(autouse=True)
def teacher(db):
    return make.user("007")


def test_five_wrong_passwords_stop_that_address_for_five_minutes(monkeypatch):
    for spelling in ["7", "07", "007", "0007", "７"]:
        logs_in(spelling, "wrong")
    answer = Client(REMOTE_ADDR="10.0.0.1").post("/login/", {"username": "7", "password": "x"})
    assert answer.status_code == 429 and "5 分钟" in answer.text
    assert not logs_in("007", make.PASSWORD)
    assert logs_in("007", make.PASSWORD, address="10.0.0.2")
    later = time.time() + 301
    monkeypatch.setattr(time, "time", lambda: later)
    assert logs_in("007", make.PASSWORD)


def test_a_campus_behind_one_address_is_not_shut_out():
    for number in range(100, 140):
        logs_in(str(number), "wrong")
    assert all(logs_in("007", make.PASSWORD) for _ in range(7))


def test_guesses_from_many_addresses_stop_but_not_the_teachers_own_browser():
    own, strangers = Client(), Client()
    make.user("stranger")
    assert logs_in("007", make.PASSWORD, own) and logs_in("stranger", make.PASSWORD, strangers)
    own.post("/logout/")
    for number in range(20):
        logs_in("007", "wrong", address=f"10.1.0.{number}")
    assert not logs_in("007", make.PASSWORD, strangers, address="10.2.0.1")
    assert logs_in("007", make.PASSWORD, own)


def test_changing_a_password_needs_the_old_one(client, teacher):
    client.force_login(teacher)
    new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    assert client.post("/password/", new | {"old_password": "wrong"}).status_code == 200
    assert client.post("/password/", new | {"old_password": make.PASSWORD}).status_code == 302
    assert logs_in("007", NEW_PASSWORD) and client.get("/password/").status_code == 200


@pytest.mark.parametrize("username", ["", "\0", "0", "%", "x" * 5000])
def test_odd_usernames_are_just_wrong(username):
    assert not logs_in(username, make.PASSWORD)
