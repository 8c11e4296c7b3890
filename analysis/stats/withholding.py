"""Taking comments out of releases at once: the one change that a release ever undergoes."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from analysis.models import Comment, Decision, Edition, Placement, Reading, Semester, Unit
from analysis.stats.comments import HELD, comment_tally
from analysis.stats.judgements import by_class_and_text
from analysis.stats.outlines import outline_of
from analysis.stats.screening import UNSCREENED, hold_on, screened, shown_text
from analysis.stats.sums import adjust_sums
from analysis.stats.tally import Tally, add, dump, load
from analysis.stats.units import fingerprint


def enforce_holds(semester: Semester, class_ids: Collection[int] | None = None) -> None:
    """Hold each released comment that is now flagged, withheld or redacted.

    Call it with the semester locked. Lifting a hold waits for the next publication.
    """
    if not semester.editions.filter(number__isnull=False).exists():
        return
    objections = Decision.objects.filter(teaching_class__semester=semester).exclude(
        action__in=[Decision.Action.RELEASE, Decision.Action.UNMASK]
    )
    if class_ids is not None:
        objections = objections.filter(teaching_class__in=class_ids)
    comments = _suspects(semester, objections, class_ids)
    classes = {comment.teaching_class_id for comment in comments}
    readings = screened(semester, {comment.digest for comment in comments})
    decisions = by_class_and_text(Decision, classes)
    # A merge or re-import can move a released comment to another class, where it is then judged.
    drafted = Unit.objects.filter(
        teaching_class__in=classes, placements__edition__state=Edition.State.DRAFT
    )
    gone = classes - set(drafted.values_list("teaching_class_id", flat=True))
    objected = set(objections.values_list("digest", flat=True))

    due: dict[int, list[Comment]] = defaultdict(list)
    for comment in comments:
        decision = decisions.get((comment.teaching_class_id, comment.digest))
        comment.hold = hold_on(readings.get(comment.digest, UNSCREENED), decision)
        moved = comment.teaching_class_id in gone and comment.digest in objected
        if moved or _shows_too_much(comment, decision):
            comment.hold = "withheld"
        if comment.hold:
            due[comment.unit_id].append(comment)
    for unit in Unit.objects.filter(pk__in=due):
        _withhold(unit, due[unit.pk])


def _shows_too_much(comment: Comment, decision: Decision | None) -> bool:
    written = comment.original or comment.text
    allowed = shown_text(written, decision)
    return allowed != comment.text and any(
        original == shown != now
        for original, shown, now in zip(written, comment.text, allowed, strict=True)
    )


def _suspects(
    semester: Semester, objections: QuerySet[Decision], class_ids: Collection[int] | None
) -> list[Comment]:
    visible = Comment.objects.exclude(status=HELD)
    found = list(visible.filter(digest__in=objections.values("digest")))
    if class_ids is None:
        flagged = Reading.objects.filter(semester=semester, holds__gt="")
        found += visible.filter(digest__in=flagged.values("digest"))
    else:
        units = semester.units.filter(Q(teaching_class__in=class_ids) | Q(teaching_class=None))
        found += visible.filter(unit__in=units, teaching_class__in=class_ids)
    releases = Placement.objects.filter(
        unit__in={comment.unit_id for comment in found},
        edition__semester=semester,
        edition__number__isnull=False,
    )
    released = set(releases.values_list("unit_id", flat=True))
    return list({comment.pk: comment for comment in found if comment.unit_id in released}.values())


def _withhold(unit: Unit, comments: list[Comment]) -> None:
    change = {f"status:{HELD}": len(comments)}
    add(change, comment_tally(comments), -1)
    for comment in comments:
        comment.status = HELD
    Comment.objects.bulk_update(comments, ["status", "hold"])
    _retally(unit, change, comments)


def remove_comments(comments: QuerySet[Comment]) -> None:
    """Delete them from every edition, figures included. Call it with the semester locked."""
    by_unit: dict[int, list[Comment]] = defaultdict(list)
    for comment in comments:
        by_unit[comment.unit_id].append(comment)
    comments.delete()
    for unit in Unit.objects.filter(pk__in=by_unit):
        change = {key: -count for key, count in comment_tally(by_unit[unit.pk]).items()}
        _retally(unit, change, by_unit[unit.pk])


def _retally(unit: Unit, change: Tally, comments: list[Comment]) -> None:
    tally = load(unit.tally)
    add(tally, change)
    unit.tally, unit.outline = dump(tally), outline_of(tally)
    unit.fingerprint = fingerprint(unit.fingerprint, [comment.pk for comment in comments])
    unit.save(update_fields=["tally", "outline", "fingerprint"])
    # Discarded editions are about to go, and one being built has no sums yet.
    editions = Edition.objects.filter(placements__unit=unit)
    for edition in editions.exclude(state__in=[Edition.State.BUILDING, Edition.State.DISCARDED]):
        adjust_sums(edition, [(unit, change)])
