"""Publishing, after a look at the difference; scheduling; withdrawing."""

from collections import Counter
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analysis import access
from analysis.models import FEWEST_RESPONSES, Semester, Unit, User
from analysis.publication import releases
from analysis.publication.forms import ScheduleForm
from analysis.publication.plan import Change
from analysis.stats.figures import Figures
from analysis.stats.rows import names_at
from analysis.views.accounts import for_administrators
from analysis.views.review_semester import semester_context

ON_A_PAGE = 50
MOST_KEPT_LISTED = 300


@for_administrators
def publish(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    try:
        changes, basis = access.difference(access.viewer_for(user), semester)
    except releases.PublicationError as error:
        messages.error(request, str(error))
        return redirect("semester-admin", name)
    kept = [change for change in changes if change.kept]
    if request.method == "POST":
        return _publish(request, user, semester, {change.unit.key for change in kept})
    made = [change for change in changes if not change.kept]
    made.sort(key=lambda change: (change.kind == "added", change.unit.code, change.unit.key))
    page = Paginator(made, ON_A_PAGE).get_page(request.GET.get("page"))
    context = semester_context(user, semester) | {
        "basis": basis,
        "counts": Counter(change.kind for change in made),
        "page": page,
        "changes": _rows(list(page)),
        "kept": _rows(kept[:MOST_KEPT_LISTED]),
        "kept_count": len(kept),
        "fewest": FEWEST_RESPONSES,
        "schedule": ScheduleForm(),
        "mail": bool(settings.EMAIL_HOST),
    }
    return render(request, "review/publish.html", context)


def _rows(changes: list[Change]) -> list[dict[str, Any]]:
    def figures(unit: Unit | None) -> Figures | None:
        return Figures(tallies[unit.pk] if unit.pk else unit.tally, {}) if unit else None

    ids = [unit.pk for change in changes for unit in (change.before, change.after) if unit]
    tallies = dict(Unit.objects.filter(pk__in=ids).values_list("pk", "tally"))
    names = names_at("teacher", (key for change in changes for key in change.unit.team.split()))
    return [
        {
            "unit": change.unit,
            "teachers": [names[key] for key in change.unit.team.split()],
            "sides": [figures(change.before), figures(change.after)],
        }
        for change in changes
    ]


def _publish(request: HttpRequest, user: User, semester: Semester, kept: set[str]) -> HttpResponse:
    accept = kept if "accept_all" in request.POST else kept & set(request.POST.getlist("accept"))
    try:
        release = releases.publish(semester, user, accept, request.POST.get("basis") or "unseen")
    except releases.PublicationError as error:
        messages.error(request, str(error))
        return redirect("semester-publish", semester.name)
    message = _("学期 %(semester)s 已发布，这是第 %(number)d 版。")
    messages.success(request, message % {"semester": semester, "number": release.number})
    return redirect("semester-admin", semester.name)


@require_POST
@for_administrators
def schedule(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    form = ScheduleForm(request.POST)
    if "cancel" in request.POST:
        releases.schedule(semester, user, None)
    elif form.is_valid():
        releases.schedule(semester, user, form.cleaned_data["at"])
    else:
        messages.error(request, str(form.errors["at"][0]))
        return redirect("semester-publish", name)
    return redirect("semester-admin", name)


@require_POST
@for_administrators
def withdraw(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    try:
        releases.withdraw(semester, user)
        messages.success(request, _("已撤回学期 %(semester)s 的发布。") % {"semester": semester})
    except releases.PublicationError as error:
        messages.error(request, str(error))
    return redirect("semester-admin", name)
