"""The points that students make, each named once however they word it."""

import csv
from dataclasses import dataclass
from pathlib import Path

KINDS = ("strength", "problem")
# A suggestion counts with the problem that it would fix. A lukewarm opinion has no theme.
KIND_OF_POLARITY = {"positive": "strength", "negative": "problem", "suggestion": "problem"}


@dataclass(frozen=True, slots=True)
class Theme:
    key: str
    # Where the theme is listed. An opinion under another indicator can have it too.
    indicator: str
    kind: str
    name: str
    english: str
    # A problem phrased as a request; blank for a strength.
    wish: str
    english_wish: str

    def title(self, language: str, polarity: str = "") -> str:
        chinese = language.startswith("zh")
        if polarity == "suggestion" and self.wish:
            return self.wish if chinese else self.english_wish
        return self.name if chinese else self.english


def _read() -> dict[str, Theme]:
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8", newline="") as rows:
        return {row["key"]: Theme(**row) for row in csv.DictReader(rows)}


THEMES = _read()
