"""A department's report: where help is needed, and why."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from analysis.access import Results, Scope
from analysis.insights import comparison, ranks
from analysis.insights.attention import Concern, Outcome, attention
from analysis.insights.themes import digest
from analysis.insights.wording import score_text
from analysis.labels import INDICATOR_NAMES
from analysis.lists import with_commas
from analysis.models import Department
from analysis.reports import blocks, charts, sections
from analysis.reports.blocks import Block, Cell, Column
from analysis.reports.pdf import Report
from analysis.reports.university import score_spread
from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult

OUTCOME_TONES = {"improved": "positive", "listed": "negative"}
COMPARED_COURSES = 5


def department_report(results: Results, department: Department) -> Report | None:
    scope = Scope(department=department.pk)
    classes = results.classes(scope, outline=True)
    if not classes:
        return None
    trends = {_("本院"): results.trend(scope), _("全校"): results.trend(benchmark=True)}
    figures, benchmarks = trends[_("本院")][-1][1], {_("全校"): trends[_("全校")][-1][1]}
    listed, followed = attention(results, scope, classes)
    found = digest(results, scope, figures, most=4)
    ranked = ranks.teacher_ranks(classes, results.edition.min_ranked)
    body = [
        sections.headline(figures, benchmarks),
        _listed(listed),
        *_followed(followed),
        *_standouts(ranks.standouts(ranked, listed)),
        sections.themes(found, figures),
        *sections.indicators(_("本院"), figures, benchmarks),
        blocks.beside(sections.trend_or_sentiments(trends), score_spread(classes)),
        *_courses(comparison.sections(classes, results.edition.min_ranked)),
        *sections.conditions(found),
        _teachers(results, scope, figures),
        sections.notes(results),
    ]
    facts = [sections.term_text(results.semester)]
    return sections.framed(results, _("学院评教报告"), department.name, facts, body)


def _who(result: ClassResult) -> Cell:
    names = with_commas(teacher.name for teacher in result.teachers)
    return blocks.noted(names, f"{result.name} · {result.code}")


def _listed(concerns: Sequence[Concern]) -> Block:
    columns = [
        Column(_("教师与教学班"), 3.2, "left"),
        *(Column(_("答卷")), Column(_("得分")), Column("", 0.2)),
        Column(_("原因"), 8, "left"),
    ]
    rows = [
        [
            _who(concern.result),
            *(str(concern.result.responses), score_text(concern.result.score), ""),
            blocks.labelled((reason.label, reason.words) for reason in concern.reasons),
        ]
        for concern in concerns
    ]
    return blocks.section(
        _("需要关注的教学班"),
        _("只列出明显、且难以用偶然解释的情况。名单用来了解情况、提供帮助，不是结论。"),
        blocks.table(columns, rows) if rows else blocks.words(_("本学期没有这样的教学班。")),
    )


def _followed(outcomes: Sequence[Outcome]) -> list[Block]:
    columns = [
        Column(_("教师与教学班"), 3.5, "left"),
        Column(_("现状"), 2.2, "left"),
        Column(_("变化"), 7, "left"),
    ]
    rows = [
        [
            _who(o.concern.result),
            blocks.toned(o.label, OUTCOME_TONES.get(o.verdict, "plain")),
            o.words,
        ]
        for o in outcomes
    ]
    return [blocks.section(_("上学期名单的后续"), "", blocks.table(columns, rows))] if rows else []


def _standouts(best: Sequence[ranks.Ranked]) -> list[Block]:
    scale = charts.Scale.around(end for entry in best for end in entry.interval or ())
    columns = [
        Column(_("教师"), 2.5, "left"),
        *(Column(title, 1.2) for title in (_("名次"), _("答卷"), _("得分"), _("排名分"))),
        *(Column("", 0.4), Column(charts.axis(scale), 3), Column("", 0.3)),
        Column(_("正面评语"), 2.2),
    ]
    rows = [
        [
            blocks.noted(entry.group.name, entry.group.code),
            *(f"{entry.rank}/{entry.of}", str(entry.group.responses)),
            *map(score_text, (entry.group.score, entry.adjusted)),
            *("", charts.dots(scale, [entry.adjusted], entry.interval), ""),
            sections.share_cell(entry.group.figures.sentiment("positive")),
        ]
        for entry in best
    ]
    hint = _("在本院使用同一问卷的教师中比较。答卷越少，排名分越靠近平均分；横线是它的 95% 区间。")
    return [blocks.section(_("表现突出的教师"), hint, blocks.table(columns, rows))] if rows else []


def _courses(courses: Sequence[comparison.Sections]) -> list[Block]:
    """A course of many classes shows its two ends."""
    shown = [
        course.classes if len(course.classes) <= 6 else course.classes[:3] + course.classes[-3:]
        for course in courses[:COMPARED_COURSES]
    ]
    scale = charts.Scale.around(result.score for some in shown for result in some)
    columns = [
        *(Column(_("课程"), 2.6, "left"), Column(_("教师"), 2.4, "left")),
        *(Column(_("答卷")), Column(_("得分"))),
        *(Column("", 0.4), Column(charts.axis(scale), 3), Column("", 0.4)),
        Column(_("评语情感（条）"), 2.6, "left"),
    ]
    rows = [
        [
            "" if at else result.name,
            blocks.noted(with_commas(teacher.name for teacher in result.teachers), result.code),
            *(str(result.responses), score_text(result.score)),
            *("", charts.dots(scale, [result.score]), ""),
            sections.sentiment_bar(result.figures),
        ]
        for some in shown
        for at, result in enumerate(some)
    ]
    hint = _("列出班级间差距最大的几门课；班级多的课程，只列最高和最低的各三个。")
    parts = sections.sentiment_legend(), blocks.table(columns, rows)
    return [blocks.section(_("同一门课的不同教学班"), hint, *parts)] if rows else []


def _teachers(results: Results, scope: Scope, whole: Figures) -> Block:
    least = results.edition.min_ranked
    teachers = results.groups("teacher", scope)
    names, heated = comparison.heat_map(teachers, whole, by_comments=False, min_ranked=least)
    columns = [
        *(Column(_("教师"), 1.6, "left"), Column(_("工号"), 1.5, "left")),
        *(Column(_("答卷"), 0.9), Column(_("得分"))),
        *(Column(str(INDICATOR_NAMES[name]), 1.25, "center") for name in names),
        Column(_("评语情感（条）"), 2.4, "left"),
    ]
    rows = [
        [
            *(teacher.name, teacher.code, str(teacher.responses), score_text(teacher.score)),
            *(blocks.heat(score_text(cell.figures.score), cell.heat / 3) for cell in cells),
            sections.sentiment_bar(teacher.figures),
        ]
        for teacher, cells in heated
    ]
    hint = _("按工号排列。指标得分高于本院为蓝色，低于为橙色；不足 %(count)d 份答卷的不着色。")
    parts = sections.sentiment_legend(), blocks.table(columns, rows)
    return blocks.section(_("教师与各项指标"), hint % {"count": least}, *parts)
