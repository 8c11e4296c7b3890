"""The pages of one comment and of one case."""

import json
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analysis import access
from analysis.models import CASES, Queue, Referral, User
from analysis.review import wording
from analysis.review.cases import reveal_source, update_cases
from analysis.review.corrections import correct
from analysis.review.decisions import ReviewError, decide, undo_decision
from analysis.review.erasing import erase_comment
from analysis.review.forms import CaseForm, SentimentForm, opinion_forms, opinions_from
from analysis.review.rights import referrals_for
from analysis.review.single import Opened, open_comment
from analysis.review.trail import audit_comment, reference
from analysis.views.accounts import for_administrators
from analysis.views.review_queues import reviewer


@for_administrators
def comment(request: HttpRequest, user: User, class_id: int, digest: str) -> HttpResponse:
    opened = open_comment(user, class_id, digest)
    if opened is None:
        raise Http404
    semester, shown = opened.reading.semester, opened.shown
    back = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(back, None) or not back.startswith("/"):
        back = f"{reverse('review')}?semester={semester.name}"
    action = request.POST.get("action", "")
    data = request.POST if action == "correct" else None
    form = SentimentForm(data, initial={"sentiment": shown.sentiment})
    formset = opinion_forms(shown.text, json.loads(shown.opinions), data)
    if action and (action != "correct" or (form.is_valid() and formset.is_valid())):
        try:
            messages.success(request, _apply(request, user, opened, form, formset))
            return redirect(back)
        except ReviewError as error:
            messages.error(request, str(error))
    if shown.hold:
        audit_comment(user, "view_held", semester, digest, [class_id])
    context = {
        "opened": opened,
        "semester": semester,
        "reference": reference(semester, digest),
        "outcome": opened.decision and wording.OUTCOME_NAMES.get(opened.decision.action),
        "form": form,
        "formset": formset,
        "back": back,
    }
    return render(request, "review/comment.html", context)


def _apply(request: HttpRequest, user: User, opened: Opened, form: Any, formset: Any) -> str:
    action, reading = request.POST["action"], opened.reading
    class_ids = [opened.teaching_class.pk, *(opened.twins if "twins" in request.POST else ())]
    if action == "correct":
        opinions = opinions_from(formset)
        opinions_or_same = None if opinions == (reading.opinions or []) else opinions
        sentiment = form.cleaned_data["sentiment"]
        correct(user, reading, class_ids, sentiment=sentiment, opinions=opinions_or_same)
        return _("已更正。教师和院长将在下次发布后看到。")
    if action == "reset":
        correct(user, reading, class_ids, sentiment="", opinions=None)
        return _("已恢复模型的判断。")
    if action == "erase":
        erase_comment(user, reading, class_ids)
        return _("评语已永久删除。")
    if action == "undo":
        undo_decision(user, reading, class_ids)
        return _("已撤销审核决定。")
    if action not in ("release", "withhold", "redact"):
        raise ReviewError(_("此处不能这样处理。"))
    decide(user, reading, class_ids, action, request.POST.get("words", ""))
    if action == "withhold":
        return _("已扣留，教师和院长即刻起看不到这条评语。")
    return _("已保存。教师和院长将在下次发布后看到。")


def _case(user: User, pk: int) -> Referral:
    cases = referrals_for(user).filter(queue__in=CASES)
    return get_object_or_404(cases.select_related("semester", "teaching_class__course"), pk=pk)


def case(request: HttpRequest, pk: int) -> HttpResponse:
    user = reviewer(request)
    found = _case(user, pk)
    form = CaseForm(request.POST or None, initial={"status": found.status})
    if form.is_valid():
        update_cases(user, [found], form.cleaned_data["status"], form.cleaned_data["note"])
        messages.success(request, _("已记录。"))
        return redirect("review-case", pk)
    return _case_page(request, user, found, form=form)


@require_POST
def source(request: HttpRequest, pk: int) -> HttpResponse:
    user = reviewer(request)
    found = _case(user, pk)
    form = CaseForm(initial={"status": found.status})
    sources = reveal_source(user, found)
    return _case_page(request, user, found, form=form, revealed=True, sources=sources)


def _case_page(request: HttpRequest, user: User, found: Referral, **context: Any) -> HttpResponse:
    semester, classes = found.semester, [found.teaching_class_id]
    audit_comment(user, "view_held", semester, found.digest, classes, queue=found.queue)
    context |= {
        "case": found,
        "title": wording.QUEUE_NAMES[found.queue],
        "status": wording.STATUS_NAMES[found.status],
        "text": semester.readings.get(digest=found.digest).text,
        "reference": reference(semester, found.digest),
        "notes": [(note, wording.STATUS_NAMES[note.status]) for note in found.notes.all()],
        "is_welfare": found.queue == Queue.WELFARE,
        "office": access.is_administrator(user),
    }
    return render(request, "review/case.html", context)
