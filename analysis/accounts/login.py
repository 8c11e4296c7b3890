"""Logging in, with limits on guessing. The rates are ACCOUNT_RATE_LIMITS in the settings.

Attempts count against an account, never an address alone, which can be a whole campus. A browser
that has logged in before counts by itself, so that a stranger's guesses cannot shut its owner out.
"""

import secrets
from datetime import timedelta
from typing import Any

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis.accounts.names import find_account
from analysis.importing.staff import staff_key
from analysis.models import User

BROWSER_COOKIE = "known_browser"
REMEMBERED = timedelta(days=400)


def _limits(request: HttpRequest, username: str) -> dict[str, str]:
    account = staff_key(username)
    browser = request.get_signed_cookie(BROWSER_COOKIE, None, salt=account, max_age=REMEMBERED)
    if browser:
        return {"login_from_one_place": f"{account} {browser}"}
    return {
        "login_from_one_place": f"{account} {request.META.get('REMOTE_ADDR')}",
        "login_from_anywhere": account,
    }


def _too_many() -> ValidationError:
    return ValidationError(_("密码错误的次数太多。请过 5 分钟再试。"), code="too_many")


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": gettext_lazy("用户名或密码不正确。")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("工号或用户名")
        self.fields["password"].label = _("密码")

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request is not None
        typed = self.cleaned_data["username"]
        limits = _limits(self.request, typed)
        # Counted before the password is checked, so that guesses sent together all count.
        for action, key in limits.items():
            if not ratelimit.consume(self.request, action=action, key=key):
                raise _too_many()
        if user := find_account(typed):
            self.cleaned_data["username"] = user.username
        cleaned = super().clean()
        for action, key in limits.items():
            ratelimit.clear(self.request, action=action, key=key)
        return cleaned


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_old_password(self) -> str:
        limit = {"action": "login_from_one_place", "key": f"session of {self.user.pk}"}
        if not ratelimit.consume(self.request, **limit):
            raise _too_many()
        password = super().clean_old_password()
        ratelimit.clear(self.request, **limit)
        return password


def log_in(request: HttpRequest, user: User, response: HttpResponse) -> HttpResponse:
    SessionStore.clear_expired()
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    response.set_signed_cookie(
        BROWSER_COOKIE,
        secrets.token_hex(8),
        salt=staff_key(user.username),
        max_age=REMEMBERED,
        httponly=True,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response
