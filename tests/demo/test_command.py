"""The command itself, with the bundled models."""

import re
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from analysis.demo.building import LOGINS
from tests.accounts.steps import evalsite_in
from tests.processes import free_port


@contextmanager
def demo(home):
    port = free_port()
    real = {"DATABASE_URL": f"sqlite:///{home}/real.db", "REDIS_URL": f"unix://{home}/real.sock"}
    with evalsite_in(home, "demo", "--port", str(port), **real) as server:
        try:
            lines = [server.stdout.readline().split() for _ in LOGINS]
            assert all(lines), server.stderr.read()
            yield f"http://127.0.0.1:{port}", {name: password for name, password, *_ in lines}
        finally:
            server.terminate()


def first_page(site, username, password):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    form = browser.open(f"{site}/login/").read().decode()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    given = {"username": username, "password": password, "csrfmiddlewaretoken": token}
    return browser.open(f"{site}/login/", urlencode(given).encode()).read().decode()


def test_the_demo_serves_each_role_from_a_folder_of_its_own(tmp_path):
    with demo(tmp_path) as (site, passwords):
        pages = {name: first_page(site, name, passwords[name]) for name in passwords}
    assert all("2026-2027-1" in page for page in pages.values())
    assert "佟砚秋" in pages["dean"] and "讲得太快" in pages["teacher"]
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]

    with demo(tmp_path) as (_, second_passwords):
        assert set(second_passwords.values()).isdisjoint(passwords.values())
    with closing(sqlite3.connect(tmp_path / "demo" / "evalsite.sqlite3")) as database:
        queues = {queue for (queue,) in database.execute("SELECT queue FROM analysis_referral")}
        assert queues >= {"welfare", "misconduct", "abuse", "unreadable", "contact"}
        assert database.execute("SELECT count(*) FROM analysis_run").fetchone() == (3,)
