"""Reading the audit log."""

from datetime import datetime, time
from typing import Any, NamedTuple

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from analysis import access
from analysis.accounts.actions import ACTIONS, DETAILS, VALUES
from analysis.models import AuditEntry, Teacher, TeachingClass, User

MOST_LISTED = 8


def readable_by(officer: User) -> QuerySet[AuditEntry]:
    """Even the bare fact of a review would tell a teacher why a comment is held."""
    entries = AuditEntry.objects.all()
    if teacher := access.own_teacher(officer):
        for alias in Teacher.objects.filter(Q(pk=teacher) | Q(merged_into=teacher)):
            entries = entries.exclude(teachers__contains=f"|{alias.pk}|")
    return entries


def _day_field(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, required=False, widget=widget, input_formats=["%Y-%m-%d"])


class LogFilter(forms.Form):
    action = forms.ChoiceField(label=_("操作"), required=False)
    semester = forms.ChoiceField(label=_("学期"), required=False)
    person = forms.CharField(label=_("操作人或被操作的账号"), required=False, max_length=150)
    since = _day_field(_("开始日期"))
    until = _day_field(_("结束日期"))

    def __init__(self, data: QueryDict, readable: QuerySet[AuditEntry]) -> None:
        super().__init__(data)
        self.readable = readable
        for name, names in ("action", ACTIONS), ("semester", {}):
            used = readable.order_by(name).values_list(name, flat=True).distinct()
            choices = [(key, names.get(key, key)) for key in used if key]
            self.fields[name].choices = [("", _("全部")), *choices]  # type: ignore[attr-defined]

    def entries(self) -> QuerySet[AuditEntry]:
        if not self.is_valid():
            return AuditEntry.objects.none()
        given = {name: value for name, value in self.cleaned_data.items() if value}
        entries = self.readable
        if person := given.pop("person", None):
            entries = entries.filter(Q(actor=person) | Q(details__account=person))
        for name, lookup, moment in ("since", "at__gte", time.min), ("until", "at__lte", time.max):
            if day := given.pop(name, None):
                day = day.replace(year=2000) if day.year < 1000 else day  # or UTC has no such time
                given[lookup] = timezone.make_aware(datetime.combine(day, moment))
        return entries.filter(**given)


class Line(NamedTuple):
    entry: AuditEntry
    action: str
    details: list[tuple[str, str]]


def lines_of(entries: list[AuditEntry]) -> list[Line]:
    listed = {pk for entry in entries for pk in entry.details.get("classes", [])[:MOST_LISTED]}
    classes = TeachingClass.objects.filter(pk__in=listed).values_list("pk", "course__name", "code")
    names = {pk: f"{course} {code}".strip() for pk, course, code in classes}
    return [Line(e, str(ACTIONS.get(e.action, e.action)), _details(e, names)) for e in entries]


def _details(entry: AuditEntry, names: dict[int, str]) -> list[tuple[str, str]]:
    details = dict(entry.details)
    if "classes" in details:
        details["classes"] = [names.get(pk, f"#{pk}") for pk in details["classes"]]
    return [
        (str(DETAILS.get(key, key)), _text(VALUES.get(f"{key}={value}", value)))
        for key, value in details.items()
        if value not in (None, "", [], {})
    ]


def _text(value: Any) -> str:
    match value:
        case {"from": before, "to": after}:
            return f"{_text(before) or '—'} → {_text(after) or '—'}"
        case dict():
            return ", ".join(
                f"{DETAILS.get(key, key)} {_text(part)}" for key, part in value.items()
            )
        case list():
            more = f" … ({len(value)})" if len(value) > MOST_LISTED else ""
            return ", ".join(map(_text, value[:MOST_LISTED])) + more
        case bool():
            return str(_("是") if value else _("否"))
        case None:
            return ""
    return str(value)
