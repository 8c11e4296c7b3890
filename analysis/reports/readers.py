"""Whose view a report is made from."""

from collections.abc import Callable
from functools import partial

from analysis import access
from analysis.access import Results, Viewer
from analysis.models import Department, Semester, Teacher


def _published_or_next(role: Callable[..., Viewer], semester: Semester) -> Results | None:
    return access.results(role(), semester) or access.results(role(preview=True), semester)


def for_teacher(viewer: Viewer, semester: Semester, teacher: Teacher) -> Results | None:
    """The office gets the teacher's own report; a dean, the part that is their department's."""
    if viewer.office:
        return _published_or_next(partial(access.as_teacher, viewer, teacher), semester)
    may_read = viewer.teacher == teacher.pk or viewer.departments
    return access.results(viewer, semester) if may_read else None


def for_department(viewer: Viewer, semester: Semester, department: Department) -> Results | None:
    if viewer.office:
        return _published_or_next(partial(access.as_dean, viewer, [department.pk]), semester)
    return access.results(viewer, semester) if department.pk in viewer.departments else None
