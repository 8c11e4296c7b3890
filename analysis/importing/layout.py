"""Separates a sheet's responses from its titles, headers, totals and footers."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from analysis.importing import heading, limits
from analysis.importing.headers import WORDS, header_score, recognise
from analysis.importing.heading import Cells
from analysis.importing.problems import Progress, Refused, Report
from analysis.importing.sources import Sheet
from analysis.importing.tables import FREE_TEXT, Source, Table, TableBuilder, place
from ml.text.normalise import fold

_TOTALS = frozenset(WORDS["cells"]["totals"])
_FOOTER = re.compile(WORDS["cells"]["footer"], re.S)
_BATCH = 5000
Builders = dict[frozenset[str], TableBuilder]


def read_tables(
    sheets: Iterable[Sheet], skip: list[str], report: Report, progress: Progress
) -> list[Table]:
    builders: Builders = {}
    previous: _SheetReader | None = None
    headless: list[str] = []
    for sheet in sheets:
        report.sheets.append(sheet.title)
        if sheet.hidden or sheet.title in skip or sheet.name in skip or sheet.file in skip:
            text = _("%(sheet)s 是隐藏的，未导入。") if sheet.hidden else _("已跳过 %(sheet)s。")
            report.note(text % {"sheet": sheet.title})
            continue
        rows = _numbered(sheet, report, progress)
        head = list(islice((row for row in rows if "".join(row[1]).strip()), 40))
        cells = [[cell.strip() for cell in row] for _number, row in head]
        limits.check_shape(sheet.file, 1, max(map(len, cells), default=0))
        reader = _SheetReader(sheet, builders, report)
        start = heading.find_header(cells)
        if start is None and previous and previous.runs_on(sheet, cells):
            report.note(_("%(sheet)s 没有表头，沿用了上一张表的表头。") % {"sheet": sheet.title})
            reader.header = previous.header
            reader.read(chain(head, rows))
            continue
        if start is None:
            start = heading.find_unknown_header(cells)
        if start is not None:
            reader.captions = cells[:start]
            reader.start_header(cells[start])
            reader.read(chain(head[start + 1 :], rows))
            previous = reader
        elif not (sheet.name or sheet.zipped):
            raise Refused(heading.no_header(sheet.title))
        elif len(cells) > 5 and max(sum(map(bool, row)) for row in cells) > 3:
            report.ask(heading.no_header(sheet.title), f'--skip-sheet "{sheet.title}"')
        elif cells:
            headless.append(sheet.title)
            report.note(_("%(sheet)s 里没有评教数据，未导入。") % {"sheet": sheet.title})
    if not builders and headless:
        raise Refused(heading.no_header(headless[0]))
    return [builders.pop(key).finish() for key in list(builders)]


def _numbered(sheet: Sheet, report: Report, progress: Progress) -> Iterator[tuple[int, Cells]]:
    for number, row in enumerate(sheet.rows, 1):
        report.rows_read += 1
        if number % _BATCH == 0:
            limits.check_shape(sheet.file, report.rows_read, len(row))
            progress("reading", number, max(number, sheet.height))
        yield number, row


class _SheetReader:
    def __init__(self, sheet: Sheet, builders: Builders, report: Report) -> None:
        self.sheet, self.builders, self.report = sheet, builders, report
        self.header: list[Cells] = []
        self.captions: list[Cells] = []  # since the last response
        self.titles: list[Cells] = []  # above the first header; page breaks repeat them
        self.facts: dict[str, str] = {}
        if re.fullmatch(r"\w+(学院|學院|学部|系|教学部|体育部)", sheet.name):
            self.facts["学院"] = sheet.name
        self.labels: list[str] = []  # empty until the header is known to be complete
        self.source = Source(sheet.title, (), False)
        self.rows: list[Cells] = []
        self.numbers: list[int] = []
        self.strays: list[int] = []
        self.short: list[int] = []

    def runs_on(self, sheet: Sheet, cells: list[Cells]) -> bool:
        """Whether a sheet without a header is the next page of this one."""
        if sheet.file != self.sheet.file or len(self.labels) < 4 or not cells:
            return False
        return len(self.labels) - 1 <= len(cells[0]) <= len(self.labels) and all(cells[0][:2])

    def start_header(self, cells: Cells) -> None:
        self._flush()
        self.titles = self.titles or list(self.captions)
        grouped = self.captions and heading.is_group_row(self.captions[-1], cells)
        self.header = [self.captions.pop(), cells] if grouped else [cells]
        self.labels, self.strays = [], []

    def read(self, rows: Iterator[tuple[int, Cells]]) -> None:
        width, unusual, last = -1, frozenset[str](), 0
        for number, row in rows:
            if len(row) != width or not unusual.isdisjoint(row):
                is_response = self._consider(number, row)
                # While captions or header rows are open, every row needs a closer look.
                width = len(self.labels) if is_response else -1
                if not is_response:
                    continue
                unusual = self.unusual
                row = (row + [""] * width)[:width]
            self.rows.append(row)
            self.numbers.append(last := number)
            if len(self.rows) == _BATCH:
                self._flush()
        if self.short == [last] and len(self.rows) != 1:
            self.rows, self.numbers = self.rows[:-1], self.numbers[:-1]
            self._fault("short", last, _("%(place)s：这一行少了几列，文件可能不完整。"))
        self._flush()

    def _consider(self, number: int, row: Cells) -> bool:
        cells = [cell.strip() for cell in row]
        # Qualtrics puts a row of its own ids under the header.
        if not any(cells) or cells[0].startswith('{"ImportId"'):
            return False
        if not self.labels:
            if heading.continues(self.header, cells):
                self.header.append(cells)
                return False
            self._open()
        if not self.anchors.isdisjoint(cells) and header_score(cells) >= min(2, len(self.anchors)):
            self.start_header(cells)
            return False
        if self._is_caption(number, cells):
            self.captions.append(cells)
            return False
        if self.captions:
            if heading.facts_in(self.captions):
                self._open()
            self.captions = []
        for stray in self.strays:
            text = _("%(place)s：这一行只有一格，可能是上一行评语里的换行没有加引号。")
            self._fault("stray", stray, text)
        self.strays = []
        if any(cells[len(self.labels) :]):
            text = _("%(place)s：这一行比表头多出几列，可能是评语里的分隔符没有加引号。")
            self._fault("wide", number, text)
            return False
        is_short = 1 < len(cells) < len(self.labels) - 1 and all(cells[:3])
        if is_short and len(self.short) < 2:
            self.short.append(number)
        return True

    def _is_caption(self, number: int, cells: Cells) -> bool:
        if cells in self.titles or any(cells[c] in _TOTALS for c in self.fixed if c < len(cells)):
            return True
        first = next(column for column, cell in enumerate(cells) if cell)
        filled = len(cells) - cells.count("")
        if first not in self.fixed and (first or self.roles[0] == "comment"):
            return self._is_bare_footer(cells, first)
        named = any(cells[c] for c in self.teachers if first != c < len(cells))
        is_full = (named and len(cells) >= len(self.labels) - 1) or filled == len(self.labels)
        if not is_full and _FOOTER.fullmatch(fold(cells[first])):
            return True
        if filled <= max(1, len(self.labels) // 2) and heading.facts_in([cells]):
            return True
        lone = filled == 1 and len(self.labels) > 2
        if lone and self.sheet.delimited and len(cells) == 1:
            self.strays.append(number)
        return lone

    def _is_bare_footer(self, cells: Cells, first: int) -> bool:
        """Averages or a note that starts under the answers' columns."""
        if any(cells[c] for c in self.teachers if c < len(cells)) or len(self.rows) < 2:
            return False
        # Where a teacher is written only in the first row of a class, this is a response.
        if not any(self.rows[-2][c] == self.rows[-1][c] != "" for c in self.teachers):
            return False
        is_bare = not any(cells[c] for c in self.fixed if c < len(cells))
        has_fractions = any(re.fullmatch(r"\d+\.\d*[1-9]0*", cell) for cell in cells)
        return (is_bare and has_fractions) or bool(_FOOTER.fullmatch(fold(cells[first])))

    def _open(self) -> None:
        self._flush()
        self.labels = heading.labels_of(self.header)
        limits.check_shape(self.sheet.file, 1, len(self.labels))
        self.roles = [recognise(label)[0] for label in self.labels]
        self.fixed = [c for c, role in enumerate(self.roles) if role not in FREE_TEXT]
        self.teachers = [c for c, role in enumerate(self.roles) if "teacher" in role]
        self.anchors = {cell for row in self.header for cell in row if recognise(cell)[0]}
        self.unusual = frozenset({"", " ", *_TOTALS, *self.anchors})
        self.facts |= heading.facts_in(self.captions)
        texts = [" ".join(row) for row in (*reversed(self.captions), *self.titles)]
        names = (self.sheet.name, *reversed(PurePosixPath(self.sheet.file).parts))
        optional = bool(self.sheet.name or self.sheet.zipped)
        self.source = Source(self.sheet.title, (*texts, *names), optional)
        self.captions = []

    def _flush(self) -> None:
        if not self.rows:
            return
        facts = {k: v for k, v in self.facts.items() if recognise(k)[0] not in self.roles}
        labels = [*self.labels, *facts]
        rows = [[*row, *facts.values()] for row in self.rows] if facts else self.rows
        builder = self.builders.setdefault(frozenset(labels), TableBuilder(labels))
        builder.extend(self.source, labels, rows, self.numbers)
        self.rows, self.numbers = [], []

    def _fault(self, kind: str, number: int, text: str) -> None:
        self.report.rows_refused += 1
        self.report.fault(kind, text % {"place": place(self.sheet.title, number)})
