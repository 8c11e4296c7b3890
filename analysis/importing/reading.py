"""From files to understood tables."""

from itertools import chain
from pathlib import Path

from django.utils.translation import gettext as _

from analysis.importing.checks import is_averaged
from analysis.importing.choices import EVERY_ITEM, Choices, ColumnChoice
from analysis.importing.gathering import item_labels
from analysis.importing.headers import refers_to
from analysis.importing.layout import read_tables
from analysis.importing.naming import name_columns
from analysis.importing.parts import Part, headers_digest, map_columns, read_answers
from analysis.importing.problems import Progress, Refused, Report
from analysis.importing.roles import label_of, labels_in
from analysis.importing.sources import read_sheets
from analysis.importing.tables import Table
from analysis.lists import with_commas
from analysis.models import RememberedMapping


def read_parts(
    files: dict[Path, str], choices: Choices, report: Report, progress: Progress
) -> list[Part]:
    sheets = chain.from_iterable(read_sheets(path, name) for path, name in files.items())
    tables = read_tables(sheets, choices.skip_sheets, report, progress)
    parts, unfit = [], []
    used = {EVERY_ITEM}
    while tables:
        table, own = tables.pop(0), Report()
        part = map_columns(table, _chosen(table, choices, used, report), own)
        if problem := _why_unfit(part):
            unfit.append((part, problem))
        else:
            report.questions += own.questions
            report.notes += own.notes
            read_answers(part, report)
            parts.append(part)
    has_responses = bool(parts)
    for part, (text, option, is_data) in unfit:
        if has_responses and not is_data and all(s.optional for s in part.table.sources):
            report.note(_("%(sheet)s 里没有答卷，未导入。") % {"sheet": part.table.title})
            continue
        skipping = f'--skip-sheet "{part.table.title}"' if len(report.sheets) > 1 else ""
        if not (option or has_responses):
            raise Refused(text)
        report.ask(text, " | ".join(filter(None, [option, skipping])))
        part.usable = part.table.rows < 0
        parts.append(part)
    # The browser sends back the headers of sheets that are now skipped.
    if not choices.skip_sheets and (unknown := choices.columns.keys() - used):
        message = _("文件里没有“%(column)s”这一列。找到的列：%(columns)s")
        found = dict.fromkeys(label for part in parts for label in part.roles)
        raise Refused(message % {"column": min(unknown), "columns": with_commas(found)})
    return parts


def _chosen(
    table: Table, choices: Choices, used: set[str], report: Report
) -> dict[str, ColumnChoice]:
    """The remembered choices for these headers, and over them the ones made now."""
    chosen: dict[str, ColumnChoice] = {}
    remembered = RememberedMapping.objects.filter(headers=headers_digest(list(table.columns)))
    if choices.use_remembered and (mapping := remembered.first()):
        chosen = mapping.columns
        report.note(_("%(sheet)s：沿用了上次为相同表头所做的设置。") % {"sheet": table.title})
    for name, choice in choices.columns.items():
        labels = [name] if name in (EVERY_ITEM, *table.columns) else []
        for label in labels or [label for label in table.columns if refers_to(name, label)]:
            chosen[label] = chosen.get(label, {}) | choice
            used.add(name)
    if rest := choices.columns.keys() - chosen.keys():
        # With a row per item, the items are not among the headers.
        roles = name_columns(table, chosen, Report())
        for label in item_labels(table, roles) if "item_name" in roles.values() else []:
            for name in (name for name in rest if refers_to(name, label)):
                chosen[label] = chosen.get(label, {}) | choices.columns[name]
                used.add(name)
    return chosen


def _why_unfit(part: Part) -> tuple[str, str, bool] | None:
    """The reason, the option that would mend it, and whether it may be responses all the same."""
    table, roles = part.table, part.roles
    about = {"sheet": table.title, "columns": with_commas(part.header_roles)}
    if not label_of(roles, "teacher", "teacher_id"):
        text = _("%(sheet)s：没有哪一列是教师的姓名或工号。找到的列：%(columns)s")
        is_data = bool(label_of(roles, "comment", "student_id", "student_name")) and len(roles) > 2
        is_data |= (
            len(labels_in(roles, "")) > 3 and len(table) > 5 and not label_of(roles, "summary")
        )
        return text % about, '--column "HEADER=teacher"', is_data
    if is_averaged(table, roles):
        text = _("%(sheet)s：每一行是一个班的平均分。需要的是每份答卷一行的明细，请重新导出。")
        return text % about, "", False
    if not label_of(roles, "rating", "comment", "prose", "numbers"):
        text = _("%(sheet)s：没有哪一列是评分或评语。找到的列：%(columns)s")
        return text % about, '--column "HEADER=rating|comment"', False
    return None


def remember(parts: list[Part]) -> None:
    for part in parts:
        digest = headers_digest(list(part.header_roles))
        if part.chosen:
            RememberedMapping.objects.update_or_create(
                headers=digest, defaults={"columns": part.chosen}
            )
        else:
            RememberedMapping.objects.filter(headers=digest).delete()
