"""The forms for a semester's weights and thresholds, and for the time of its publication."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from analysis.labels import INDICATOR_NAMES
from analysis.models import FEWEST_RESPONSES, Item, Semester, User, audit
from analysis.pipeline.runs import start_run

THRESHOLDS = ("min_responses", "min_ranked")
OF_AN_ITEM = ("weight", "indicator", "reversed")


class SettingsForm(forms.Form):
    min_responses = forms.IntegerField(
        label=_("单独显示一个教学班所需的最少答卷数"),
        help_text=_("不足此数的教学班合并后才向教师和院长显示。"),
        min_value=FEWEST_RESPONSES,
        max_value=1000,
    )
    min_ranked = forms.IntegerField(
        label=_("参加排名所需的最少答卷数"), min_value=1, max_value=10_000
    )

    def __init__(self, semester: Semester, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(semester, name) for name in THRESHOLDS})
        self.semester = semester
        items = Item.objects.filter(questionnaire__semester=semester)
        self.items = list(items.select_related("questionnaire"))
        for item in self.items:
            self.fields |= {f"{name}-{item.pk}": field for name, field in _fields(item).items()}

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"item": item, **{name: self[f"{name}-{item.pk}"] for name in OF_AN_ITEM}}
            for item in self.items
        ]

    def clean(self) -> dict[str, Any]:
        totals: dict[int, float] = defaultdict(float)
        for item in self.items:
            totals[item.questionnaire_id] += self.cleaned_data.get(f"weight-{item.pk}", 1)
        if not all(totals.values()):
            raise forms.ValidationError(_("每份问卷至少要有一道题的权重大于 0。"))
        return self.cleaned_data

    @transaction.atomic
    def save(self, user: User) -> None:
        """The draft follows when its run ends. A release keeps the settings that it had."""
        data = self.cleaned_data
        Semester.objects.filter(pk=self.semester.pk).update(**{n: data[n] for n in THRESHOLDS})
        for item in self.items:
            for name in OF_AN_ITEM:
                setattr(item, name, data[f"{name}-{item.pk}"])
        Item.objects.bulk_update(self.items, OF_AN_ITEM)
        changes = {name: data[name] for name in self.changed_data}
        audit(user, "change_settings", self.semester, **changes)
        start_run(self.semester, user)


def _fields(item: Item) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
        "weight": forms.FloatField(label=_("权重"), min_value=0, max_value=1000),
        "indicator": forms.ChoiceField(
            label=_("指标"), required=False, choices=[("", "—"), *INDICATOR_NAMES.items()]
        ),
        "reversed": forms.BooleanField(label=_("反向计分"), required=False),
    }
    for name, field in fields.items():
        field.initial = getattr(item, name)
        field.widget.attrs["aria-label"] = f"{field.label}: {item.text}"
    return fields


class ScheduleForm(forms.Form):
    at = forms.DateTimeField(
        label=_("发布时间"), widget=forms.DateTimeInput({"type": "datetime-local"})
    )

    def clean_at(self) -> datetime:
        at = self.cleaned_data["at"]
        if at <= timezone.now() or at.year > timezone.now().year + 1:
            raise forms.ValidationError(_("请填写从现在到明年年底之间的时间。"))
        return at
