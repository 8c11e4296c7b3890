import pytest

from tests import factories as make

pytestmark = pytest.mark.browser


def test_the_api_can_be_tried_from_its_page_with_no_outside_request(
    page, client, worker, live_server
):
    client.force_login(make.user())
    cookies = [
        {"name": c.key, "value": c.value, "url": live_server.url} for c in client.cookies.values()
    ]
    page.context.add_cookies(cookies)
    page.goto("/api/")
    page.get_by_text("分析任意文本").click()
    page.get_by_role("button", name="Try it out").click()
    page.fill("textarea.body-param__text", '{"texts": ["很好"]}')
    with page.expect_response("**/api/predict/") as answer:
        page.get_by_role("button", name="Execute").click()
    assert answer.value.json()["results"][0]["sentiment"] == "positive"
