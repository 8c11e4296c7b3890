"""What the administrator has said about how to read the files."""

import math
import re
from dataclasses import dataclass, field
from typing import TypedDict

from django.utils.translation import gettext as _

from analysis.importing.problems import Refused
from ml.text.normalise import fold

EVERY_ITEM = "*"


class ColumnChoice(TypedDict, total=False):
    role: str
    indicator: str
    scale: list[float]  # the minimum and the maximum
    points: dict[str, float | None]  # by option; None means "not answered"
    weight: float
    reversed: bool


@dataclass
class Choices:
    semester: str = ""
    columns: dict[str, ColumnChoice] = field(default_factory=dict)  # by header, or EVERY_ITEM
    numbers: dict[str, str] = field(default_factory=dict)  # the staff number a bare name means
    names: dict[str, str] = field(default_factory=dict)  # the right name for a staff number
    skip_sheets: list[str] = field(default_factory=list)
    skip_faulty_rows: bool = False
    use_remembered: bool = True


def parse_scale(text: str) -> list[float]:
    found = re.fullmatch(r"(?:(\d{1,4})\s*[-~–—]\s*)?(\d{1,4})", fold(text).strip())
    if found:
        maximum = float(found[2])
        minimum = float(found[1] or maximum <= 10)
        if minimum < maximum:
            return [minimum, maximum]
    raise Refused(_("看不懂分制“%(text)s”。请写成 1-5 或 0-100 这样。") % {"text": text})


def parse_points(text: str) -> dict[str, float | None]:
    points: dict[str, float | None] = {}
    for pair in re.split(r"[,;\n]", fold(text).strip(",; \n")):
        found = re.fullmatch(r"\s*(\S.*?)\s*=\s*(\d{1,4}(?:\.\d+)?)?\s*", pair)
        if not found:
            message = _("看不懂选项分值“%(text)s”。请写成 A=5,B=4,C=3 这样。")
            raise Refused(message % {"text": text})
        points[found[1]] = float(found[2]) if found[2] else None
    return points


def parse_weight(text: str) -> float:
    try:
        weight = float(fold(text).removesuffix("%"))
    except ValueError:
        weight = math.nan
    if not 0 < weight < 1e6:
        raise Refused(_("权重应是大于 0 的数，而不是“%(text)s”。") % {"text": text})
    return weight


def format_points(points: dict[str, float | None]) -> str:
    best_first = sorted(points.items(), key=lambda pair: -(pair[1] or 0))
    return ",".join(
        f"{word}=" + ("" if value is None else f"{value:g}") for word, value in best_first
    )


def choice_for(chosen: dict[str, ColumnChoice], label: str) -> ColumnChoice:
    return chosen.get(EVERY_ITEM, {}) | chosen.get(label, {})
