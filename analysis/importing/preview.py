"""Describes an import for people. It is stored and shown, so it holds nothing of a student's."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from analysis.importing.choices import EVERY_ITEM, choice_for, format_points
from analysis.importing.classes import ClassDraft
from analysis.importing.headers import recognise
from analysis.importing.overlap import Overlap, obstacle_to_appending
from analysis.importing.parts import Part
from analysis.importing.problems import Report, located
from analysis.importing.roles import CHOOSABLE_ROLES, CLASS_ROLES, ITEM_ROW_ROLES

Preview = dict[str, Any]
LISTED = 50


def describe(
    report: Report, parts: list[Part], classes: list[ClassDraft], overlaps: list[Overlap]
) -> Preview:
    used = sum(part.table.count(rows) for draft in classes for part, rows in draft.pieces)
    differing = sorted(overlaps, key=lambda overlap: overlap.unchanged)
    for_all = [part.chosen.get(EVERY_ITEM, {}) for part in parts]
    every = for_all[0] if for_all and for_all.count(for_all[0]) == len(for_all) else {}
    return {
        "every_item": every,
        "sheets": report.sheets,
        "rows_read": report.rows_read,
        "rows_used": used,
        "rows_refused": report.rows_refused,
        "rows_skipped": max(0, report.rows_read - used - report.rows_refused),
        "responses": sum(draft.size for draft in classes),
        "classes": len(classes),
        "teachers": len({teacher.key for draft in classes for teacher in draft.teachers}),
        "semesters": sorted({draft.semester for draft in classes}),
        "tables": [
            {"title": part.table.title, "columns": _columns(part, bool(every))} for part in parts
        ],
        "faults": [asdict(fault) for fault in report.faults.values()],
        "questions": [asdict(question) for question in report.questions[: LISTED * 4]],
        "notes": report.notes[:LISTED],
        "unchanged": 0 < len(classes) == sum(overlap.unchanged for overlap in overlaps),
        "overlap": {
            "obstacle": obstacle_to_appending(overlaps),
            "classes": len(overlaps),
            "stored": sum(overlap.stored_count for overlap in overlaps),
            "incoming": sum(overlap.draft.size for overlap in overlaps),
            "shared": sum(overlap.shared_count for overlap in overlaps),
            "listed": [
                {
                    "title": overlap.draft.title,
                    "stored": overlap.stored_count,
                    "incoming": overlap.draft.size,
                    "shared": overlap.shared_count,
                }
                for overlap in differing[:LISTED]
            ],
        },
    }


def _columns(part: Part, is_shared: bool) -> list[dict[str, Any]]:
    roles = {c: r for c, r in part.header_roles.items() if r in ITEM_ROW_ROLES} | part.roles
    columns = []
    for label, role in roles.items():
        if role in ("", "prose", "numbers"):
            role = "unknown"
        elif role not in CHOOSABLE_ROLES:
            role = "ignore"
        column: dict[str, Any] = {
            "label": label,
            "role": role,
            "chosen": part.chosen.get(label, {}),
        }
        if role == "rating" and not is_shared:
            column["chosen"] = choice_for(part.chosen, label)
        # A column that has its role only on someone's word might yet be a student's.
        if role in CLASS_ROLES and recognise(label)[0] == role:
            column["sample"] = next(iter(part.table.columns[label].counts(1)), "")[:40]
        if label in part.items:
            column |= asdict(part.items[label]) | {
                "points": format_points(part.scales[label].points)
            }
        columns.append(column)
    return columns


def problems_of(preview: Preview) -> list[str]:
    """As lines for the command line, the API and mail, each with the option that answers it."""
    lines = []
    for fault in preview["faults"]:
        more = _("（这样的错误共 %(count)d 处）") % fault if fault["count"] > 1 else ""
        lines.append(fault["text"] + more)
        if fault["option"]:
            lines.append("  " + _("如果文件没有错，请加上：%(option)s") % fault)
    if preview["faults"]:
        lines.append(_("请改正文件，或加上 --skip-faulty-rows 只导入其余的行。"))
    for question in preview["questions"][:LISTED]:
        lines.append(located(question["place"], question["text"]))
        lines.append("  " + _("在网页的预览里回答，或在命令行加上：%(option)s") % question)
    return lines


def overlap_of(preview: Preview) -> list[str]:
    line = _("%(title)s：已有 %(stored)d 份，文件里 %(incoming)d 份，其中 %(shared)d 份相同")
    return [
        _("有 %(classes)d 个教学班已经导入过：") % preview["overlap"],
        *(f"  {line % listed}" for listed in preview["overlap"]["listed"][:20]),
    ]
