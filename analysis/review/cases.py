"""Following up welfare and misconduct cases."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from analysis.models import CaseNote, Queue, Referral, ReplacedResponse, Response, User
from analysis.review.rights import referrals_for
from analysis.review.trail import audit_comment


@transaction.atomic
def update_cases(user: User, cases: Sequence[Referral], status: str, note: str = "") -> None:
    """The cases are of one text and kind. The note is for their reviewers, and is not audited."""
    Referral.objects.filter(pk__in=[case.pk for case in cases]).update(status=status)
    CaseNote.objects.bulk_create(
        CaseNote(referral=case, author=str(user), status=status, text=note) for case in cases
    )
    first, class_ids = cases[0], [case.teaching_class_id for case in cases]
    details = {"queue": first.queue, "status": str(status)}
    audit_comment(user, "case_update", first.semester, first.digest, class_ids, **details)


def reveal_source(user: User, case: Referral) -> list[tuple[str, int]]:
    """The file and row of one welfare comment; several if classmates wrote the very same."""
    if not referrals_for(user).filter(pk=case.pk, queue=Queue.WELFARE).exists():
        raise PermissionDenied
    audit_comment(user, "reveal_source", case.semester, case.digest, [case.teaching_class_id])
    text = case.semester.readings.get(digest=case.digest).text
    for model in (Response, ReplacedResponse):
        responses = model.objects.filter(teaching_class=case.teaching_class_id, comment=text)
        if sources := sorted(set(responses.values_list("source_file", "source_row"))):
            return sources
    return []
