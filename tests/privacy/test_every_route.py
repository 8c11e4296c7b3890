from collections import defaultdict

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from analysis.api import tokens
from analysis.pipeline.worker import drain
from analysis.reports.archive import request_archive
from ml.verdict import Opinion
from tests import factories as make
from tests.privacy import planted
from tests.privacy.contents import text_of
from tests.privacy.planted import OFFICE, READERS, ROLES, markers_in
from tests.privacy.routes import routes

# Where a role's own comments must turn up, or the walk could be passing on empty pages.
QUOTING = {"teacher", "comments", "download", "report-teacher", "api-comments", "api-themes"}
THEMES = {"attitude": "dedicated", "skill": "unclear", "method": "unclear"}


@pytest.fixture
def users(analyzer, monkeypatch, settings, tmp_path):
    """The fake gets real themes, since only those are quoted."""
    settings.EVALSITE_API_RATES = dict.fromkeys(settings.EVALSITE_API_RATES, 10_000)
    monkeypatch.setattr("tests.fake_analyzer.Opinion", _themed)
    return planted.plant(tmp_path)


def _themed(indicator, polarity, clause, term, theme):
    return Opinion(indicator, polarity, clause, term, THEMES[indicator])


def route_names(resolver):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from route_names(pattern)
        else:
            yield pattern.name or str(pattern.pattern)


def client_of(role, user):
    if "token" in role:
        secret = tokens.issue(user, "walk", 1)
        return Client(raise_request_exception=False, HTTP_AUTHORIZATION=f"Bearer {secret}")
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    return client


def is_refusal(response):
    return response.status_code in (401, 403, 404, 405) or "/login/?next=" in response.get(
        "Location", ""
    )


def walk(role, user):
    """Gets every address. Then posts an empty form to each route's first, and undoes that."""
    client = client_of(role, user)
    for name, route in routes().items():
        urls = [f"{reverse(name, args=path)}?{query}" for path, query in route.requests]
        for url in urls:
            response = client.get(url)
            yield name, route, f"GET {url}", response
            if response.status_code in (401, 403) or response.get("Location", "")[:7] == "/login/":
                break  # turned away at the door, whatever was asked
        for url in urls if name == "review-source" else urls[:1]:
            with transaction.atomic():
                yield name, route, f"POST {url}", client_of(role, user).post(url)
                transaction.set_rollback(True)


def test_the_walk_knows_every_route(users):
    assert sorted(route_names(get_resolver())) == sorted(routes())
    assert all(route.requests for route in routes().values())


@pytest.mark.parametrize("role", ROLES)
def test_a_role_finds_its_own_markers_and_no_others(users, role):
    if role in OFFICE:
        request_archive(make.semester(planted.PUBLISHED), users[role])
        drain()
    allowed = {marker for marker, readers in READERS.items() if role in readers}
    faults, found = [], defaultdict(set)
    for name, route, request, response in walk(role, users.get(role)):
        markers = markers_in(text_of(response))
        found[name] |= markers
        if leaked := markers - allowed:
            faults.append(f"{request} shows {sorted(leaked)}")
        if response.status_code >= 500 or not (role in route.audience or is_refusal(response)):
            faults.append(f"{request} answers {response.status_code}")
        if markers and "no-store" not in response["Cache-Control"]:
            faults.append(f"{request} may be cached")
    assert not faults, "\n".join(faults)
    assert set().union(*found.values()) == allowed
    if "own" in allowed and "token" not in role:
        assert {name for name in QUOTING if "own" in found[name]} == QUOTING
    if role in OFFICE:
        assert "far" in found["report-archive"]
