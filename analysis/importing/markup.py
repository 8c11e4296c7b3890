"""The HTML tables and Excel 2003 XML that campus systems save under the name .xls."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _
from lxml import etree

from analysis.importing import limits
from analysis.importing.delimited import undecodable
from analysis.importing.problems import Refused
from analysis.importing.workbooks import damaged

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_TITLES = ("caption", "h1", "h2", "h3", "h4", "p")
# A cell's text, its column if it names one, and the columns and rows that it spans.
Cell = tuple[str, int, int, int]


def is_markup(head: str) -> bool:
    return bool(re.match(r"\s*<(?:[?!]|html|head|meta|body|table|style|div|workbook)", head, re.I))


def read(path: Path, file: str, encoding: str) -> Iterator[tuple[str, Iterator[list[str]]]]:
    for name, rows in groupby(_named_rows(path, file, encoding), key=lambda row: row[0]):
        yield name, _grid(file, (cells for _name, cells in rows))


def _named_rows(path: Path, file: str, encoding: str) -> Iterator[tuple[str, list[Cell]]]:
    number, sheet = 0, ""
    for element in _elements(path, file, encoding):
        if element.tag == "tr":
            if element.find(".//table") is not None:
                continue
            cells = element.iterchildren("td", "th")
            yield "", [(_text(c), 0, _int(c, "colspan", 1), _int(c, "rowspan", 1)) for c in cells]
        elif element.tag in _TITLES:
            if next(element.iterancestors("td", "th"), None) is not None:
                continue
            yield "", [(_text(element), 0, 1, 1)]
        else:
            name = next((s.get(f"{_SS}Name") for s in element.iterancestors("{*}Worksheet")), "")
            number, sheet = number + 1 if name == sheet else 1, name
            index = _int(element, f"{_SS}Index", number)
            limits.check_shape(file, index, 1)
            yield from ((name, []) for _row in range(number, index))
            number = max(number, index)
            yield name, [_xml_cell(cell) for cell in element.iterchildren("{*}Cell")]
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]


def _elements(path: Path, file: str, encoding: str) -> Iterator[Any]:
    try:
        with path.open(encoding=encoding) as stream:
            block = stream.read(limits.MB).lstrip("\ufeff \n")
            if "<frameset" in block:
                message = _("%(file)s：这个网页文件的数据在别的文件里。请用 Excel 另存为 xlsx。")
                raise Refused(message % {"file": file})
            if re.search(r"<(\w+:)?Workbook\b", block):
                parser = etree.XMLPullParser(tag="{*}Row", resolve_entities=False)
            else:
                parser = etree.HTMLPullParser(tag=("tr", *_TITLES))
            block = re.sub(r"^<\?xml.*?>", "", block)
            tail = ""
            while block:
                parser.feed(block)
                yield from (element for _event, element in parser.read_events())
                tail, block = tail[-10_000:] + block.lower(), stream.read(limits.MB)
            if tail.rfind("<td") > tail.rfind("</table"):
                raise damaged(file)
            parser.close()
            yield from (element for _event, element in parser.read_events())
    except UnicodeError:
        raise undecodable(file) from None
    except etree.XMLSyntaxError:
        raise damaged(file) from None


def _text(element: Any) -> str:
    if not len(element):
        return element.text or ""
    for line_break in element.iter("br", "p", "div"):
        line_break.tail = "\n" + (line_break.tail or "").lstrip()
    return "".join(element.itertext())


def _int(element: Any, attribute: str, default: int) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else default


def _xml_cell(cell: Any) -> Cell:
    text = "".join(text for data in cell.iterchildren("{*}Data") for text in data.itertext())
    across, down = _int(cell, f"{_SS}MergeAcross", 0), _int(cell, f"{_SS}MergeDown", 0)
    return text, _int(cell, f"{_SS}Index", 0), across + 1, down + 1


def _grid(file: str, rows: Iterator[list[Cell]]) -> Iterator[list[str]]:
    """A cell that spans rows is repeated in each; one that spans columns is in the first."""
    hanging: dict[int, tuple[str, int]] = {}
    for cells in rows:
        placed = {column: text for column, (text, _left) in hanging.items()}
        hanging = {c: (text, left - 1) for c, (text, left) in hanging.items() if left > 1}
        column = 0
        for text, index, across, down in cells:
            column = max(column, index - 1)
            while column in placed:
                column += 1
            limits.check_shape(file, 1, column + across)
            for offset in range(max(across, 1)):
                placed[column + offset] = "" if offset else text
                if down > 1:
                    hanging[column + offset] = placed[column + offset], down - 1
        yield [placed.get(column, "") for column in range(max(placed, default=-1) + 1)]
