"""Setting a report with typst, in the bundled fonts alone."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import typst

from analysis.reports.blocks import Block

HERE = Path(__file__).parent
# Control characters, and the invisible ones that reorder text or join emoji.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_JOINERS = re.compile(r"[\u200b-\u200f\ufe00-\ufe0f\ufeff]")
# A run of letters this long would not wrap, and so would run over its neighbours.
_UNBROKEN = re.compile(r"[!-~]{20}(?=[!-~])")


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    subject: str
    subtitle: str
    warning: str
    footer: str
    language: str
    blocks: list[Block]


@cache
def _fonts() -> typst.Fonts:
    folders = [HERE / "fonts"]
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=folders)


def _printable(value: Any) -> Any:
    if isinstance(value, str):
        return _UNBROKEN.sub("\\g<0>\u200b", _UNSEEN.sub(" ", _JOINERS.sub("", value)))
    if isinstance(value, dict):
        return {key: _printable(inner) for key, inner in value.items()}
    return [_printable(inner) for inner in value] if isinstance(value, list | tuple) else value


def render(report: Report) -> bytes:
    """Reads no database, and may be called from any thread."""
    fields = {name: getattr(report, name) for name in Report.__slots__}
    return typst.compile(
        HERE / "typst" / "report.typ",
        font_paths=_fonts(),
        sys_inputs={"report": json.dumps(_printable(fields), ensure_ascii=False)},
    )
