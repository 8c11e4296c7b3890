import pytest

from tests import factories as make


def test_a_password_logs_in(db, client):
    make.user("someone")
    client.post("/login/", {"username": "someone", "password": "wrong"})
    assert "_auth_user_id" not in client.session
    client.post("/login/", {"username": "someone", "password": make.PASSWORD})
    assert "_auth_user_id" in client.session


@pytest.mark.parametrize(("site", "chosen"), [("zh-hans", "en"), ("en", "zh-hans")])
def test_the_sites_language_holds_until_the_switch_is_used(db, client, settings, site, chosen):
    settings.EVALSITE_LANGUAGE = site
    assert client.get("/login/", headers={"accept-language": chosen})["Content-Language"] == site
    client.post("/language/", {"language": chosen})
    assert client.get("/login/")["Content-Language"] == chosen


@pytest.mark.browser
def test_the_login_page_says_when_a_password_is_wrong(page):
    page.goto("/login/")
    page.fill("[name=username]", "someone")
    page.fill("[name=password]", "wrong")
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    assert "密码" in page.inner_text(".errorlist, [role=alert]")
