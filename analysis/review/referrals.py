"""Fills the review queues from what the models found."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from analysis.bulk import insert_rows, slices
from analysis.models import (
    CASES,
    Chunk,
    Comment,
    Correction,
    Decision,
    Edition,
    Placement,
    Queue,
    Reading,
    Referral,
    Semester,
    State,
)
from analysis.review.alerts import announce_cases
from analysis.stats.contacts import find_contacts

DOUBTFUL = 0.6
# More than an office will read. Each analysis tops the queue up again.
MOST_DOUBTS = 1000
HOLD_COLUMNS = ("digest", "holds", "abuse_score", "misconduct_score", "welfare_score")
JUDGED = ("digest", "teaching_class_id")

Key = tuple[str, str, int]  # queue, digest, class


def drafted_comments(semester: Semester, digests: Iterable[str]) -> QuerySet[Comment]:
    # As a join, a database would sooner walk the whole draft than look the digests up.
    placed = Placement.objects.filter(
        unit=OuterRef("unit"), edition__semester=semester, edition__state=Edition.State.DRAFT
    )
    return Comment.objects.filter(Exists(placed), digest__in=digests)


def refer_chunk(chunk: Chunk) -> None:
    """A student in trouble does not wait for the rest of the run. Needs the semester locked."""
    semester = chunk.run.semester
    queues = _for_holds(chunk.readings.all())
    wanted = {
        (queue, comment.digest, comment.teaching_class_id): score
        for comment in drafted_comments(semester, queues)
        for queue, score in queues[comment.digest].items()
    }
    _store(semester, wanted, semester.referrals.filter(digest__in=queues))


def refer_draft(draft: Edition) -> None:
    """Bring every queue in step with a new draft. Needs the semester locked."""
    semester = draft.semester
    queues = _for_holds(semester.readings.all())
    failed = semester.readings.filter(model="", chunk__state=State.DONE)
    queues |= {
        digest: {Queue.UNREADABLE: 1.0} for digest in failed.values_list("digest", flat=True)
    }
    decisions = Decision.objects.filter(teaching_class__semester=semester)
    decided = {(d, c): a for d, c, a in decisions.values_list(*JUDGED, "action")}
    corrections = Correction.objects.filter(teaching_class__semester=semester)
    doubts = _doubts(semester)

    wanted: dict[Key, float] = {}
    doubted = defaultdict(list)
    unanalysed = 0
    comments = Comment.objects.filter(unit__placements__edition=draft)
    columns = ("digest", "teaching_class_id", "status", "hold", "original")
    for digest, class_id, status, hold, original in comments.values_list(*columns).iterator(10_000):
        if digest in queues:
            wanted |= {(queue, digest, class_id): score for queue, score in queues[digest].items()}
        elif hold == "unscreened":
            unanalysed += 1
        elif contacts := original and find_contacts(original):
            wanted[Queue.CONTACT, digest, class_id] = max(found.certainty for found in contacts)
        elif (digest, class_id) in decided:
            unmasked = decided[digest, class_id] == Decision.Action.UNMASK
            wanted[Queue.CONTACT if unmasked else Queue.MANUAL, digest, class_id] = 0
        elif digest in doubts and status == Comment.Status.COUNTED:
            doubted[digest].append(class_id)
    wanted |= _most_doubtful(doubted, doubts, set(corrections.values_list(*JUDGED)))
    _store(semester, wanted, semester.referrals.all())
    Edition.objects.filter(pk=draft.pk).update(unanalysed=unanalysed)


def _for_holds(readings: QuerySet[Reading]) -> dict[str, dict[str, float]]:
    """A case goes to no other queue, where someone who is not named could read or release it."""
    queues = {}
    row: Any
    for row in readings.filter(holds__gt="").values_list(*HOLD_COLUMNS, named=True):
        holds = row.holds.split()
        cases = {str(queue): getattr(row, f"{queue}_score") for queue in CASES if queue in holds}
        other = Queue.ABUSE if Queue.ABUSE in holds else Queue.UNREADABLE
        queues[row.digest] = cases or {other: row.abuse_score}
    return queues


def _doubts(semester: Semester) -> dict[str, float]:
    readings = semester.readings.filter(Q(disputed=True) | Q(confidence__lt=DOUBTFUL))
    rows = readings.exclude(model="").values_list("digest", "confidence", "disputed")
    return {digest: 1 - confidence + disputed / 4 for digest, confidence, disputed in rows}


def _most_doubtful(
    classes: dict[str, list[int]], doubts: dict[str, float], corrected: set[tuple[str, int]]
) -> Iterator[tuple[Key, float]]:
    settled = {d for d, ids in classes.items() if all((d, pk) in corrected for pk in ids)}
    offered = nlargest(MOST_DOUBTS, classes.keys() - settled, key=lambda d: (doubts[d], d))
    for digest in (*settled, *offered):
        for class_id in classes[digest]:
            yield (Queue.DOUBT, digest, class_id), doubts[digest]


def _store(semester: Semester, wanted: dict[Key, float], stored: QuerySet[Referral]) -> None:
    new, stale = dict(wanted), []
    live = {key[:2] for key in wanted}
    for referral in stored:
        score = new.pop((referral.queue, referral.digest, referral.teaching_class_id), None)
        if score is None:
            if _may_go(referral, moved=(referral.queue, referral.digest) in live):
                stale.append(referral.pk)
        elif score != referral.score:
            Referral.objects.filter(pk=referral.pk).update(score=score)
    for some in slices(stale, 5000):
        Referral.objects.filter(pk__in=some).delete()
    rows = [(semester.pk, str(key[0]), *key[1:], score) for key, score in sorted(new.items())]
    insert_rows(Referral, ("semester_id", "queue", "digest", "teaching_class_id", "score"), rows)
    for case_queue in CASES:
        if class_ids := {class_id for queue, _, class_id in new if queue == case_queue}:
            announce_cases(semester, case_queue, class_ids)


def _may_go(referral: Referral, moved: bool) -> bool:
    """Replacing or undoing an import makes a student's trouble no less, so a case stays."""
    if referral.queue not in CASES:
        return True
    return moved and referral.status == Referral.Status.WAITING and not referral.notes.exists()
