"""The summary writer: it keeps a semester's draft in step with its responses and verdicts."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef
from django.utils import timezone

from analysis.bulk import slices
from analysis.models import Edition, Item, Placement, Response, Semester, Touch, Unit
from analysis.review.boilerplate import mark_boilerplate
from analysis.review.referrals import refer_draft
from analysis.review.scrubbing import erase_again
from analysis.stats.scores import RatedItem
from analysis.stats.sums import adjust_sums, write_sums
from analysis.stats.tally import load
from analysis.stats.units import class_units, place, store
from analysis.stats.withholding import enforce_holds

State = Edition.State
RESPONSES_AT_A_TIME = 12_000
# Long enough for a page or export that began on the old draft to end on it.
KEEP_DISCARDED = timedelta(minutes=2)


def summarise(semester: Semester) -> None:
    """Build a new draft out of sight, in short transactions, and swap it in with one."""
    erase_again(semester)
    mark_boilerplate(semester)
    while not _rebuild(semester):
        pass
    collect_discarded()


def resummarise(semester: Semester, class_ids: Collection[int]) -> None:
    """Apply the decisions and corrections on a few classes, and hold what they say to hold."""
    with transaction.atomic():
        semester.lock()
        Touch.objects.bulk_create(Touch(teaching_class_id=class_id) for class_id in class_ids)
        if draft := semester.editions.filter(state=State.DRAFT).first():
            _replace_classes(draft, class_ids)
        enforce_holds(semester, class_ids)


def _rebuild(semester: Semester) -> bool:
    """False if an import changed the responses meanwhile, so that the work must be done again."""
    touches = Touch.objects.filter(teaching_class__semester=semester)
    with transaction.atomic():
        semester.lock()
        edition = _begin(Semester.objects.get(pk=semester.pk))
        last_touch = touches.aggregate(last=Max("pk"))["last"] or 0
        stored = _stored(semester)
    # A draft that began later and finished sooner discards this one, and is at least as new.
    building = Edition.objects.filter(pk=edition.pk, state=State.BUILDING)
    for class_ids in _batches(stored):
        units = class_units(edition, class_ids)
        with transaction.atomic():
            semester.lock()
            if not building.exists():
                return True
            place(edition, store(units))
    with transaction.atomic():
        semester.lock()
        if not building.exists():
            return True
        if _stored(semester) != stored:
            return False
        write_sums(edition)
        older = semester.editions.filter(pk__lt=edition.pk, state__in=[State.BUILDING, State.DRAFT])
        older.update(state=State.DISCARDED, changed_at=timezone.now())
        building.update(state=State.DRAFT, changed_at=timezone.now())
        touches.filter(pk__lte=last_touch).delete()
        _replace_classes(edition, set(touches.values_list("teaching_class_id", flat=True)))
        enforce_holds(semester)
        refer_draft(edition)
    return True


def _begin(semester: Semester) -> Edition:
    items = Item.objects.filter(questionnaire__semester=semester)
    return Edition.objects.create(
        semester=semester,
        state=State.BUILDING,
        min_responses=semester.min_responses,
        min_ranked=semester.min_ranked,
        items=list(items.values(*(field.name for field in fields(RatedItem)))),
    )


def _stored(semester: Semester) -> list[tuple[Any, ...]]:
    """Each class's id, number of responses and newest response."""
    responses = Response.objects.filter(teaching_class__semester=semester)
    by_class = responses.values_list("teaching_class_id").order_by("teaching_class_id")
    return list(by_class.annotate(Count("pk"), Max("pk")))


def _batches(stored: list[tuple[Any, ...]]) -> Iterator[list[int]]:
    batch, size = [], 0
    for class_id, responses, _ in stored:
        batch.append(class_id)
        size += responses
        if size >= RESPONSES_AT_A_TIME:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _replace_classes(draft: Edition, class_ids: Collection[int]) -> None:
    for some in slices(sorted(class_ids), 100):
        old = set(Unit.objects.filter(placements__edition=draft, teaching_class__in=some))
        new = set(store(class_units(draft, some)))
        draft.placements.filter(unit__in=old - new).delete()
        place(draft, new - old)
        removed = [(u, {key: -n for key, n in load(u.tally).items()}) for u in old - new]
        adjust_sums(draft, [*removed, *((unit, load(unit.tally)) for unit in new - old)])
        Unit.objects.filter(pk__in=[unit.pk for unit in old - new], placements=None).delete()


def collect_discarded(age: timedelta = KEEP_DISCARDED) -> None:
    """Delete old drafts and previews, with the units that no other edition has."""
    expired = Edition.objects.filter(state=State.DISCARDED, changed_at__lte=timezone.now() - age)
    for edition in expired.select_related("semester"):
        elsewhere = Placement.objects.filter(unit=OuterRef("pk")).exclude(edition=edition)
        for some in slices(list(edition.placements.values_list("unit_id", flat=True)), 300):
            with transaction.atomic():
                edition.semester.lock()
                Unit.objects.filter(~Exists(elsewhere), pk__in=some).only("pk").delete()
                edition.placements.filter(unit__in=some).delete()
        edition.delete()
