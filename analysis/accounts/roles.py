"""An account's roles: naming them, finding their holders, and auditing each change."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from analysis.models import User, audit

ADMINISTRATOR = Q(is_administrator=True) | Q(is_superuser=True)
ROLES = {
    "administrator": (_("管理员"), ADMINISTRATOR),
    "dean": (_("院长"), Q(pk__in=User.departments.through.objects.values("user"))),
    "teacher": (_("教师"), Q(teacher__isnull=False)),
    "welfare": (_("学生关怀审核人"), Q(reviews_welfare=True)),
    "misconduct": (_("师德问题审核人"), Q(reviews_misconduct=True)),
}


def administrators() -> QuerySet[User]:
    return User.objects.filter(ADMINISTRATOR, is_active=True)


def setup_token() -> str | None:
    """The secret in the link that makes an administrator, for as long as there is none."""
    if administrators().exists():
        return None
    newest = User.objects.order_by("pk").values_list("pk", flat=True).last()
    return salted_hmac("first administrator", str(newest), algorithm="sha256").hexdigest()[:32]


def _state(pk: int | None) -> dict[str, Any]:
    user = User.objects.filter(pk=pk).first() if pk else None
    if user is None:
        return {}
    return {
        "name": user.name,
        "email": user.email,
        "teacher": f"{user.teacher.number} {user.teacher.name}".strip() if user.teacher else "",
        "departments": sorted(user.departments.values_list("name", flat=True)),
        "administrator": user.is_administrator or user.is_superuser,
        "welfare": user.reviews_welfare,
        "misconduct": user.reviews_misconduct,
        "active": user.is_active,
    }


@contextmanager
def audited(user: User, by: User | None) -> Iterator[None]:
    """Records what the block stores about the account, new or old."""
    with transaction.atomic():
        before = _state(user.pk)
        yield
        after = _state(user.pk)
        if not before:
            given = {key: value for key, value in after.items() if value and key != "active"}
            audit(by, "create_account", account=user.username, **given)
        elif changes := {
            key: {"from": before[key], "to": value}
            for key, value in after.items()
            if value != before[key]
        }:
            audit(by, "change_account", account=user.username, **changes)
