import pytest

from tests.factories import PASSWORD


@pytest.fixture
def sign_in(page):
    """Signs in through the form, as whoever is given, after forgetting the last person."""

    def as_user(user):
        page.context.clear_cookies()
        page.goto("/")
        page.fill("[name=username]", user.username)
        page.fill("[name=password]", PASSWORD)
        with page.expect_navigation():
            page.press("[name=password]", "Enter")
        return page

    return as_user
