"""The parts that any page may use."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from django import template
from django.core.paginator import Page
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from analysis import labels
from analysis.highlights import Located, Run, runs
from analysis.lists import with_commas
from analysis.views import menu
from ml.verdict import Span

register = template.Library()
register.filter(with_commas)

NAMES: dict[str, dict[str, Any]] = {
    "indicator": labels.INDICATOR_NAMES,
    "sentiment": labels.SENTIMENT_NAMES,
    "polarity": labels.POLARITY_NAMES,
    "emotion": labels.EMOTION_NAMES,
    "flag": labels.FLAG_NAMES,
    "status": labels.STATUS_NAMES,
}


@register.filter
def label(key: str | None, kind: str) -> str:
    return str(NAMES[kind].get(key or "", key or ""))


@register.simple_tag(takes_context=True)
def main_menu(context: template.RequestContext) -> list[menu.Entry]:
    return menu.main_menu(context.request, context["user"], context.get("section") or "")


@register.simple_tag(takes_context=True)
def personal_menu(context: template.RequestContext) -> list[menu.Entry]:
    return menu.personal_menu(context["user"])


@register.inclusion_tag("partials/pagination.html", takes_context=True)
def pagination(context: template.RequestContext, page: "Page[Any]") -> dict[str, Any]:
    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    return {"page": page, "numbers": numbers}


@register.simple_tag
def highlighted(
    text: str, opinions: Sequence[Located] = (), attended: Iterable[Span] = ()
) -> SafeString:
    parts = []
    for polarity, pieces in groupby(runs(text, opinions, attended), lambda run: run.polarity):
        inner = mark_safe("".join(map(_emphasised, pieces)))
        mark = '<mark class="{}" title="{}">{}</mark>'
        parts.append(
            format_html(mark, polarity, label(polarity, "polarity"), inner) if polarity else inner
        )
    return mark_safe("".join(parts))


def _emphasised(run: Run) -> SafeString:
    classes = " ".join(name for name in ("term", "attended") if getattr(run, name))
    return (
        format_html('<span class="{}">{}</span>', classes, run.text)
        if classes
        else escape(run.text)
    )
