"""Run as a script by workbooks.py, to which it sends a workbook's cells as text.

It sends each sheet's description, its rows in batches and an empty batch, and at the end None.
"""

import marshal
import struct
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import python_calamine as calamine


def send(message: Any) -> None:
    data = marshal.dumps(message)
    sys.stdout.buffer.write(struct.pack("<Q", len(data)) + data)
    sys.stdout.buffer.flush()


def as_text(cell: Any) -> str:
    # Excel keeps 15 digits. A longer number comes out with an exponent, which marks the loss.
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)


def filled_rows(sheet: calamine.CalamineSheet, merges: Any) -> Iterator[list[str]]:
    """A merged cell is repeated down its first column."""
    starting = defaultdict(list)
    for (top, left), (bottom, _right) in merges:
        if bottom > top:
            starting[top].append((left, bottom))
    margin = [""] * (sheet.start or (0, 0))[1]
    hanging: dict[int, tuple[str, int]] = {}
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows):
        row = margin + [cell if type(cell) is str else as_text(cell) for cell in cells]
        for column, (text, bottom) in hanging.items():
            if number <= bottom:
                row[column] = text
        for column, bottom in starting.pop(number, ()):
            if column < len(row):
                hanging[column] = row[column], bottom
        yield row


def send_workbook(path: Path) -> None:
    # Given a path, calamine would go by its suffix, which is often wrong.
    with path.open("rb") as stream:
        workbook = calamine.CalamineWorkbook.from_filelike(stream)
    for about in workbook.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        try:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            merges = sheet.merged_cell_ranges
        except calamine.MergedCellsNotSupported:
            sheet, merges = workbook.get_sheet_by_name(about.name, load_merged_cells=False), []
        if sheet.end:
            hidden = about.visible != calamine.SheetVisibleEnum.Visible
            send((about.name, sheet.end[0] + 1, sheet.end[1] + 1, hidden))
            rows = filled_rows(sheet, merges)
            while batch := list(islice(rows, 2000)):
                send(batch)
            send([])
            del rows
        del sheet
    send(None)


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]),) * 2)
    try:
        send_workbook(Path(sys.argv[1]))
    except calamine.PasswordError:
        send("password")
    except (calamine.CalamineError, OSError) as error:
        # Ending without a word means what being killed for memory does.
        if "limit exceeded" not in str(error):
            send("damaged")
