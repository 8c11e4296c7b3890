"""The sample semester, ways to save it differently, and what an import stored."""

import csv
import io
import json
from pathlib import Path

import xlsxwriter

from analysis import access
from analysis.models import Response, Semester
from analysis.reports.exports import export_table

EXPORTS = Path(__file__).with_name("exports")
EXPECTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))
with (EXPORTS / "clean.csv").open(encoding="utf-8", newline="") as clean:
    HEADER, *ROWS = csv.reader(clean)
ITEMS = HEADER[8:15]


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(sheets, merges=(), hidden=()):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for area in merges:
                sheet.merge_range(area, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if name in hidden:
                sheet.hide()
    return data.getvalue()


def rated(convert, rows=ROWS):
    """The sample rows with each rating rewritten."""
    return [[*row[:8], *(v and convert(int(v)) for v in row[8:15]), row[15]] for row in rows]


def changed(column, convert, rows=ROWS):
    return [[*row[:column], convert(row), *row[column + 1 :]] for row in rows]


def with_column(header, cell):
    """The sample with one more column, after the ratings."""
    return [
        [*HEADER[:15], header, HEADER[15]],
        *([*row[:15], cell(number, row), row[15]] for number, row in enumerate(ROWS)),
    ]


def without(*columns, rows=(HEADER, *ROWS)):
    return [[cell for index, cell in enumerate(row) if index not in columns] for row in rows]


def small(*answers, items=("讲课清楚", "备课充分")):
    """One class, with a row for each tuple of ratings."""
    return [
        ["学期", "课程名称", "教师工号", "教师姓名", *items],
        *(["2025-2026-1", "高等数学", "001", "王伟", *answer] for answer in answers),
    ]


def classes(semester="2025-2026-1"):
    results = access.results(access.COMMAND_LINE, Semester.objects.get(name=semester))
    table = export_table(results, "class")
    keys = [getattr(column, "key", column) for column in table.columns]
    return [dict(zip(keys, row, strict=True)) for row in table.rows]


def scores():
    return sorted(row["score"] for row in classes())


def comments():
    return sorted(Response.objects.exclude(comment="").values_list("comment", flat=True))


def assert_is_the_sample(codes=True):
    def described(rows):
        return sorted(
            (r["teacher_id"].lstrip("0"), r["teacher"], r["responses"], round(r["score"], 2))
            + ((r["class_id"],) if codes else ())
            for r in rows
        )

    assert described(classes()) == described(EXPECTED["classes"])
    assert comments() == EXPECTED["comments"]
