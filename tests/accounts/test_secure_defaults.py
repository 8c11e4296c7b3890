import runpy
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured

import evalsite.settings.address
from tests.accounts.steps import evalsite_in
from tests.processes import free_port

SITE = "https://pj.example.edu.cn"


def settings_from(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    return runpy.run_path(evalsite.settings.address.__file__)


def test_the_production_setting_passes_djangos_checks_and_works_behind_a_bare_proxy(tmp_path):
    checking = ("check", "--deploy", "--fail-level", "WARNING")
    with evalsite_in(tmp_path, *checking, EVALSITE_URL=SITE) as check:
        assert (check.stderr.read(), check.wait()) == ("", 0)
    port = free_port()
    with evalsite_in(tmp_path, "serve", "--port", str(port), EVALSITE_URL=SITE) as server:
        try:
            link = next(line for line in server.stderr if "/setup/" in line).split("：")[1].strip()
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", urlsplit(link).path)
            answer = connection.getresponse()
        finally:
            server.terminate()
    assert link.startswith(SITE) and answer.status == 200
    assert "Secure" in answer.headers["Set-Cookie"]
    assert "max-age" in answer.headers["Strict-Transport-Security"]
    assert not [path for path in tmp_path.rglob("*") if path.stat().st_mode & 0o077]


def test_pages_are_neither_cached_nor_open_to_outside_scripts(office):
    headers = office.get("/accounts/").headers
    assert "no-store" in headers["Cache-Control"]
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "script-src" not in headers["Content-Security-Policy"]


def test_an_unknown_host_is_told_the_setting(client):
    answer = client.get("/login/", headers={"host": "pj.example.edu.cn"})
    assert answer.status_code == 400 and "EVALSITE_URL" in answer.text


def test_mail_comes_from_one_address(monkeypatch):
    mail = "smtps://pj%40example.edu.cn:p%2Fss@mail.example.edu.cn"
    found = settings_from(monkeypatch, EVALSITE_URL=f"{SITE}:443/", EVALSITE_MAIL=mail)
    names = ["EVALSITE_URL", "EMAIL_PORT", "EMAIL_HOST_PASSWORD", "DEFAULT_FROM_EMAIL"]
    assert [found[name] for name in names] == [SITE, 465, "p/ss", "pj@example.edu.cn"]


@pytest.mark.parametrize(
    "variables",
    [
        {"EVALSITE_URL": "pj.example.edu.cn"},
        {"EVALSITE_URL": f"{SITE}/under/"},
        {"EVALSITE_URL": f"{SITE}:port"},
        {"EVALSITE_MAIL": "smtp://mail.example.edu.cn"},
        {"EVALSITE_MAIL": "smtp://mail.example.edu.cn", "EVALSITE_URL": SITE},
    ],
)
def test_a_setting_that_cannot_work_is_named(monkeypatch, variables):
    with pytest.raises(ImproperlyConfigured, match="EVALSITE_"):
        settings_from(monkeypatch, **variables)
