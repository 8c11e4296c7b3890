"""The parts that the teacher's, the department's and the university's reports share."""

import re
from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analysis.access import Results
from analysis.insights.comparison import indicator_rows
from analysis.insights.themes import Digest, Point
from analysis.insights.wording import interval_text, percent, score_text
from analysis.labels import POLARITY_NAMES, SENTIMENT_NAMES
from analysis.models import Semester
from analysis.reports import blocks, charts
from analysis.reports.blocks import Block, Cell, Column, Stat
from analysis.reports.pdf import Report
from analysis.stats.figures import Figures
from analysis.stats.shares import Share

Trend = Sequence[tuple[Semester, Figures]]
# From praise to criticism, as they lie in a bar.
SENTIMENTS = ("positive", "mixed", "neutral", "negative")
POLARITIES = ("positive", "neutral", "suggestion", "negative")
CHARTED_SEMESTERS = 7
# The font has none.
EMOJI = re.compile(
    r"((?![★☆])[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\u200d\ufe0f]*)+"
)


def framed(
    results: Results, title: str, subject: str, facts: Sequence[str], body: list[Block]
) -> Report:
    warning = _("这是预览，其中的结果尚未发布。") if results.viewer.preview else ""
    made = _("生成于 %(date)s") % {"date": timezone.localdate().isoformat()}
    footer = " · ".join([title, subject, edition_text(results), made])
    language = (get_language() or "zh")[:2]
    return Report(title, subject, " · ".join(filter(None, facts)), warning, footer, language, body)


def term_text(semester: Semester) -> str:
    return _("%(semester)s 学期") % {"semester": semester}


def edition_text(results: Results) -> str:
    edition = results.edition
    if not edition.number:
        return _("%(semester)s 学期草稿") % {"semester": results.semester}
    parts = {"semester": results.semester, "number": edition.number}
    return _("%(semester)s 学期第 %(number)d 版") % parts


def share_note(share: Share) -> str:
    return f"{share.count}/{share.n} · {interval_text(share)}" if share.n else ""


def share_cell(share: Share) -> Cell:
    return blocks.noted(percent(share.value), share_note(share))


def sentiment_bar(figures: Figures) -> Cell:
    return charts.stacked((name, figures.sentiment(name).count) for name in SENTIMENTS)


def sentiment_legend(series: Sequence[str] = ()) -> Block:
    return charts.legend(series, {name: SENTIMENT_NAMES[name] for name in SENTIMENTS})


def headline(figures: Figures, benchmarks: dict[str, Figures]) -> Block:
    against = " · ".join(f"{name} {score_text(b.score)}" for name, b in benchmarks.items())
    classes = _("%(count)d 个教学班") % {"count": figures.classes}
    rate, positive = figures.response_rate, figures.sentiment("positive")
    return blocks.stats(
        Stat(_("评教得分"), score_text(figures.score), against or _("满分 100")),
        Stat(_("答卷"), str(figures.responses), classes),
        Stat(_("参评率"), percent(rate.value), share_note(rate) or _("没有选课人数")),
        Stat(_("正面评语"), percent(positive.value), share_note(positive) or _("没有可统计的评语")),
    )


def _quotes(point: Point) -> list[str]:
    return [EMOJI.sub(lambda _found: _("[表情]"), quote) for quote in point.quotes]


def _points(title: str, tone: str, points: Sequence[Point]) -> Block:
    listed = [
        {
            "title": point.title,
            "count": _("%(count)d 条") % {"count": point.share.count},
            "share": f"{percent(point.share.value)} · {share_note(point.share)}",
            "quotes": _quotes(point),
        }
        for point in points
    ]
    empty = _("评语里没有提到。")
    return {"kind": "points", "title": title, "tone": tone, "points": listed, "empty": empty}


def themes(found: Digest, figures: Figures) -> Block:
    counts = _(
        "共 %(comments)d 条评语，%(counted)d 条计入比例。未计入的：无实质内容 %(noise)d 条，"
        "重复套话 %(boilerplate)d 条，暂缓显示 %(held)d 条。"
    )
    return blocks.section(
        _("学生怎么说"),
        counts % {"comments": figures.comments, "counted": figures.counted, **figures.left_out},
        blocks.beside(
            _points(_("值得保持"), "positive", found.strengths),
            _points(_("可以改进"), "negative", found.problems),
            _points(_("学生建议"), "suggestion", found.suggestions),
        ),
    )


