"""A teacher's report: what to keep, and what to change."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from analysis.access import EVERYTHING, Results, Scope
from analysis.insights.changes import follow_problems
from analysis.insights.comparison import spread
from analysis.insights.themes import digest
from analysis.insights.wording import score_text
from analysis.lists import with_commas
from analysis.models import Teacher
from analysis.reports import blocks, charts, sections
from analysis.reports.blocks import Block, Column
from analysis.reports.pdf import Report
from analysis.stats.figures import Figures, ItemFigures
from analysis.stats.rows import ClassResult

RATING_TONES = ("negative", "mild-negative", "neutral", "mild-positive", "positive")
VERDICT_TONES = {"receded": "positive", "grew": "negative", "persists": "negative"}


def teacher_report(results: Results, teacher: Teacher, since: str = "") -> Report | None:
    """With `since`, each earlier semester from that one on gets a chapter too."""
    scope = Scope(teacher=teacher.pk)
    classes = results.classes(scope)
    if not classes:
        return None
    body = _semester(results, scope, classes)
    earlier = [r for r in results.earlier(scope) if r.semester.name >= since] if since else []
    period = sections.term_text(results.semester)
    if earlier:
        first = earlier[-1].semester
        period = _("%(first)s 至 %(last)s 学期") % {"first": first, "last": results.semester}
        terms = [term for term in results.trend(scope) if term[0].name >= since]
        overview = _overview(results, terms, classes)
        body = [*overview, sections.notes(results), _chapter(results), *body]
    else:
        body.append(sections.notes(results))
    for term in earlier:
        body += [_chapter(term), *_semester(term, scope, term.classes(scope))]
    number = teacher.number and _("工号 %(number)s") % {"number": teacher.number}
    facts = [period, number, *dict.fromkeys(result.department.name for result in classes)]
    return sections.framed(results, _("教师评教报告"), teacher.name, facts, body)


def _chapter(results: Results) -> Block:
    return blocks.chapter(sections.term_text(results.semester), sections.edition_text(results))


def _benchmark_trends(
    results: Results, classes: Sequence[ClassResult]
) -> dict[str, sections.Trend]:
    """Against the department in which most of their students were."""
    responses: Counter[int] = Counter()
    for result in classes:
        responses[int(result.department.key)] += result.responses
    scopes = {_("学院"): Scope(department=responses.most_common(1)[0][0]), _("全校"): EVERYTHING}
    return {name: results.trend(scope, benchmark=True) for name, scope in scopes.items()}


def _overview(
    results: Results, terms: sections.Trend, classes: Sequence[ClassResult]
) -> list[Block]:
    trends = _benchmark_trends(results, classes)
    columns = [
        Column(_("学期"), 1.8, "left"),
        *(Column(title) for title in (_("答卷"), _("本人"), *trends)),
        Column("", 0.3),
        Column(_("评语情感（条）"), 3.5, "left"),
        Column(_("正面评语"), 2),
    ]
    rows = [
        [
            semester.name,
            str(figures.responses),
            score_text(figures.score),
            *(score_text(sections.score_in(trend, semester)) for trend in trends.values()),
            *("", sections.sentiment_bar(figures)),
            sections.share_cell(figures.sentiment("positive")),
        ]
        for semester, figures in terms
    ]
    table = blocks.table(columns, rows)
    return [
        sections.trend({_("本人"): terms, **trends}),
        blocks.section(_("各学期一览"), "", sections.sentiment_legend(), table),
    ]


def _semester(results: Results, scope: Scope, classes: Sequence[ClassResult]) -> list[Block]:
    terms, trends = results.trend(scope), _benchmark_trends(results, classes)
    figures = terms[-1][1]
    benchmarks = {name: trend[-1][1] for name, trend in trends.items()}
    found = digest(results, scope, figures, most=4)
    return [
        sections.headline(figures, benchmarks),
        sections.themes(found, figures),
        *_earlier_problems(terms),
        blocks.beside(sections.trend_or_sentiments({_("本人"): terms, **trends}), _totals(figures)),
        *sections.indicators(_("本人"), figures, benchmarks),
        _classes(classes),
        *_items(figures.items),
        *sections.conditions(found),
    ]


def _earlier_problems(terms: sections.Trend) -> list[Block]:
    changes = follow_problems(terms[-2][1], terms[-1][1]) if len(terms) > 1 else []
    if not changes:
        return []
    columns = [
        Column(_("问题"), 3, "left"),
        *(Column(semester.name, 2) for semester, _figures in terms[-2:]),
        Column(_("变化"), 3),
    ]
    rows = [
        [
            change.title,
            *map(sections.share_cell, (change.before, change.now)),
            blocks.toned(change.words, VERDICT_TONES.get(change.verdict, "plain")),
        ]
        for change in changes
    ]
    return [blocks.section(_("上次的问题，现在怎样"), "", blocks.table(columns, rows))]


def _totals(figures: Figures) -> Block:
    chart = charts.bars({name: share.count for name, share in spread(figures)})
    return blocks.section(_("总分的分布"), _("各分数段的答卷数"), chart)


def _classes(classes: Sequence[ClassResult]) -> Block:
    columns = [
        Column(_("课程与教学班"), 3.6, "left"),
        Column(_("参评率"), 2.2),
        *(Column(title, 1.2) for title in (_("有效答卷"), _("全部平均"), _("去掉两端"), _("得分"))),
        Column(_("评语情感（条）"), 2.6, "left"),
    ]
    rows = [
        [
            blocks.noted(result.name, _class_note(result)),
            sections.share_cell(result.figures.response_rate),
            str(result.figures.rated),
            score_text(result.figures.mean_total),
            str(result.figures.dropped),
            blocks.toned(score_text(result.score), "positive"),
            sections.sentiment_bar(result.figures),
        ]
        for result in classes
    ]
    hint = _("去掉总分最高和最低的各 10%，其余答卷的平均分就是这个班的得分。")
    return blocks.section(
        _("各教学班"), hint, sections.sentiment_legend(), blocks.table(columns, rows)
    )


def _class_note(result: ClassResult) -> str:
    team = with_commas(teacher.name for teacher in result.teachers) * (len(result.teachers) > 1)
    return " · ".join(filter(None, [result.code, _("小班合并") if result.pooled else "", team]))


def _items(items: Sequence[ItemFigures]) -> list[Block]:
    columns = [Column(_("题目"), 5.5, "left"), Column(_("得分")), Column(_("答卷数"), 4, "left")]
    rows = [[entry.item.text, score_text(entry.score), _ratings(entry)] for entry in items]
    names = (_("最低"), _("较低"), _("居中"), _("较高"), _("最高"))
    legend = charts.legend(tones=dict(reversed(list(zip(RATING_TONES, names, strict=True)))))
    return [blocks.section(_("各题评分"), "", legend, blocks.table(columns, rows))] if rows else []


def _ratings(entry: ItemFigures) -> blocks.Cell:
    """Any scale is drawn in five shades, best first."""
    item = entry.item
    shades: Counter[int] = Counter()
    for value, count in entry.distribution.items():
        height = (value - item.minimum) / ((item.maximum - item.minimum) or 1)
        shades[round(4 * (1 - height if item.reversed else height))] += count
    return charts.stacked((RATING_TONES[shade], shades[shade]) for shade in range(4, -1, -1))
