"""Reviewers' decisions and corrections, by class and text."""

from collections.abc import Collection
from typing import TypeVar

from analysis.models import CASES, Correction, Decision, Referral, TeachingClass

J = TypeVar("J", Decision, Correction)

STRICTNESS = ("unmask", "release", "redact", "withhold", "erase")


def by_class_and_text(model: type[J], class_ids: Collection[int]) -> dict[tuple[int, str], J]:
    found = model.objects.filter(teaching_class__in=class_ids)
    return {(row.teaching_class_id, row.digest): row for row in found}


def strictness(decision: Decision) -> int:
    return STRICTNESS.index(decision.action)


def carry(source: TeachingClass, target: TeachingClass) -> None:
    """Copy judgements, and move cases, to a class that takes over another's responses.

    Where both have a decision the stricter stands; where both have a correction, the target's.
    """
    decided = by_class_and_text(Decision, [target.pk])
    for decision in Decision.objects.filter(teaching_class=source):
        rival = decided.get((target.pk, decision.digest))
        if rival is None or strictness(decision) > strictness(rival):
            decision.pk, decision.teaching_class = rival.pk if rival else None, target
            decision.save()
    corrected = Correction.objects.filter(teaching_class=target).values("digest")
    for correction in Correction.objects.filter(teaching_class=source).exclude(
        digest__in=corrected
    ):
        correction.pk, correction.teaching_class = None, target
        correction.save()
    for case in Referral.objects.filter(teaching_class=source, queue__in=CASES):
        _move_case(case, target)


def _move_case(case: Referral, target: TeachingClass) -> None:
    twin, _ = Referral.objects.get_or_create(
        semester_id=target.semester_id,
        queue=case.queue,
        digest=case.digest,
        teaching_class=target,
        defaults={"score": case.score, "status": case.status},
    )
    if twin.status == Referral.Status.DONE:
        twin.status = case.status
        twin.save()
    case.notes.update(referral=twin)
    case.delete()
