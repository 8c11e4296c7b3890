"""The forms for correcting a comment and for noting a case's progress."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from analysis.labels import INDICATOR_NAMES, POLARITY_NAMES, SENTIMENT_NAMES
from analysis.review.decisions import locate
from analysis.review.wording import STATUS_NAMES
from ml.themes.catalogue import KIND_OF_POLARITY, THEMES

BLANK = ("", "—")


class CaseForm(forms.Form):
    status = forms.ChoiceField(label=_("状态"), choices=STATUS_NAMES.items())
    note = forms.CharField(
        label=_("记录"), required=False, max_length=4000, widget=forms.Textarea({"rows": 4})
    )


class SentimentForm(forms.Form):
    sentiment = forms.ChoiceField(
        label=_("整体情感"), choices=SENTIMENT_NAMES.items(), widget=forms.RadioSelect
    )


def _themes() -> list[tuple[Any, Any]]:
    language = get_language()
    return [BLANK] + [
        (
            name,
            [(key, theme.title(language)) for key, theme in THEMES.items() if theme.kind == kind],
        )
        for kind, name in (("strength", _("优点")), ("problem", _("问题")))
    ]


class OpinionForm(forms.Form):
    """People quote the words of an opinion, and its offsets are found from those."""

    clause = forms.CharField(label=_("原句"), max_length=10_000)
    term = forms.CharField(label=_("评价对象"), required=False, max_length=200)
    indicator = forms.ChoiceField(label=_("指标"), choices=[BLANK, *INDICATOR_NAMES.items()])
    polarity = forms.ChoiceField(label=_("倾向"), choices=[BLANK, *POLARITY_NAMES.items()])
    theme = forms.ChoiceField(label=_("主题"), required=False, choices=_themes)

    def __init__(self, *args: Any, text: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.text = text
        if (stored := self.initial.get("theme")) and stored not in THEMES:
            # From other models than today's; it must not stand in the way of a correction.
            self.fields["theme"].choices = [*_themes(), (stored, stored)]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        clause = self._span("clause", (0, len(self.text)))
        term = self._span("term", clause) if data["term"] else None
        theme = THEMES.get(data["theme"])
        if theme and theme.kind != KIND_OF_POLARITY.get(data["polarity"]):
            raise forms.ValidationError(_("主题与倾向不符：肯定对应优点，批评和建议对应问题。"))
        data["opinion"] = [data["indicator"], data["polarity"], clause, term, data["theme"]]
        return data

    def _span(self, field: str, within: Sequence[int]) -> list[int]:
        quotation, stored = self.cleaned_data[field], self.initial.get(f"{field}_span")
        if stored and "".join(quotation.split()) == "".join(self.initial[field].split()):
            found = [tuple(stored), *locate(self.text, quotation)]
        else:
            found = [*locate(self.text, quotation)]
        # The models' own term may lie outside its clause, so one inside is only preferred.
        inside = [span for span in found if within[0] <= span[0] and span[1] <= within[1]]
        if not found:
            raise forms.ValidationError(_("评语中没有“%(words)s”。") % {"words": quotation})
        return list((inside or found)[0])


def opinion_forms(text: str, opinions: list[Any], data: Any = None) -> Any:
    initial = [
        {
            "indicator": indicator,
            "polarity": polarity,
            "theme": theme,
            "clause": text[slice(*clause)],
            "clause_span": clause,
            "term": text[slice(*term)] if term else "",
            "term_span": term,
        }
        for indicator, polarity, clause, term, theme in opinions
    ]
    formset = forms.formset_factory(OpinionForm, extra=2, can_delete=True, can_delete_extra=False)
    return formset(data, initial=initial, form_kwargs={"text": text})


def opinions_from(formset: Any) -> list[Any]:
    rows = [form.cleaned_data for form in formset]
    return [row["opinion"] for row in rows if "opinion" in row and not row.get("DELETE")]
