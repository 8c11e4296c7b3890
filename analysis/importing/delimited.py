"""CSV and tabbed text."""

import codecs
import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from charset_normalizer import CharsetMatches, from_bytes
from django.utils.translation import gettext as _

from analysis.importing import limits
from analysis.importing.headers import header_score
from analysis.importing.problems import Refused

_SEPARATORS = ",\t;|，；"
_HEAD_BYTES = limits.MB


def decodings(data: bytes) -> CharsetMatches:
    return from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16", "cp950"], threshold=1.0)


def decode_head(path: Path, file: str) -> tuple[str, str]:
    """The encoding, and the text that the file starts with."""
    with path.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    if len(head) == _HEAD_BYTES and (end := max(head.rfind(b"\n"), head.rfind(b"<"))) > 0:
        head = head[: end + head.startswith(codecs.BOM_UTF16_BE)]
    # Big5 bytes are valid GB18030 too, so the headers decide.
    best = max(
        decodings(head),
        key=lambda match: (
            header_score(re.split(r"\W+", str(match)[:2000])),
            match.encoding == "utf_8",
            match.encoding == "gb18030",
        ),
        default=None,
    )
    if best is None:
        raise undecodable(file)
    return best.encoding, str(best).lstrip("\ufeff")


def undecodable(file: str) -> Refused:
    message = _("%(file)s：不是可读的表格，或文字编码有误。请另存为 xlsx 或 UTF-8 的 CSV。")
    return Refused(message % {"file": file})


def read(path: Path, file: str, encoding: str, head: str) -> tuple[int, Iterator[list[str]]]:
    """About how many rows there are, and the rows."""
    separator = max(_SEPARATORS, key=lambda candidate: _fit(head[:50_000], candidate))
    with path.open("rb") as stream:
        height = sum(block.count(b"\n") for block in iter(lambda: stream.read(limits.MB), b""))
    if height > limits.MAX_ROWS:
        # Comments can hold line breaks, so only a count of the rows can refuse the file.
        rows = islice(_rows(path, file, encoding, separator), limits.MAX_ROWS + 1)
        limits.check_shape(file, sum(1 for _row in rows), 1)
    return height, _rows(path, file, encoding, separator)


def _fit(head: str, separator: str) -> tuple[int, int]:
    rows = list(islice(csv.reader(io.StringIO(head, newline=""), delimiter=separator), 40))
    score = max((header_score(row[: limits.MAX_COLUMNS]) for row in rows), default=0)
    # A file of one column has its commas in the comments.
    return score, min(map(len, filter(None, rows[-5:])), default=0) * (score == 0)


def _rows(path: Path, file: str, encoding: str, separator: str) -> Iterator[list[str]]:
    taken: list[str] = []
    returned: deque[str] = deque()

    def lines(stream: io.TextIOBase) -> Iterator[str]:
        while line := returned.popleft() if returned else stream.readline(limits.MB):
            taken.append(line)
            yield line

    with path.open(encoding="utf-8-sig" if encoding == "utf_8" else encoding) as stream:
        reader = csv.reader(lines(stream), delimiter=separator, strict=True, skipinitialspace=True)
        number = width = 0
        while True:
            number += 1
            try:
                row = next(reader, None)
                if row and len(taken) > 1 and _swallows_rows(taken, separator, width):
                    raise csv.Error
            except UnicodeError:
                raise undecodable(file) from None
            except csv.Error as error:
                if "end of data" in str(error) and not _swallows_rows(taken, separator, width):
                    message = _("%(file)s 第 %(row)d 行：引号没有闭合，文件可能不完整。")
                    raise Refused(message % {"file": file, "row": number}) from None
                # The system that wrote this line does not quote, so the quotes are a student's.
                row = [_unquoted(cell) for cell in taken[0].rstrip("\n").split(separator)]
                returned.extendleft(reversed(taken[1:]))
                reader = csv.reader(lines(stream), reader.dialect)
            if row is None:
                return
            taken.clear()
            width = max(width, len(row))
            yield row


def _swallows_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether the lines after an opening quote are rows of their own."""
    if len(lines) < 2:
        return False
    first, second = lines[0].split(separator), lines[1].split(separator)
    if len(first) < width - 1:
        return False  # the row goes on, after a comment of several lines
    alike = sum(a == b != "" for a, b in zip(first, second, strict=False))
    return alike > 2 or (len(second) >= len(first) > 2 and (alike > 0 or separator == "\t"))


def _unquoted(cell: str) -> str:
    return found[1] if (found := re.fullmatch(r'\s*"([^"]*)"\s*', cell)) else cell
