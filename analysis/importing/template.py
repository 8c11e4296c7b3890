"""The workbook that an office without an export can fill in."""

from typing import IO

import xlsxwriter
from django.utils.translation import gettext as _

CLASS_HEADERS = ["学年学期", "开课学院", "课程代码", "课程名称", "教学班", "教师工号", "教师姓名"]
ITEM_HEADERS = [
    "教学态度：备课充分，认真负责（1-5分）",
    "教学内容：重点突出，联系实际（1-5分）",
    "教学方法：善于启发，注重互动（1-5分）",
    "教学技能：表达清晰，课件规范（1-5分）",
    "学习收获：提高了兴趣和能力（1-5分）",
]


def write_template(out: IO[bytes]) -> None:
    """It has no example rows, which would be imported if they were left in."""
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet("评教明细")
        # As text, staff numbers keep their zeros and comments are not taken for formulas.
        text = book.add_format({"num_format": "@"})
        bold = book.add_format({"bold": True, "text_wrap": True, "bg_color": "#E9F0F9"})
        first_item, comment = len(CLASS_HEADERS) + 1, len(CLASS_HEADERS) + 1 + len(ITEM_HEADERS)
        sheet.set_column(0, first_item - 2, 14, text)
        sheet.set_column(first_item - 1, comment - 1, 16)
        sheet.set_column(comment, comment, 60, text)
        sheet.write_row(0, 0, [*CLASS_HEADERS, "选课人数", *ITEM_HEADERS, "评语"], bold)
        sheet.freeze_panes(1, 0)
        notes = book.add_worksheet(_("填写说明"))
        notes.set_column(0, 0, 100)
        notes.write_column(
            0,
            0,
            [
                _("每份答卷填一行。学期写成 2025-2026-1 这样。"),
                _("评分题可以增删或改写；没有回答的题留空。"),
                _("几位教师合上一个班时，把工号和姓名按相同顺序用顿号隔开。"),
                _("不需要填写学生的学号或姓名。"),
            ],
        )
