"""Each role's way in: its newest results, or what it is waiting for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from analysis import access
from analysis.access import Scope, Viewer
from analysis.models import User
from analysis.review.menu import may_review
from analysis.views.dashboard import nothing_yet


def home(request: HttpRequest) -> HttpResponse:
    viewer = access.viewer_for(request.user)
    if viewer.office:
        return office(request)
    if viewer.departments:
        return dean(request)
    reviews = isinstance(request.user, User) and may_review(request.user)
    if reviews and not access.semesters(viewer, Scope()):
        return redirect("review")
    return teacher(request)


def office(request: HttpRequest) -> HttpResponse:
    viewer = access.viewer_for(request.user)
    if not viewer.office:
        return redirect("home")
    if semesters := access.semesters(viewer, Scope()):
        return redirect("overview", semesters[0].name)
    return nothing_yet(request, viewer, "office-home")


def dean(request: HttpRequest) -> HttpResponse:
    viewer = access.viewer_for(request.user, office=False)
    return _newest(request, viewer, "department", sorted(viewer.departments), "dean-home")


def teacher(request: HttpRequest) -> HttpResponse:
    viewer = access.viewer_for(request.user, office=False)
    own = [viewer.teacher] if viewer.teacher else []
    return _newest(request, viewer, "teacher", own, "teacher-home")


def _newest(
    request: HttpRequest, viewer: Viewer, page: str, keys: list[int], section: str
) -> HttpResponse:
    found = [
        (semester.name, key)
        for key in keys
        for semester in access.semesters(viewer, Scope(**{page: key}))[:1]  # type: ignore[arg-type]
    ]
    if not found:
        return nothing_yet(request, viewer, section)
    role = "?as=own" if access.is_administrator(request.user) else ""
    return redirect(reverse(page, args=max(found, key=lambda entry: entry[0])) + role)
