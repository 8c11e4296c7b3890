"""One-time links, with which people choose their own password: the first, or a new one."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from analysis.models import User
from analysis.reports.tables import Table

LIFETIME = timedelta(days=14)
DEFAULT_SITE = "http://127.0.0.1:8000"
NO_PASSWORD = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def issue(users: QuerySet[User], lifetime: timedelta = LIFETIME) -> None:
    """Their earlier links stop working."""
    users.update(link_expires=timezone.now() + lifetime, link_mailed=False)


def unactivated() -> QuerySet[User]:
    return User.objects.filter(NO_PASSWORD, is_active=True, last_login=None).order_by("username")


def issue_missing(users: QuerySet[User]) -> None:
    """Links that were already handed out keep working."""
    issue(users.exclude(link_expires__gt=timezone.now()))


def has_link(user: User) -> bool:
    return user.is_active and user.link_expires is not None and user.link_expires > timezone.now()


def _token(user: User) -> str:
    expires = user.link_expires and user.link_expires.timestamp()
    signed = f"{user.pk} {expires} {user.password} {user.email}"
    return salted_hmac("one-time link", signed, algorithm="sha256").hexdigest()[:32]


def link_of(user: User, site: str) -> str:
    return (settings.EVALSITE_URL or site) + reverse("activate", args=[user.pk, _token(user)])


def owner_of(pk: int, token: str) -> User | None:
    user = User.objects.filter(pk=pk).first()
    return user if user and has_link(user) and constant_time_compare(token, _token(user)) else None


def expiry_of(user: User) -> str:
    return f"{timezone.localtime(user.link_expires):%Y-%m-%d %H:%M}"


def link_table(users: Iterable[User], site: str) -> Table:
    columns = [_("用户名"), _("姓名"), _("邮箱"), _("激活链接"), _("有效期至")]
    rows = ([u.username, u.name, u.email, link_of(u, site), expiry_of(u)] for u in users)
    return Table(_("激活链接"), columns, rows)
