from typing import Any

from django.utils.translation import gettext_lazy as _

from analysis.labels import INDICATOR_NAMES

ROLE_NAMES = {
    "rating": _("评分题"),
    "comment": _("评语"),
    "ignore": _("忽略"),
    "semester": _("学期"),
    "year": _("学年"),
    "department": _("开课学院"),
    "course_code": _("课程代码"),
    "course": _("课程名称"),
    "course_type": _("课程类型"),
    "class": _("教学班"),
    "section": _("课序号"),
    "teacher_id": _("教师工号"),
    "teacher": _("教师姓名"),
    "enrolled": _("选课人数"),
    "student_id": _("学号（不保存）"),
    "student_name": _("学生姓名（不保存）"),
    "respondent": _("答卷编号（不保存）"),
    "private": _("学生的其他信息（不保存）"),
    "item_name": _("题目（每题一行）"),
    "item_value": _("得分（每题一行）"),
    "item_group": _("指标（每题一行）"),
    "item_weight": _("权重（每题一行）"),
    "item_maximum": _("满分（每题一行）"),
    "unknown": _("待定"),
}


def describe_item(column: dict[str, Any]) -> str:
    """From a rating column of a preview."""
    parts = [
        _("%(minimum)g–%(maximum)g 分") % column,
        column["reversed"] and _("反向计分"),
        column["weight"] != 1 and _("权重 %(weight)g") % column,
        INDICATOR_NAMES.get(column["indicator"], _("未归入指标")),
        column["points"].replace(",", ", "),
    ]
    return " · ".join(str(part) for part in parts if part)
