"""Whether a comment may be shown, and with which characters hidden."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from analysis.bulk import slices
from analysis.models import Decision, Reading, Semester

# Long enough for a phone or student number, however it is grouped; a year range is spared.
PERSONAL_NUMBER = re.compile(r"(?<!\d)(?!20\d\d-20\d\d(?!\d))\d{3}(?:[ -]?\d){4,}")
MASK = "*"
REDACTED = "█"


class Screened(NamedTuple):
    """The part of a Reading that summaries need. The defaults are those of an unread text."""

    model: str = ""
    sentiment: str = ""
    emotion: str = ""
    flags: str = ""
    holds: str = ""
    marks: str = ""
    boilerplate: bool = False
    opinions: list[Any] | None = None
    attended: str | None = None  # JSON, which is only passed on


UNSCREENED = Screened()


def screened(semester: Semester, digests: Collection[str]) -> dict[str, Screened]:
    columns: list[Any] = [*Screened._fields[:-1], Cast("attended", TextField())]
    readings = Reading.objects.filter(semester=semester).exclude(model="")
    return {
        digest: Screened(*values)
        for some in slices(list(digests), 5000)
        for digest, *values in readings.filter(digest__in=some).values_list("digest", *columns)
    }


def hold_on(reading: Screened, decision: Decision | None) -> str:
    """Why teachers and deans may not see a comment, or nothing if they may."""
    if decision:
        return "withheld" if decision.action == Decision.Action.WITHHOLD else ""
    return reading.holds if reading.model else "unscreened"


def shown_text(text: str, decision: Decision | None) -> str:
    """Each hidden character is replaced by one other, so that opinions' offsets still hold."""
    text = PERSONAL_NUMBER.sub(lambda number: MASK * len(number[0]), text)
    if decision and decision.action == Decision.Action.REDACT:
        for start, end in decision.redacted:
            text = text[:start] + REDACTED * len(text[start:end]) + text[end:]
    return text
