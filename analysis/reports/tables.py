"""Writing a table as JSON, CSV or xlsx, so that what users wrote stays text."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, Any

# Besides control characters (tab and newline apart), the two that XML forbids.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")
XLSX_ROWS = 1_048_575  # a sheet's, under its header


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def write_json(table: Table, out: IO[bytes]) -> None:
    out.write(b"[")
    for number, row in enumerate(table.rows):
        entry = json.dumps(dict(zip(table.columns, row, strict=True)), ensure_ascii=False)
        out.write(f"{',' if number else ''}\n{entry}".encode())
    out.write(b"\n]\n")


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False) if value else ""
    if isinstance(value, str):
        return _CONTROL.sub(" ", value.replace("\r\n", "\n"))
    return value


def _csv_cell(value: Any) -> Any:
    value = _cell(value)
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def write_csv(table: Table, out: IO[bytes]) -> None:
    # Without the byte-order mark, Excel and WPS read Chinese as the local code page.
    out.write(codecs.BOM_UTF8)
    writer = csv.writer(codecs.getwriter("utf-8")(out))
    writer.writerow(map(_csv_cell, table.columns))
    writer.writerows(map(_csv_cell, row) for row in table.rows)


def write_xlsx(table: Table, out: IO[bytes]) -> None:
    import xlsxwriter

    zipped = io.BytesIO()  # a zip is not written in order, and `out` may be a pipe
    with xlsxwriter.Workbook(zipped, {"constant_memory": True}) as book:
        bold = book.add_format({"bold": True})
        name = re.sub(r"[\[\]:*?/\\']", " ", _cell(table.name))[:26]
        rows = iter(table.rows)
        first = list(islice(rows, 100))
        widths = [max(map(_width, cells)) for cells in zip(table.columns, *first, strict=True)]

        def new_sheet() -> Any:
            earlier = len(book.worksheets())
            sheet = book.add_worksheet(f"{name} {earlier + 1}" if earlier else name)
            sheet.freeze_panes(1, 0)
            for column, width in enumerate(widths):
                sheet.set_column(column, column, min(width + 3, 70))
            _write_row(sheet, 0, table.columns, bold)
            return sheet

        sheet = new_sheet()
        for number, row in enumerate(chain(first, rows)):
            if number and number % XLSX_ROWS == 0:
                sheet = new_sheet()
            _write_row(sheet, number % XLSX_ROWS + 1, row)
    out.write(zipped.getbuffer())


def _width(value: Any) -> int:
    """A Chinese character takes two places, as it takes two bytes here."""
    return len(str(_cell(value)).encode("gb18030"))


def _write_row(sheet: Any, number: int, row: Sequence[Any], style: Any = None) -> None:
    for column, value in enumerate(map(_cell, row)):
        if isinstance(value, str):
            # xlsxwriter takes a string in <r> tags for its own markup, and leaves it unescaped.
            text = f" {value}" if value.startswith("<r>") else value
            sheet.write_string(number, column, text, style)
        elif value is not None:
            sheet.write(number, column, value, style)


WRITERS: dict[str, Callable[[Table, IO[bytes]], None]] = {
    "json": write_json,
    "csv": write_csv,
    "xlsx": write_xlsx,
}
