"""Whose eyes a request reads through, and what it asks about."""

import re
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from analysis import access
from analysis.access import Scope, Viewer
from analysis.models import Department, Teacher

ID = "[0-9]{1,18}"


def viewer_of(request: HttpRequest) -> Viewer:
    """`as=own` takes an administrator's other roles; `teacher-ID` and `dean-ID` preview."""
    role = request.GET.get("as", "")
    viewer = access.viewer_for(request.user, office=role != "own")
    if role in ("", "own"):
        return viewer
    previewed = re.fullmatch(f"(teacher|dean)-({ID})", role)
    if not previewed or not viewer.office:
        raise Http404
    if previewed[1] == "dean":
        department = get_object_or_404(Department, pk=previewed[2])
        return access.as_dean(viewer, [department.pk], preview=True)
    return access.as_teacher(viewer, get_object_or_404(Teacher, pk=previewed[2]), preview=True)


def scope_of(request: HttpRequest) -> Scope:
    given: dict[str, Any] = {
        name: request.GET.get(name) or None for name in ("course_type", "unit")
    }
    for name in ("teacher", "course", "department", "questionnaire"):
        if text := request.GET.get(name):
            if not re.fullmatch(ID, text):
                raise Http404
            given[name] = int(text)
    return Scope(**given)
