"""Making tokens, and knowing a caller by one."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from analysis.models import Token, User, audit

MOST_TOKENS = 20


def _digest(secret: str) -> str:
    # A secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(user: User, name: str, days: int, *, may_import: bool = False) -> str:
    """Returns the secret, which cannot be had again."""
    secret = f"evs_{secrets.token_urlsafe(32)}"
    user.tokens.create(
        name=name,
        digest=_digest(secret),
        ending=secret[-4:],
        may_import=may_import,
        expires_at=timezone.now() + timedelta(days=days),
    )
    audit(user, "token_create", name=name, days=days, may_import=may_import)
    return secret


def revoke(token: Token) -> None:
    token.delete()
    audit(token.user, "token_revoke", name=token.name)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        valid = Token.objects.filter(expires_at__gt=timezone.now(), user__is_active=True)
        token = valid.select_related("user").filter(digest=_digest(secret.strip())).first()
        if token is None:
            raise AuthenticationFailed(_("令牌无效：它可能已过期或被撤销。"))
        # Only the day is kept, so that a read seldom has to wait for SQLite's one writer.
        if token.used_on != (today := timezone.localdate()):
            Token.objects.filter(pk=token.pk).update(used_on=today)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
