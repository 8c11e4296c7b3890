"""Whether a comment may be shown, and with which characters hidden."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from analysis.bulk import slices
from analysis.models import Decision, Reading, Semester
from analysis.stats.contacts import find_contacts

MASK = "*"
REDACTED = "█"
RELEASING = (Decision.Action.UNMASK, Decision.Action.RELEASE, Decision.Action.REDACT)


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
        return "" if decision.action in RELEASING else "withheld"
    return reading.holds if reading.model else "unscreened"


def shown_text(text: str, decision: Decision | None) -> str:
    """Each hidden character is replaced by one other, so that opinions' offsets still hold."""
    action = decision.action if decision else None
    if action != Decision.Action.UNMASK:
        text = _covered(text, [contact.span for contact in find_contacts(text)], MASK)
    if decision and action == Decision.Action.REDACT:
        text = _covered(text, decision.redacted, REDACTED)
    return text


def _covered(text: str, spans: Sequence[Sequence[int]], cover: str) -> str:
    if not spans:
        return text
    hidden = {at for start, end in spans for at in range(start, end)}
    return "".join(cover if at in hidden else character for at, character in enumerate(text))
