"""The university's report. It names no teacher and quotes no student."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from analysis.access import Results
from analysis.insights.changes import rising
from analysis.insights.themes import points
from analysis.insights.university import facility_complaints, score_bands
from analysis.insights.wording import score_text
from analysis.reports import blocks, charts, sections
from analysis.reports.blocks import Block, Column
from analysis.reports.pdf import Report
from analysis.stats.rows import Group


def university_report(results: Results) -> Report | None:
    classes = results.classes(outline=True)
    if not classes:
        return None
    terms, departments = results.trend(), results.groups("department")
    figures = terms[-1][1]
    body = [
        sections.headline(figures, {term.name: before for term, before in terms[-2:-1]}),
        blocks.beside(sections.trend_or_sentiments({_("全校"): terms}), score_spread(classes)),
        *_compared(_("各学院"), _("学院"), departments),
        *_compared(_("各类课程"), _("课程类型"), results.groups("course_type")),
        *sections.indicators(_("全校"), figures, {}),
        sections.themes(points(figures), figures),
        *_rising(terms),
        *_facilities(departments),
        sections.notes(results),
    ]
    facts = [
        sections.term_text(results.semester),
        _("按教务处的草稿统计，含不对教师和院长显示的小班"),
    ]
    return sections.framed(results, _("评教报告"), _("全校"), facts, body)


def score_spread(classes: Sequence[Group]) -> Block:
    counts = {band.name: band.share.count for band in reversed(score_bands(classes))}
    return blocks.section(_("得分的分布"), _("各分数段的教学班数"), charts.bars(counts))


def _compared(title: str, heading: str, groups: Sequence[Group]) -> list[Block]:
    scale = charts.Scale.around(group.score for group in groups)
    columns = [
        Column(heading, 3, "left"),
        *(Column(name, 1.2) for name in (pgettext("several", "教学班"), _("答卷"), _("得分"))),
        *(Column("", 0.3), Column(charts.axis(scale), 2.4), Column("", 0.2)),
        *(Column(name, 3.5) for name in (_("参评率"), _("正面评语"))),
    ]
    rows = [
        [
            *(group.name, str(group.figures.classes), str(group.responses)),
            *(score_text(group.score), "", charts.dots(scale, [group.score]), ""),
            sections.share_cell(group.figures.response_rate),
            sections.share_cell(group.figures.sentiment("positive")),
        ]
        for group in sorted(groups, key=lambda group: -(group.score or 0))
    ]
    hint = _("按得分排列。课程和问卷各不相同，小的差别不说明高下。")
    return [blocks.section(title, hint, blocks.table(columns, rows))] if rows else []


def _rising(terms: sections.Trend) -> list[Block]:
    changes = rising(terms[-2][1], terms[-1][1]) if len(terms) > 1 else []
    columns = [Column(_("问题"), 2, "left"), *(Column(term.name) for term, _sum in terms[-2:])]
    rows = [[c.title, sections.share_cell(c.before), sections.share_cell(c.now)] for c in changes]
    return [blocks.section(_("明显增多的问题"), "", blocks.table(columns, rows))] if rows else []


def _facilities(departments: Sequence[Group]) -> list[Block]:
    columns = [
        *(
            Column(_("学院"), 3, "left"),
            Column(_("批评占评语"), 3),
            Column(_("建议占评语"), 3),
            Column("", 0.3),
        ),
        Column(_("主要问题（条）"), 7, "left"),
    ]
    rows = [
        [
            *(entry.department.name, *map(sections.share_cell, (entry.share, entry.wishes)), ""),
            " · ".join(f"{point.title} {point.share.count}" for point in entry.points),
        ]
        for entry in facility_complaints(departments)
    ]
    return [blocks.section(_("对教学条件的意见"), "", blocks.table(columns, rows))] if rows else []
