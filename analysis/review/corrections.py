"""Correcting the models' sentiment or opinions for a text, in one class or several."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from analysis.models import Correction, Reading, User
from analysis.review.trail import audit_comment
from analysis.stats.draft import resummarise


@transaction.atomic
def correct(user: User, reading: Reading, class_ids: Collection[int], **fields: Any) -> None:
    """Set `sentiment`, `opinions` or both. A blank sentiment or null opinions is the model's."""
    semester = reading.semester
    semester.lock()
    Correction.objects.bulk_create(
        [
            Correction(teaching_class_id=pk, digest=reading.digest, made_by=user, **fields)
            for pk in class_ids
        ],
        update_conflicts=True,
        unique_fields=["teaching_class", "digest"],
        update_fields=[*fields, "made_by", "made_at"],
    )
    corrections = Correction.objects.filter(teaching_class__in=class_ids, digest=reading.digest)
    corrections.filter(sentiment="", opinions__isnull=True).delete()
    resummarise(semester, class_ids)
    if fields.get("sentiment") or fields.get("opinions") is not None:
        sentiment = fields.get("sentiment", "")
        audit_comment(user, "correct", semester, reading.digest, class_ids, sentiment=sentiment)
    else:
        audit_comment(user, "undo_correction", semester, reading.digest, class_ids)
