"""Removing erased text from the stored responses, and from the database's free space."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

from analysis.models import (
    CaseNote,
    Comment,
    Decision,
    Job,
    Reading,
    ReplacedResponse,
    Response,
    Semester,
    State,
    digest_of,
)
from analysis.pipeline.jobs import enqueue


def blank_responses(class_ids: Iterable[int], digests: Collection[str]) -> int:
    """Their ratings stay. Returns how many there were."""
    count = 0
    for model in (Response, ReplacedResponse):
        rows = model.objects.filter(teaching_class__in=class_ids).values_list("pk", "comment")
        matching = [pk for pk, text in rows.iterator() if digest_of(text) in digests]
        count += model.objects.filter(pk__in=matching).update(comment="")
    return count


def erase_again(semester: Semester) -> None:
    """Blank the erased comments that an import has brought back."""
    erased = Decision.objects.filter(
        teaching_class__semester=semester, action=Decision.Action.ERASE
    )
    by_class = defaultdict(set)
    for class_id, digest in erased.values_list("teaching_class_id", "digest"):
        by_class[class_id].add(digest)
    with transaction.atomic():
        if sum(blank_responses([class_id], digests) for class_id, digests in by_class.items()):
            schedule_scrub()


def scrubs() -> QuerySet[Job]:
    return Job.objects.filter(function=f"{__name__}.{scrub.__name__}")


def schedule_scrub() -> None:
    if not scrubs().filter(state=State.WAITING).exists():
        enqueue(scrub)


def scrub() -> None:
    """Deleted rows linger in free pages and the write-ahead log until the files are rewritten."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            for model in (Response, ReplacedResponse, Reading, Comment, CaseNote):
                cursor.execute(f"VACUUM (FULL, ANALYZE) {model._meta.db_table}")
            return
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if cursor.fetchone()[0]:
            raise OperationalError("a reader holds the log")  # so the job is tried again
