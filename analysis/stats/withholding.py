"""Taking comments out of releases at once: the one change that a release ever undergoes."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from analysis.models import Comment, Decision, Edition, Placement, Reading, Semester, Unit
from analysis.stats.comments import HELD, comment_tally
from analysis.stats.judgements import by_class_and_text
from analysis.stats.screening import UNSCREENED, hold_on, screened, shown_text
from analysis.stats.sums import adjust_sums
from analysis.stats.tally import add, dump, load
from analysis.stats.units import fingerprint


def enforce_holds(semester: Semester, class_ids: Collection[int] | None = None) -> None:
    """Hold each released comment that is now flagged, withheld or redacted.

    Call it with the semester locked. Lifting a hold waits for the next publication.
    """
    if not semester.editions.filter(number__isnull=False).exists():
        return
    objections = Decision.objects.filter(teaching_class__semester=semester).exclude(
        action=Decision.Action.RELEASE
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
        redacted = shown_text(comment.text, decision) != comment.text
        if redacted or (comment.teaching_class_id in gone and comment.digest in objected):
            comment.hold = "withheld"
        if comment.hold:
            due[comment.unit_id].append(comment)
    for unit in Unit.objects.filter(pk__in=due):
        _withhold(unit, due[unit.pk])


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
    tally = load(unit.tally)
    add(tally, change)
    unit.tally = dump(tally)
    unit.fingerprint = fingerprint(unit.fingerprint, [comment.pk for comment in comments])
    unit.save(update_fields=["tally", "fingerprint"])
    # Discarded editions are about to go, and one being built has no sums yet.
    editions = Edition.objects.filter(placements__unit=unit)
    for edition in editions.exclude(state__in=[Edition.State.BUILDING, Edition.State.DISCARDED]):
        adjust_sums(edition, [(unit, change)])
