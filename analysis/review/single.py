"""One text in one class, opened by an administrator to correct, withhold or erase it."""

from dataclasses import dataclass

from analysis.models import Comment, Correction, Decision, Reading, Referral, TeachingClass, User
from analysis.review.referrals import drafted_comments
from analysis.review.rights import is_named_for, not_own
from analysis.stats.comments import Frozen, freeze
from analysis.stats.screening import UNSCREENED, screened


@dataclass(frozen=True, slots=True)
class Opened:
    teaching_class: TeachingClass
    reading: Reading
    decision: Decision | None
    shown: Frozen
    twins: list[int]  # the other classes with the same text, less the user's own


def open_comment(user: User, class_id: int, digest: str) -> Opened | None:
    """It may have left the draft, and be only in a release or a case."""
    taught = TeachingClass.objects.filter(pk=class_id).select_related("semester", "course").first()
    if taught is None:
        return None
    text = {"teaching_class": taught, "digest": digest}
    reading = taught.semester.readings.filter(digest=digest).first()
    places = (model.objects.filter(not_own(user), **text) for model in (Comment, Referral))
    if reading is None or not any(place.exists() for place in places):
        return None
    decision = Decision.objects.filter(**text).first()
    verdict = screened(taught.semester, [digest]).get(digest, UNSCREENED)
    shown = freeze(reading.text, verdict, decision, Correction.objects.filter(**text).first())
    if shown.hold and not is_named_for(user, reading.holds):
        return None
    others = drafted_comments(taught.semester, [digest]).filter(not_own(user))
    twins = set(others.values_list("teaching_class_id", flat=True)) - {class_id}
    return Opened(taught, reading, decision, shown, sorted(twins))
