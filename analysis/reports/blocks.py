"""What a report is made of. typst/report.typ sets each kind."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

Block = dict[str, Any]
Cell = str | dict[str, Any]


class Column(NamedTuple):
    title: Cell
    width: float = 1
    align: Literal["left", "center", "right"] = "right"


class Stat(NamedTuple):
    label: str
    value: str
    note: str


def chapter(title: str, hint: str) -> Block:
    return {"kind": "chapter", "title": title, "hint": hint}


def section(title: str, hint: str, *blocks: Block) -> Block:
    """A short one is kept on one page."""
    whole = sum(len(block.get("rows", ())) for block in blocks) <= 10
    return {"kind": "section", "title": title, "hint": hint, "blocks": blocks, "whole": whole}


def beside(*blocks: Block) -> Block:
    space, gutter = (17, 20) if blocks[0]["kind"] == "section" else (8, 10)
    return {"kind": "beside", "blocks": blocks, "space": space, "gutter": gutter}


def words(text: str, *, quiet: bool = False) -> Block:
    return {"kind": "words", "text": text, "quiet": quiet}


def stats(*entries: Stat) -> Block:
    return {"kind": "stats", "stats": [entry._asdict() for entry in entries]}


def table(columns: Sequence[Column], rows: Iterable[Sequence[Cell]]) -> Block:
    return {"kind": "table", "columns": [c._asdict() for c in columns], "rows": list(rows)}


def noted(text: str, note: str) -> Cell:
    return {"kind": "noted", "text": text, "note": note} if note else text


def quiet(text: str) -> Cell:
    return {"kind": "quiet", "text": text}


def labelled(entries: Iterable[tuple[str, str]]) -> Cell:
    return {"kind": "labelled", "entries": list(entries)}


def toned(text: str, tone: str) -> Cell:
    return {"kind": "toned", "text": text, "tone": tone}


def heat(text: str, depth: float) -> Cell:
    """Depth runs from -1, deepest orange, to 1, deepest blue."""
    return {"kind": "heat", "text": text, "depth": max(-1.0, min(1.0, depth))}
