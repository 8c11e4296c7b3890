"""The queues and the spot check. Each entry is a form, which review.js sends at a key press."""

from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from analysis import access
from analysis.labels import SENTIMENT_NAMES
from analysis.models import CASES, Queue, Semester, SpotCheck, User
from analysis.publication.states import standings
from analysis.review import spot_check as checking
from analysis.review import wording
from analysis.review.alerts import staffing_warnings
from analysis.review.decisions import ReviewError
from analysis.review.queues import DONE, FOLLOWING, WAITING, Listing, actions_in, sizes
from analysis.review.rights import not_own, queues_of, referrals_for
from analysis.views.accounts import for_administrators

ON_A_PAGE = 25


def reviewer(request: HttpRequest) -> User:
    user = cast(User, request.user)
    if not queues_of(user):
        raise PermissionDenied
    return user


def queue_rows(user: User, semester: Semester) -> list[dict[str, Any]]:
    counts = sizes(user, semester)
    return [
        {"key": key, "name": wording.QUEUE_NAMES[key], "hint": wording.QUEUE_HINTS[key]}
        | counts[key]
        for key in queues_of(user)
        if key != Queue.MANUAL or counts[key][DONE]
    ]


def overview(request: HttpRequest) -> HttpResponse:
    user = reviewer(request)
    office = access.is_administrator(user)
    semesters = list(Semester.objects.all())
    chosen = [one for one in semesters if one.name == request.GET.get("semester")] or semesters[:1]
    cases = referrals_for(user).filter(queue__in=CASES, status=WAITING)
    elsewhere = cases.exclude(semester__in=chosen).values_list("semester__name", "queue")
    context: dict[str, Any] = {
        "office": office,
        "semesters": semesters,
        "warnings": staffing_warnings(user) if office else [],
        "elsewhere": [
            {"semester": name, "key": key, "name": wording.QUEUE_NAMES[key], "count": count}
            for name, key, count in elsewhere.annotate(Count("digest", distinct=True))
        ],
    }
    for standing in standings(chosen):
        semester = standing.semester
        context |= {"standing": standing, "semester": semester, "rows": queue_rows(user, semester)}
    return render(request, "review/overview.html", context)


def _reply(request: HttpRequest, error: str = "", **result: Any) -> HttpResponse:
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"error": error, **result})
    if error:
        messages.error(request, error)
    return redirect(request.get_full_path())


def _ids(text: str) -> set[int]:
    return {int(word) for word in text.split() if word.isdecimal() and len(word) < 19}


def queue(request: HttpRequest, name: str, queue: str) -> HttpResponse:
    user = reviewer(request)
    tabs = [WAITING, FOLLOWING, DONE] if queue in CASES else [WAITING, DONE]
    tabs = [DONE] if queue == Queue.MANUAL else tabs
    tab = request.GET.get("tab", tabs[0])
    if queue not in queues_of(user) or tab not in tabs:
        raise Http404
    listing = Listing(user, get_object_or_404(Semester, name=name), queue, tab)
    if request.method == "POST":
        return _settle(request, listing)
    page = Paginator(listing.digests(), ON_A_PAGE).get_page(request.GET.get("page"))
    names = wording.CONTACT_ACTION_NAMES if queue == Queue.CONTACT else wording.ACTION_NAMES
    names = wording.CASE_ACTION_NAMES if queue in CASES else names
    entries = listing.read([row["digest"] for row in page])
    context = {
        "semester": listing.semester,
        "queue": queue,
        "is_case": queue in CASES,
        "title": wording.QUEUE_NAMES[queue],
        "hint": wording.QUEUE_HINTS[queue],
        "tab": tab,
        "tabs": {key: wording.TAB_NAMES[key] for key in tabs},
        "page": page,
        "listed": [(entry, wording.OUTCOME_NAMES.get(entry.outcome)) for entry in entries],
        "actions": {action: names[action] for action in actions_in(queue, tab)},
    }
    return render(request, "review/queue.html", context)


def _settle(request: HttpRequest, listing: Listing) -> HttpResponse:
    digest, action = request.POST.get("digest", ""), request.POST.get("action", "")
    reading = listing.semester.readings.filter(digest=digest).first() if digest.isalnum() else None
    if reading is None:
        raise Http404
    try:
        if action == "undo":
            listing.undo(reading, _ids(request.POST.get("classes", "")))
            return _reply(request)
        class_ids = listing.act(reading, action, request.POST.get("words", ""))
    except ReviewError as error:
        return _reply(request, str(error))
    return _reply(request, classes=" ".join(map(str, class_ids)))


@for_administrators
def spot_check(request: HttpRequest, user: User, name: str) -> HttpResponse:
    semester = get_object_or_404(Semester, name=name)
    if request.method == "POST":
        return _check(request, user, semester)
    sampled = checking.sample(user, semester)
    answered = [one for one in sampled if one.check.sentiment]
    accuracy = checking.accuracy(sampled)
    context = {
        "semester": semester,
        "drawn": len(sampled),
        "size": checking.SAMPLE,
        "listed": [one for one in sampled if not one.check.sentiment][:ON_A_PAGE],
        "accuracy": accuracy,
        "percent": [100 * (share or 0) for share in (accuracy.value, *accuracy.interval)],
        "disagreements": [one for one in answered if one.check.sentiment != one.verdict],
        "actions": SENTIMENT_NAMES,
    }
    return render(request, "review/spot_check.html", context)


def _check(request: HttpRequest, user: User, semester: Semester) -> HttpResponse:
    action = request.POST.get("action", "")
    if action == "draw":
        drawn = checking.draw(user, semester)
        return _reply(request, "" if drawn else _("没有可供抽查的评语。"))
    checks = SpotCheck.objects.filter(not_own(user), teaching_class__semester=semester)
    check = checks.filter(pk__in=_ids(request.POST.get("check", ""))).first()
    if check is None or action not in (*SENTIMENT_NAMES, "undo"):
        raise Http404
    checking.answer(user, check, "" if action == "undo" else action)
    return _reply(request)