def conditions(found: Digest) -> list[Block]:
    rows = [
        [point.title, share_cell(point.share), " ".join(f"“{quote}”" for quote in _quotes(point))]
        for point in found.conditions
    ]
    columns = [
        Column(_("主题"), 2, "left"),
        Column(_("占评语"), 2),
        Column(_("学生原话"), 6, "left"),
    ]
    hint = _("教室、设备和排课不由教师决定，因此单独列出。")
    return [blocks.section(_("教学条件"), hint, blocks.table(columns, rows))] if rows else []


def indicators(own: str, figures: Figures, benchmarks: dict[str, Figures]) -> list[Block]:
    found = indicator_rows(figures, list(benchmarks.values()))
    scores = [[i.score for i in (row.own, *row.benchmarks)] for row in found]
    # A benchmark may have asked what this reader's questionnaire did not.
    scores = [some if some[0] is not None else [None] * len(some) for some in scores]
    scale = charts.Scale.around(score for some in scores for score in some)
    most = max((sum(s.count for s in row.own.polarities.values()) for row in found), default=0)
    columns = [
        Column(_("指标"), 2.1, "left"),
        *(Column(name, 1.05) for name in (own, *benchmarks)),
        Column("", 0.3),
        Column(charts.axis(scale), 2.6),
        Column("", 0.3),
        Column(_("评语中的意见（条）"), 3, "left"),
        Column(_("肯定"), 1),
        Column("", 2.7, "left"),
    ]
    rows = [
        [
            row.name,
            *map(score_text, some),
            *("", charts.dots(scale, some) if some[0] is not None else "", ""),
            charts.stacked(((p, row.own.polarities[p].count) for p in POLARITIES), most),
            percent(row.own.polarities["positive"].value),
            blocks.quiet(share_note(row.own.polarities["positive"])),
        ]
        for row, some in zip(found, scores, strict=True)
    ]
    legend = charts.legend([own, *benchmarks], {name: POLARITY_NAMES[name] for name in POLARITIES})
    hint = _("左边是问卷评分，满分 100；右边是评语对同一指标的看法。")
    return (
        [blocks.section(_("各项指标"), hint, legend, blocks.table(columns, rows))] if rows else []
    )


def score_in(terms: Trend, semester: Semester) -> float | None:
    return next((figures.score for term, figures in terms if term == semester), None)


def trend(series: Mapping[str, Trend]) -> Block:
    """The first series is the reader's own, and sets the semesters."""
    semesters = [semester for semester, _figures in next(iter(series.values()))]
    semesters = semesters[-CHARTED_SEMESTERS:]
    scores = [[score_in(terms, semester) for semester in semesters] for terms in series.values()]
    # 2025-2026-1 becomes 25-26-1.
    labels = [f"{semester.name[2:5]}{semester.name[7:]}" for semester in semesters]
    chart = charts.lines(labels, scores)
    return blocks.section(_("历学期得分"), "", charts.legend(list(series)), chart)


def trend_or_sentiments(series: Mapping[str, Trend]) -> Block:
    """A first semester has no trend."""
    terms = next(iter(series.values()))
    if len(terms) > 1:
        return trend(series)
    counts = {str(SENTIMENT_NAMES[name]): terms[0][1].sentiment(name).count for name in SENTIMENTS}
    return blocks.section(_("评语的情感"), _("计入比例的评语数"), charts.bars(counts))


def notes(results: Results) -> Block:
    lines = [
        _(
            "各题折成百分制后加权平均，是一份答卷的总分。"
            "每班去掉最高和最低的各一成（向下取整）再平均，是这个班的得分。"
        ),
        _("几个班合计时，得分按答卷数加权。评语不影响得分。"),
        _(
            "比例旁的“3/20 · 5–36%”表示 20 条中有 3 条，95% 区间是 5% 到 36%。"
            "区间越宽，越不宜下结论。"
        ),
        _("意思相同的说法归为一个主题。情感和主题由模型判读，可能有误，请以评语原文为准。"),
    ]
    if not results.viewer.office:
        small = _(
            "为保护学生，不足 %(count)d 份答卷的班级合并显示；合并后仍不足的，不计入任何数字。"
        )
        lines.append(small % {"count": results.edition.min_responses})
    return blocks.section(_("说明"), "", *(blocks.words(line, quiet=True) for line in lines))
