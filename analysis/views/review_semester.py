"""Administering a semester: its analysis, its settings and its end."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analysis import access
from analysis.models import Semester, State, User, audit
from analysis.pipeline.runs import cancel_run, progress, start_run
from analysis.publication.forms import SettingsForm
from analysis.publication.states import standings
from analysis.review.alerts import staffing_warnings
from analysis.review.decisions import ReviewError
from analysis.review.erasing import erase_semester
from analysis.review.scrubbing import scrubs
from analysis.views.accounts import for_administrators
from analysis.views.review_queues import queue_rows


@for_administrators
def semester_list(request: HttpRequest, user: User) -> HttpResponse:
    context = {
        "standings": standings(list(Semester.objects.all())),
        "scrub": scrubs().order_by("pk").last(),
    }
    return render(request, "review/semesters.html", context)


def semester_context(user: User, semester: Semester) -> dict[str, Any]:
    results = access.results(access.viewer_for(user), semester)
    return {
        "semester": semester,
        "standing": standings([semester])[0],
        "total": results and results.total(),
        "warnings": staffing_warnings(user),
    }


@for_administrators
def manage(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    last_run = semester.runs.first()
    releases = semester.editions.filter(number__isnull=False).select_related("published_by")
    context = semester_context(user, semester) | {
        "run": last_run,
        "progress": last_run and progress(last_run),
        "rows": queue_rows(user, semester),
        "releases": releases.order_by("-number"),
        "unsent": semester.mails.exclude(error="").values_list("error").annotate(Count("pk")),
    }
    return render(request, "review/semester.html", context)


@for_administrators
def run_progress(request: HttpRequest, user: User, name: str) -> HttpResponse:
    running = get_object_or_404(Semester, name=name).runs.filter(state=State.RUNNING).first()
    if running is None:
        return JsonResponse({"running": False})
    now = progress(running)
    return JsonResponse({"running": True, "value": now.done, "max": now.total, "text": str(now)})


@require_POST
@for_administrators
def run(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    action = request.POST.get("action")
    if action in ("start", "again"):
        start_run(semester, user, again=action == "again")
        audit(user, "start_analysis", semester, again=action == "again")
    elif action == "cancel" and (running := semester.runs.filter(state=State.RUNNING).first()):
        cancel_run(running)
        audit(user, "cancel_analysis", semester)
    return redirect("semester-admin", name)


@for_administrators
def change_settings(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    form = SettingsForm(semester, request.POST or None)
    if not form.is_valid():
        return render(request, "review/settings.html", {"semester": semester, "form": form})
    if form.has_changed():
        form.save(user)
        messages.success(request, _("已保存，正在重新计算草稿。已发布的结果在再次发布前不变。"))
    return redirect("semester-admin", name)


@for_administrators
def erase(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    if request.method == "POST":
        try:
            if request.POST.get("name", "").strip() != name:
                raise ReviewError(_("输入的名称与学期不符，没有删除任何内容。"))
            erase_semester(user, semester)
        except ReviewError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, _("学期 %(semester)s 已永久删除。") % {"semester": name})
            return redirect("semester-list")
    return render(request, "review/erase.html", {"semester": semester})
