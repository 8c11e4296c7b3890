"""An exported table in the reader's language. The command line keeps the keys, for scripts."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from analysis import labels
from analysis.insights.wording import theme_title
from analysis.reports.tables import Table

TITLES = {
    "class": gettext_lazy("各教学班"),
    "teacher": gettext_lazy("各教师"),
    "course": gettext_lazy("各课程"),
    "department": gettext_lazy("各学院"),
    "course_type": gettext_lazy("各类课程"),
    "indicator": gettext_lazy("各项指标"),
    "item": gettext_lazy("各题评分"),
    "trend": gettext_lazy("历学期得分"),
    "comment": pgettext_lazy("several", "评语"),
    "theme": pgettext_lazy("several", "主题"),
    "band": gettext_lazy("得分的分布"),
    "facility": gettext_lazy("对教学条件的意见"),
    "attention": gettext_lazy("需要关注的教学班"),
    "follow_up": gettext_lazy("上学期名单的后续"),
    "rank": gettext_lazy("教师排名"),
}
HEADINGS = {
    "adjusted": gettext_lazy("排名分"),
    "band": gettext_lazy("分数段"),
    "change": gettext_lazy("变化"),
    "class_id": gettext_lazy("教学班"),
    "classes": gettext_lazy("教学班数"),
    "comments": gettext_lazy("评语数"),
    "corrected": gettext_lazy("经人工更正"),
    "count": gettext_lazy("数量"),
    "course": gettext_lazy("课程"),
    "course_id": gettext_lazy("课程代码"),
    "course_type": gettext_lazy("课程类型"),
    "department": gettext_lazy("学院"),
    "earlier_count": gettext_lazy("上学期数量"),
    "earlier_n": gettext_lazy("上学期总数"),
    "emotion": gettext_lazy("情绪"),
    "enrolled": gettext_lazy("选课人数"),
    "high": gettext_lazy("区间上限"),
    "indicator": gettext_lazy("指标"),
    "item": gettext_lazy("题目"),
    "kind": gettext_lazy("类别"),
    "low": gettext_lazy("区间下限"),
    "mentions": gettext_lazy("提及的评语数"),
    "n": gettext_lazy("总数"),
    "of": gettext_lazy("参加排名的人数"),
    "opinions": gettext_lazy("意见"),
    "outcome": gettext_lazy("现状"),
    "percent": gettext_lazy("百分比"),
    "questionnaire": gettext_lazy("问卷"),
    "rank": gettext_lazy("名次"),
    "reason": gettext_lazy("原因"),
    "responses": gettext_lazy("答卷数"),
    "score": gettext_lazy("得分"),
    "semester": gettext_lazy("学期"),
    "sentiment": gettext_lazy("情感"),
    "status": gettext_lazy("状态"),
    "suggestion": gettext_lazy("建议"),
    "teacher": gettext_lazy("教师"),
    "teacher_id": gettext_lazy("工号"),
    "text": gettext_lazy("评语"),
    "theme": gettext_lazy("主题"),
    **labels.SENTIMENT_NAMES,
    **labels.STATUS_NAMES,
    **{f"{key}_score": name for key, name in labels.INDICATOR_NAMES.items()},
}
VALUES: dict[str, Mapping[Any, Any]] = {
    "corrected": {True: gettext_lazy("是"), False: ""},
    "emotion": labels.EMOTION_NAMES,
    "indicator": labels.INDICATOR_NAMES,
    "kind": {"strength": gettext_lazy("优点"), "problem": gettext_lazy("问题")},
    "polarity": labels.POLARITY_NAMES,
    "sentiment": labels.SENTIMENT_NAMES,
    "status": labels.STATUS_NAMES,
}
FOR_SCRIPTS = ("hold", "model")


def in_words(table: Table) -> Table:
    headings = HEADINGS | (labels.POLARITY_NAMES if table.name == "indicator" else {})
    names = {column: {k: str(v) for k, v in named.items()} for column, named in VALUES.items()}
    kept = [(at, column) for at, column in enumerate(table.columns) if column not in FOR_SCRIPTS]

    def opinion(found: dict[str, Any]) -> str:
        parts = [names["indicator"][found["indicator"]], names["polarity"][found["polarity"]]]
        return "/".join(filter(None, [*parts, theme_title(found["theme"], found["polarity"])]))

    def cell(column: str, value: Any) -> Any:
        if column == "opinions":
            return "; ".join(dict.fromkeys(map(opinion, value)))
        return names[column].get(value, value) if column in names else value

    def worded(row: Sequence[Any]) -> list[Any]:
        return [cell(column, row[at]) for at, column in kept]

    # The item table's other columns are ratings.
    columns = [str(headings.get(c) or _("%(rating)s 分") % {"rating": c}) for _at, c in kept]
    return Table(str(TITLES[table.name]), columns, map(worded, table.rows))
