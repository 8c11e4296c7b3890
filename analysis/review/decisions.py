"""Releasing, withholding and redacting a text, in one class or several."""

import re
from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from analysis.models import Decision, Queue, Reading, Referral, User
from analysis.review.rights import is_named_for
from analysis.review.trail import audit_comment
from analysis.stats.draft import resummarise
from analysis.stats.screening import RELEASING, shown_text
from ml.verdict import Span


class ReviewError(Exception):
    """Its message is fit to show."""


def locate(text: str, quotation: str) -> list[Span]:
    """Everywhere that it occurs, spaces aside: a browser does not copy them faithfully."""
    pattern = r"\s*".join(map(re.escape, "".join(quotation.split())))
    return [found.span() for found in re.finditer(pattern, text)] if pattern else []


def _redactions(text: str, words: str) -> list[Span]:
    spans: set[Span] = set()
    masked = shown_text(text, None)
    for quotation in filter(str.strip, re.split("[|｜]", words)):
        if not (found := locate(text, quotation) + locate(masked, quotation)):
            raise ReviewError(_("评语中没有“%(words)s”。") % {"words": quotation.strip()})
        spans.update(found)
    if not spans:
        raise ReviewError(_("请先选中或输入要涂黑的字词。"))
    return sorted(spans)


@transaction.atomic
def decide(
    user: User, reading: Reading, class_ids: Collection[int], action: str, words: str = ""
) -> None:
    """`words` are those to redact, with bars between. The classes must not be the user's own."""
    semester = reading.semester
    semester.lock()
    if action in RELEASING and not is_named_for(user, reading.holds):
        raise ReviewError(_("这条评语还涉及您不负责的类别，须由兼任这两类的审核人放行。"))
    spans = _redactions(reading.text, words) if action == Decision.Action.REDACT else []
    earlier = Decision.objects.filter(teaching_class__in=class_ids, digest=reading.digest)
    # A second redaction adds to the first.
    hidden = dict(earlier.values_list("teaching_class_id", "redacted")) if spans else {}
    earlier.delete()
    fields = {"digest": reading.digest, "action": action, "made_by": user}
    Decision.objects.bulk_create(
        Decision(teaching_class_id=pk, redacted=[*hidden.get(pk, ()), *spans], **fields)
        for pk in class_ids
    )
    _keep_in_sight(reading, class_ids)
    resummarise(semester, class_ids)
    audit_comment(user, "decide", semester, reading.digest, class_ids, decision=str(action))


def _keep_in_sight(reading: Reading, class_ids: Collection[int]) -> None:
    """A withheld comment is on no other page, so it needs a queue where it can be found again."""
    referrals = reading.semester.referrals.filter(
        queue__in=Queue.values, digest=reading.digest, teaching_class__in=class_ids
    )
    referrals.filter(queue=Queue.DOUBT).delete()
    listed = set(referrals.values_list("teaching_class_id", flat=True))
    fields = {"semester": reading.semester, "digest": reading.digest, "queue": Queue.MANUAL}
    Referral.objects.bulk_create(
        Referral(teaching_class_id=pk, score=0, **fields) for pk in set(class_ids) - listed
    )


@transaction.atomic
def undo_decision(user: User, reading: Reading, class_ids: Collection[int]) -> None:
    semester = reading.semester
    semester.lock()
    text = {"teaching_class__in": class_ids, "digest": reading.digest}
    if Decision.objects.filter(**text).delete()[0]:
        semester.referrals.filter(queue=Queue.MANUAL, **text).delete()
        resummarise(semester, class_ids)
        audit_comment(user, "undo_decision", semester, reading.digest, class_ids)
