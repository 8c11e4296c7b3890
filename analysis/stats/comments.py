"""A comment's row in a unit, from the models' reading and what people decided, and its tally."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from analysis.models import Comment, Correction, Decision
from analysis.stats.screening import REDACTED, Screened, hold_on, shown_text
from analysis.stats.tally import Tally, compact_json

COUNTED, NOISE, BOILERPLATE, HELD = Comment.Status.values


class Frozen(NamedTuple):
    """The columns of a Comment that do not say where it is, with JSON as text."""

    status: str
    sentiment: str
    emotion: str
    tags: str
    hold: str
    text: str
    original: str
    model: str
    corrected: bool
    opinions: str
    attended: str


def freeze(
    text: str, reading: Screened, decision: Decision | None, correction: Correction | None
) -> Frozen:
    sentiment, opinions = reading.sentiment, reading.opinions or []
    if correction:
        sentiment = correction.sentiment or sentiment
        opinions = opinions if correction.opinions is None else correction.opinions
    hold = hold_on(reading, decision)
    if hold:
        status = HELD
    elif reading.boilerplate and not correction:
        status = BOILERPLATE
    elif not sentiment or (_is_noise(reading) and not correction):
        status = NOISE
    else:
        status = COUNTED
    shown = shown_text(text, decision)
    if decision:
        # A theme would say again what a redaction hides.
        opinions = [[*o[:4], ""] if REDACTED in shown[slice(*o[2])] else o for o in opinions]
    tags = sorted(
        {f"{indicator}:{polarity}:{theme}" for indicator, polarity, *_, theme in opinions}
    )
    return Frozen(
        status,
        sentiment,
        reading.emotion,
        f"|{'|'.join(tags)}|" if tags else "",
        hold,
        shown,
        "" if shown == text else text,
        reading.model,
        correction is not None,
        compact_json(opinions) if opinions else "[]",
        reading.attended or "[]",
    )


def _is_noise(reading: Screened) -> bool:
    # A reviewer can release an unreadable comment, but the models' verdict on it is a guess.
    return "noise" in reading.flags or any(m in reading.marks for m in ("no_opinion", "unreadable"))


def position(salt: str, class_id: int, digest: str, occurrence: int) -> int:
    """A random place that depends on nothing in the file's order."""
    hashed = hashlib.blake2b(f"{salt}{class_id}:{digest}{occurrence}".encode(), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


def comment_tally(comments: Iterable[Frozen | Comment]) -> Tally:
    """Each count is of comments, so that it equals the length of the list behind it."""
    keys: list[str] = []
    for comment in comments:
        keys.append(f"status:{comment.status}")
        if comment.status != COUNTED:
            continue
        keys.append(f"sentiment:{comment.sentiment}")
        if comment.emotion:
            keys.append(f"emotion:{comment.emotion}")
        said: set[str] = set()
        for tag in comment.tags.split("|")[1:-1]:
            indicator, polarity, theme = tag.split(":", 2)
            said.update((f"mention:{indicator}", f"opinion:{indicator}:{polarity}"))
            if theme:
                said.update((f"theme:{tag}", f"theme_total:{theme}"))
        keys.extend(said)
    return dict(sorted(Counter(keys).items()))
