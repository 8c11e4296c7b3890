"""The preview's form. An empty field leaves the matter to be recognised."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from analysis.importing.choices import (
    EVERY_ITEM,
    Choices,
    format_points,
    parse_points,
    parse_scale,
    parse_weight,
)
from analysis.importing.labels import ROLE_NAMES, describe_item
from analysis.importing.preview import Preview
from analysis.importing.problems import Refused
from analysis.importing.roles import CHOOSABLE_ROLES
from analysis.importing.service import stated_semester
from analysis.labels import INDICATOR_NAMES

NO_INDICATOR = "none"


class ParsedField(forms.CharField):
    def __init__(self, parse: Callable[[str], Any], size: int, **options: Any) -> None:
        super().__init__(required=False, max_length=2000, **options)
        self.parse = parse
        self.widget.attrs["size"] = size

    def clean(self, value: Any) -> Any:
        try:
            return self.parse(text) if (text := super().clean(value)) else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


def _select(label: str, options: Any, initial: str, blank: str = "") -> forms.ChoiceField:
    choices = [("", blank or _("自动")), *options]
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=False)


class MappingForm(forms.Form):
    def __init__(self, preview: Preview, stated: Choices, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.preview, self.stated = preview, stated
        self.columns = {c["label"]: c for table in preview["tables"] for c in table["columns"]}
        self.prefixes = {label: f"c{n}" for n, label in enumerate([EVERY_ITEM, *self.columns])}
        self.fields["semester"] = ParsedField(
            stated_semester, 14, label=_("学期"), initial=stated.semester
        )
        self.fields["skip_faulty_rows"] = forms.BooleanField(
            label=_("跳过有错的行，只导入其余的行"), initial=stated.skip_faulty_rows, required=False
        )
        self.fields["skip_sheets"] = forms.MultipleChoiceField(
            choices=[(title, title) for title in preview["sheets"]],
            initial=stated.skip_sheets,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        for number, question in enumerate(preview["questions"]):
            if question["answer_in"]:
                options = [(candidate, candidate) for candidate in question["candidates"]]
                self.fields[f"q{number}"] = _select(question["subject"], options, "", _("请选择"))
        self._add_scale("c0", preview["every_item"])
        for label, column in self.columns.items():
            self._add_column(self.prefixes[label], column)

    def _add_column(self, prefix: str, column: dict[str, Any]) -> None:
        chosen = column["chosen"]
        roles = [(role, ROLE_NAMES[role]) for role in CHOOSABLE_ROLES]
        blank = "" if "role" in chosen else str(ROLE_NAMES[column["role"]])
        self.fields[f"{prefix}-role"] = _select(_("用途"), roles, chosen.get("role", ""), blank)
        self.fields[f"{prefix}-role"].widget.attrs["aria-label"] = column["label"]
        if column["role"] != "rating":
            return
        indicator = chosen["indicator"] or NO_INDICATOR if "indicator" in chosen else ""
        indicators = [*INDICATOR_NAMES.items(), (NO_INDICATOR, _("未归入指标"))]
        self.fields[f"{prefix}-indicator"] = _select(_("指标"), indicators, indicator)
        self._add_scale(prefix, chosen)
        weight = f"{chosen['weight']:g}" if "weight" in chosen else ""
        self.fields[f"{prefix}-weight"] = ParsedField(
            parse_weight, 4, label=_("权重"), initial=weight
        )
        self.fields[f"{prefix}-reversed"] = _select(
            _("方向"),
            [("False", _("正向计分")), ("True", _("反向计分"))],
            str(chosen.get("reversed", "")),
        )

    def _add_scale(self, prefix: str, chosen: dict[str, Any]) -> None:
        scale = "-".join(f"{end:g}" for end in chosen.get("scale", ()))
        points = format_points(chosen.get("points", {}))
        self.fields[f"{prefix}-scale"] = ParsedField(parse_scale, 6, label=_("分制"), initial=scale)
        self.fields[f"{prefix}-points"] = ParsedField(
            parse_points, 28, label=_("选项分值"), initial=points
        )

    def _fields_of(self, label: str) -> dict[str, forms.BoundField]:
        names = ("role", "indicator", "scale", "points", "weight", "reversed")
        fields = {name: f"{self.prefixes[label]}-{name}" for name in names}
        return {name: self[field] for name, field in fields.items() if field in self.fields}

    def every_item(self) -> list[forms.BoundField]:
        return list(self._fields_of(EVERY_ITEM).values())

    def questions(self) -> list[tuple[dict[str, Any], forms.BoundField | None]]:
        return [
            (question, self[f"q{number}"] if question["answer_in"] else None)
            for number, question in enumerate(self.preview["questions"])
        ]

    def tables(self) -> list[tuple[str, list[dict[str, Any]]]]:
        """A header that two tables share is set once, in the first."""
        tables, seen = [], set()
        for table in self.preview["tables"]:
            rows = []
            for column in table["columns"]:
                role, *settings = self._fields_of(column["label"]).values()
                is_first = column["label"] not in seen
                seen.add(column["label"])
                reading = describe_item(column) if "maximum" in column else column.get("sample")
                rows.append(
                    {
                        "label": column["label"],
                        "role": role if is_first else ROLE_NAMES[column["role"]],
                        "reading": reading or "",
                        "unsettled": column["role"] in ("unknown", "rating") and not reading,
                        "settings": settings if is_first else [],
                        "is_open": any(field.value() for field in settings),
                    }
                )
            tables.append((table["title"], rows))
        return tables

    def choices(self) -> Choices:
        data = self.cleaned_data
        # A question on a teacher leaves the page once it is answered.
        choices = Choices(
            semester=data["semester"] or "",
            numbers=dict(self.stated.numbers),
            names=dict(self.stated.names),
            skip_sheets=data["skip_sheets"],
            skip_faulty_rows=data["skip_faulty_rows"],
            use_remembered=False,
        )
        for question, field in self.questions():
            if field is not None and data[field.name]:
                getattr(choices, question["answer_in"])[question["subject"]] = data[field.name]
        for label in self.prefixes:
            fields = self._fields_of(label)
            choice: Any = {name: data[f.name] for name, f in fields.items() if data[f.name]}
            if "reversed" in choice:
                choice["reversed"] = choice["reversed"] == "True"
            if choice.get("indicator") == NO_INDICATOR:
                choice["indicator"] = ""
            if choice:
                choices.columns[label] = choice
        return choices
