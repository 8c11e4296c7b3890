"""The answers of analysis.insights as tables to export."""

from typing import Any

from analysis.access import Results, Scope
from analysis.insights.attention import attention
from analysis.insights.ranks import rank_teachers
from analysis.insights.themes import commonest, theme_share
from analysis.insights.university import facility_complaints, score_bands
from analysis.insights.wording import theme_title
from analysis.reports.cells import CLASS_COLUMNS, SHARE_COLUMNS, class_cells, rounded, share_cells
from analysis.reports.tables import Table
from ml.themes.catalogue import KINDS, THEMES


def by_theme(results: Results, scope: Scope) -> Table:
    totals = (
        [figures for _semester, figures in results.trend(scope)] if results.total(scope) else []
    )

    def cells(key: str) -> list[Any]:
        before = theme_share(totals[-2], key) if len(totals) > 1 else None
        named = [theme_title(key), THEMES[key].kind, THEMES[key].indicator]
        earlier = [before.count, before.n] if before else [None, None]
        return [*named, *share_cells(theme_share(totals[-1], key)), *earlier]

    rows = [cells(key) for kind in KINDS if totals for key in commonest(totals[-1], kind)]
    columns = ("theme", "kind", "indicator", *SHARE_COLUMNS, "earlier_count", "earlier_n")
    return Table("theme", columns, rows)


def by_band(results: Results, scope: Scope) -> Table:
    bands = score_bands(results.classes(scope, outline=True))
    return Table("band", ("band", *SHARE_COLUMNS), ([b.name, *share_cells(b.share)] for b in bands))


def by_facility(results: Results, scope: Scope) -> Table:
    rows = (
        [
            entry.department.name,
            *share_cells(entry.share),
            entry.wishes.count,
            "; ".join(f"{point.title} {point.share.count}" for point in entry.points),
        ]
        for entry in facility_complaints(results.groups("department", scope))
    )
    return Table("facility", ("department", *SHARE_COLUMNS, "suggestion", "theme"), rows)


def by_attention(results: Results, scope: Scope) -> Table:
    rows = (
        [*class_cells(c.result), c.result.responses, rounded(c.result.score), reason.words]
        for c in attention(results, scope).listed
        for reason in c.reasons
    )
    return Table("attention", (*CLASS_COLUMNS, "responses", "score", "reason"), rows)


def by_follow_up(results: Results, scope: Scope) -> Table:
    rows = (
        [*class_cells(outcome.concern.result), outcome.label, outcome.words]
        for outcome in attention(results, scope).followed
    )
    return Table("follow_up", (*CLASS_COLUMNS, "outcome", "change"), rows)


def by_rank(results: Results, scope: Scope) -> Table:
    rows = (
        [
            *(r.group.code, r.group.name, r.questionnaire.name, r.group.responses),
            *map(rounded, (r.group.score, r.adjusted, *(r.interval or (None, None)))),
            *(r.rank, r.of),
        ]
        for r in rank_teachers(results, scope)
    )
    scores = ("score", "adjusted", "low", "high", "rank", "of")
    return Table("rank", ("teacher_id", "teacher", "questionnaire", "responses", *scores), rows)
