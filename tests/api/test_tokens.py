import re

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from analysis.api import tokens
from analysis.models import AuditEntry, Token, User
from tests import factories as make

SEMESTERS = "/api/semesters/"


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(db, client):
    client.force_login(make.user())
    page = client.post(reverse("api-tokens"), {"name": "看板", "days": 30, "may_import": "on"})
    secret = re.search(r"evs_[\w-]+", page.text)[0]
    assert secret not in client.get(reverse("api-tokens")).text
    assert secret[:-4] not in str([*Token.objects.values(), *AuditEntry.objects.values()])
    caller = Client(headers={"Authorization": f"Bearer {secret}"})
    assert caller.get(SEMESTERS).status_code == 200
    token = Token.objects.get()
    assert (token.used_on, token.may_import) == (timezone.localdate(), False)
    client.post(reverse("api-token-revoke", args=[token.pk]))
    assert caller.get(SEMESTERS).status_code == 401


def test_nobody_revokes_anothers_token(api, client):
    api(make.user())
    client.force_login(make.administrator())
    assert (
        client.post(reverse("api-token-revoke", args=[Token.objects.get().pk])).status_code == 404
    )


def test_a_token_ends_with_its_time_or_its_account(api):
    caller = api(make.user())
    User.objects.update(is_active=False)
    assert caller.get(SEMESTERS).status_code == 401
    User.objects.update(is_active=True)
    Token.objects.update(expires_at=timezone.now())
    assert caller.get(SEMESTERS).status_code == 401


def test_a_token_opens_no_page_and_so_makes_no_token(api):
    assert api(make.user()).get(reverse("api-tokens")).status_code == 302


def test_there_is_a_limit_to_a_users_tokens(db, client, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_TOKENS", 1)
    client.force_login(make.user())
    pages = [client.post(reverse("api-tokens"), {"name": "a", "days": 30}) for _ in range(2)]
    assert "最多有 1 个" in pages[1].text and Token.objects.count() == 1


def test_strangers_are_refused_in_json(db, client):
    for path in (SEMESTERS, "/api/schema/"):
        response = client.get(path)
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert "2025-2026-1" in client.get("/api/semesters/2025/").json()["detail"]


def test_the_rate_limit_is_by_user_whatever_the_token(api, settings):
    settings.EVALSITE_API_RATES = {"read": 2}
    user = make.user()
    answers = [api(user).get(SEMESTERS) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 0 < int(answers[2]["Retry-After"]) <= 60
    assert api(make.user("other")).get(SEMESTERS).status_code == 200
