import csv
import io
import json

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from analysis.reports import tables
from analysis.stats.draft import summarise
from tests import factories as make

HOSTILE = ["=1+1", " @SUM(A1)", "{=1+1}", "a\x00b\x1b[2J", "<r>&</r>", "两行\r\n文字"]


@pytest.fixture
def export(analyzer, capsysbinary):
    make.teaching_class(comments=["好", "差[abuse]", "  "], enrolled=8)
    summarise(make.semester())

    def run(by, kind="json"):
        call_command("export", "2025-2026-1", "--by", by, "--format", kind)
        output = capsysbinary.readouterr().out
        return json.loads(output) if kind == "json" else output

    return run


def written(writer, values):
    out = io.BytesIO()
    writer(tables.Table("表", ["text"], [[value] for value in values]), out)
    return out.getvalue()


def test_scores_and_comments_are_there_before_analysis(export):
    (row,) = export("class")
    wanted = {"class_id": "A-1", "teacher_id": "001", "responses": 5, "score": 90, "positive": 0}
    assert wanted.items() <= row.items()
    comments = {row["text"]: row["sentiment"] for row in export("comment")}
    assert comments == {"好": None, "差[abuse]": None}


def test_sentiments_are_there_after_it(export):
    make.analyse()
    assert [(row["positive"], row["negative"], row["held"]) for row in export("class")] == [
        (1, 0, 1)
    ]
    assert {row["sentiment"] for row in export("comment")} == {"positive", "negative"}
    attitude = export("indicator")[0]
    assert (attitude["score"], attitude["mentions"], attitude["positive"]) == (100, 1, 1)


@pytest.mark.parametrize("by", ["class", "teacher", "course", "department", "indicator", "comment"])
def test_every_format_has_the_same_table(export, by):
    make.analyse()
    objects = export(by)
    lines = list(csv.reader(io.StringIO(export(by, "csv").decode("utf-8-sig"))))
    sheet = list(openpyxl.load_workbook(io.BytesIO(export(by, "xlsx"))).active.values)
    assert list(objects[0]) == lines[0] == list(sheet[0])
    assert [next(iter(o.values())) for o in objects] == [line[0] for line in lines[1:]]
    assert [line[0] for line in lines] == [row[0] for row in sheet]


def test_csv_opens_as_utf8_with_no_formula_or_control_character():
    content = written(tables.write_csv, [*HOSTILE, -1.5])
    assert content.startswith(b"\xef\xbb\xbf")
    cells = [cell for (cell,) in csv.reader(io.StringIO(content.decode("utf-8-sig")))][1:]
    assert cells == ["'=1+1", "' @SUM(A1)", "{=1+1}", "a b [2J", "<r>&</r>", "两行\n文字", "-1.5"]


def test_xlsx_keeps_text_as_text():
    sheet = openpyxl.load_workbook(io.BytesIO(written(tables.write_xlsx, [*HOSTILE, "007"]))).active
    assert {cell.data_type for (cell,) in sheet.rows} == {"s"}
    assert [cell.value for (cell,) in sheet.rows][1::6] == ["=1+1", "007"]


def test_xlsx_goes_on_to_another_sheet_when_one_is_full(monkeypatch):
    monkeypatch.setattr(tables, "XLSX_ROWS", 2)
    book = openpyxl.load_workbook(io.BytesIO(written(tables.write_xlsx, [1, 2, 3])))
    assert [[row[0] for row in sheet.values] for sheet in book] == [["text", 1, 2], ["text", 3]]


def test_an_unknown_semester_or_folder_gets_a_message(export, tmp_path):
    with pytest.raises(CommandError, match="2025-2026-1"):
        call_command("export", "1999-2000-1")
    with pytest.raises(CommandError, match="无法写入"):
        call_command("export", "2025-2026-1", "--output", tmp_path / "missing" / "out.csv")
