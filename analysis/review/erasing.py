"""Erasing a comment or a semester for good."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from analysis.models import (
    Comment,
    Correction,
    Decision,
    Import,
    Reading,
    Referral,
    Semester,
    SpotCheck,
    State,
    User,
    audit,
)
from analysis.review.decisions import ReviewError
from analysis.review.referrals import drafted_comments
from analysis.review.scrubbing import blank_responses, schedule_scrub
from analysis.review.trail import audit_comment
from analysis.stats.draft import resummarise
from analysis.stats.withholding import remove_comments


def _lock_when_idle(semester: Semester) -> None:
    """A worker has texts in hand, and would write them back."""
    semester.lock()
    if semester.runs.filter(state=State.RUNNING).exists():
        raise ReviewError(_("该学期正在分析，请等分析结束或取消分析后再删除。"))


@transaction.atomic
def erase_comment(user: User, reading: Reading, class_ids: Collection[int]) -> None:
    """The text stays only in the other classes that have it now.

    Old releases and replaced responses may have it under a class that it has since left.
    """
    semester, digest = reading.semester, reading.digest
    _lock_when_idle(semester)
    holders = drafted_comments(semester, [digest]).values_list("teaching_class_id", flat=True)
    spared = set(holders) - set(class_ids)
    cleared = semester.classes.exclude(pk__in=spared).values_list("pk", flat=True)
    text = {"digest": digest, "teaching_class__in": cleared}
    blank_responses(cleared, {digest})
    remove_comments(Comment.objects.filter(**text))
    Decision.objects.filter(**text).exclude(action=Decision.Action.ERASE).delete()
    for model in (Correction, SpotCheck, Referral):
        model.objects.filter(**text).delete()
    erased = {"digest": digest, "action": Decision.Action.ERASE, "made_by": user}
    Decision.objects.bulk_create(
        [Decision(teaching_class_id=pk, **erased) for pk in class_ids], ignore_conflicts=True
    )
    if not spared:
        reading.delete()
    resummarise(semester, class_ids)
    audit_comment(user, "erase_comment", semester, digest, class_ids)
    schedule_scrub()


@transaction.atomic
def erase_semester(user: User, semester: Semester) -> None:
    """Teachers, courses, departments and the audit log stay."""
    _lock_when_idle(semester)
    audit(user, "erase_semester", semester)
    for batch in Import.objects.filter(changes__teaching_class__semester=semester).distinct():
        # Or the same files would later be taken for ones that are already stored.
        batch.digest = ""
        batch.semesters = [name for name in batch.semesters if name != semester.name]
        if batch.semesters:
            batch.save()
        else:
            batch.delete()
    semester.delete()
    schedule_scrub()
