"""Figures, links and charts on the results pages. Each needs `board` in the context."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from analysis.charts import library, plots
from analysis.charts.plots import Chart
from analysis.insights import comparison, wording
from analysis.stats.figures import Figures
from analysis.stats.rows import Group
from analysis.stats.shares import Share
from analysis.views import rows

register = template.Library()
register.filter("percent", wording.percent)
register.filter("interval", wording.interval_text)
register.filter("share_text", wording.share_text)
register.filter("theme_title", wording.theme_title)
register.filter("score", wording.score_text)
register.filter("item_shares", comparison.item_shares)
register.filter("team", rows.team_of)
register.simple_tag(plots.bars, name="bars")

TONES = {
    **dict.fromkeys(("receded", "improved", "partly"), "positive"),
    **dict.fromkeys(("persists", "unchanged"), "warning"),
    **dict.fromkeys(("grew", "listed"), "negative"),
}


@register.filter
def tone(verdict: str) -> str:
    return TONES.get(verdict, "neutral")


@register.filter
def level_name(level: str) -> str:
    names = {
        "department": _("学院"),
        "teacher": _("教师"),
        "course": _("课程"),
        "class": _("教学班"),
    }
    return names[level]


@register.filter
def change(now: float | None, before: float | None) -> str:
    if now is None or before is None:
        return "—"
    return f"{round(now, 2) - round(before, 2):+.2f}".replace("-", "−")


@register.simple_tag(takes_context=True)
def link(context: template.Context, page: str, *args: Any, **query: Any) -> str:
    return context["board"].url(page, *args, **query)


@register.simple_tag(takes_context=True)
def within(
    context: template.Context,
    page: str,
    *args: Any,
    also: Mapping[str, Any] | None = None,
    **query: Any,
) -> str:
    return context["board"].within(page, *args, **{**(also or {}), **query})


@register.simple_tag(takes_context=True)
def row_of(context: template.Context, level: str, group: Group) -> rows.Row:
    return rows.row_of(context["board"], level, group)


@register.simple_tag
def share(figure: Share, url: str = "") -> SafeString | str:
    """A share never appears without its n and its interval."""
    if not figure.n:
        return "—"
    value = wording.percent(figure.value)
    return format_html(
        '{}<small class="basis" title="{}">{}/{} · {}</small>',
        format_html('<a href="{}">{}</a>', url, value) if url else value,
        wording.share_text(figure),
        figure.count,
        figure.n,
        wording.interval_text(figure),
    )


@register.simple_tag(takes_context=True)
def comment_share(
    context: template.Context, figure: Share, also: Mapping[str, Any] | None = None, **query: Any
) -> SafeString | str:
    """A share of comments, which leads to them."""
    return share(figure, within(context, "comments", also=also, **query) if figure.count else "")


@register.simple_tag(takes_context=True)
def figure_cells(
    context: template.Context, figures: Figures, also: Mapping[str, Any] | None = None, **query: Any
) -> SafeString:
    """The cells under parts/figure_heads.html."""
    cells = [
        wording.score_text(figures.score),
        figures.responses,
        share(figures.response_rate),
        *(
            comment_share(context, figures.sentiment(name), also, sentiment=name, **query)
            for name in ("positive", "negative")
        ),
    ]
    return format_html_join("", '<td class="num">{}</td>', ((cell,) for cell in cells))


@register.simple_tag
def bar(shares: Mapping[str, Share]) -> SafeString:
    order = ("positive", "mixed", "suggestion", "neutral", "negative")
    parts = [(name, shares[name].count) for name in order if name in shares and shares[name].count]
    pieces = format_html_join("", '<i class="{}" style="flex:{}"></i>', parts)
    return format_html('<span class="bar" aria-hidden="true">{}</span>', pieces)


@register.simple_tag
def chart(figure: Chart, description: str) -> SafeString:
    return format_html(
        '<figure class="chart" style="height:{}px">'
        '{}<div role="img" aria-label="{}"></div></figure>',
        figure["layout"].get("height", 260),
        json_script(figure),
        description,
    )


@register.simple_tag
def plotly_url() -> str:
    return f"{reverse('plotly')}?v={library.version()}"


@register.simple_tag(takes_context=True)
def sortable(
    context: template.RequestContext, key: str, title: str, first: str = "-"
) -> SafeString:
    """A column's heading, which sorts by it and then reverses."""
    query = context.request.GET.copy()
    now = query.get("sort", "")
    state = {key: "ascending", f"-{key}": "descending"}.get(now, "none")
    query["sort"] = {"ascending": f"-{key}", "descending": key}.get(state, first + key)
    query.pop("page", None)
    cell = '<th scope="col" class="{}" aria-sort="{}"><a href="?{}" title="{}">{}</a></th>'
    return format_html(cell, "num" if first else "", state, query.urlencode(), _("排序"), title)
