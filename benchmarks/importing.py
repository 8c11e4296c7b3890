"""Time the import of one export, in an empty data folder of its own.

usage: python benchmarks/importing.py FILE [--xlsx]

With --xlsx, a CSV file is first saved as a workbook, and that is imported.
"""

import argparse
import csv
import os
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django
import xlsxwriter


def save_as_workbook(source: Path, target: Path) -> None:
    options = {"strings_to_formulas": False, "strings_to_urls": False}
    with (
        source.open(encoding="utf-8", newline="") as text,
        xlsxwriter.Workbook(target, options) as book,
    ):
        sheet = book.add_worksheet()
        for number, row in enumerate(csv.reader(text)):
            sheet.write_row(number, 0, [int(c) if len(c) < 4 and c.isdecimal() else c for c in row])


def clocks() -> tuple[float, float]:
    return time.perf_counter(), sum(os.times()[:4])


def run(path: Path) -> None:
    from analysis.importing.service import import_files
    from evalsite.database import migrate_if_needed

    migrate_if_needed()
    starts = {"reading": clocks()}

    def note_start(stage: str, done: int, total: int) -> None:
        starts.setdefault(stage, clocks())

    outcome = import_files([path], progress=note_start)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    starts["the same file again"] = clocks()
    import_files([path], dry_run=True)
    ends = [*list(starts.values())[1:], clocks()]
    print(f"{outcome.preview['responses']} responses, {path.stat().st_size / 2**20:.0f} MB")
    for (stage, start), end in zip(starts.items(), ends, strict=True):
        print(f"{stage:20} {end[0] - start[0]:7.1f} s {end[1] - start[1]:7.1f} s of CPU")
    print(f"peak memory {memory} MB, without the process that reads a workbook")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--xlsx", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"EVALSITE_HOME": home, "DJANGO_SETTINGS_MODULE": "evalsite.settings"}
        path = arguments.file
        if arguments.xlsx:
            path = Path(home, "export.xlsx")
            # In another process, so that its memory is not counted.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(save_as_workbook, arguments.file, path).result()
        django.setup()
        run(path)


if __name__ == "__main__":
    main()
