"""Who is reading, and what they ask for."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied

from analysis.models import Teacher, User


@dataclass(frozen=True, slots=True)
class Viewer:
    office: bool = False
    teacher: int | None = None
    departments: frozenset[int] = frozenset()
    # Set when the office looks through someone else's eyes; with `preview`, at the next release.
    by_office: bool = False
    preview: bool = False
    # The teacher whose classes are taken out of all that is unpublished, sums included.
    recused: int | None = None
    # Held comments and unmasked text. In the browser those come only by the audited review pages.
    unrestricted: bool = False


# Whoever runs a command can read the database anyway.
COMMAND_LINE = Viewer(office=True, unrestricted=True)


@dataclass(frozen=True, slots=True)
class Scope:
    """Narrows what a viewer may see, by id, or by a ClassResult's key for `unit`."""

    teacher: int | None = None
    course: int | None = None
    course_type: str | None = None
    department: int | None = None
    questionnaire: int | None = None
    unit: str | None = None

    def given(self) -> dict[str, Any]:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in values if value is not None}


EVERYTHING = Scope()


def is_administrator(user: User | AnonymousUser) -> bool:
    return (
        isinstance(user, User) and user.is_active and (user.is_administrator or user.is_superuser)
    )


def own_teacher(user: User) -> int | None:
    """The teacher whose classes are the user's own, and which they may not review or correct."""
    return _survivor(user.teacher) if user.teacher else None


def viewer_for(user: User | AnonymousUser, *, office: bool = True) -> Viewer:
    """An administrator gets the office's view, or with office=False their other roles' view."""
    if not isinstance(user, User) or not user.is_active:
        return Viewer()
    if office and is_administrator(user):
        return Viewer(office=True, recused=own_teacher(user))
    departments = frozenset(user.departments.values_list("pk", flat=True))
    return Viewer(teacher=own_teacher(user), departments=departments)


def as_teacher(office: Viewer, teacher: Teacher, *, preview: bool = False) -> Viewer:
    return _through(office, preview, teacher=_survivor(teacher))


def as_dean(office: Viewer, department_ids: Iterable[int], *, preview: bool = False) -> Viewer:
    return _through(office, preview, departments=frozenset(department_ids))


def _through(office: Viewer, preview: bool, **role: Any) -> Viewer:
    if not office.office:
        raise PermissionDenied
    if preview:
        return Viewer(by_office=True, preview=True, recused=office.recused, **role)
    # A release includes the officer's own classes, on which they may learn no more than a teacher.
    return Viewer(by_office=not office.recused, **role)


def _survivor(teacher: Teacher) -> int:
    return teacher.merged_into_id or teacher.pk
