"""Making the unit of a class, and storing units."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from analysis.bulk import insert_rows
from analysis.models import (
    Comment,
    Correction,
    Decision,
    Edition,
    Placement,
    Response,
    TeachingClass,
    Unit,
    digest_of,
)
from analysis.stats.comments import Frozen, comment_tally, freeze, position
from analysis.stats.judgements import by_class_and_text
from analysis.stats.outlines import outline_of
from analysis.stats.scores import RatedItem, Ratings, rating_tally
from analysis.stats.screening import UNSCREENED, screened
from analysis.stats.tally import compact_json, dump, score_of

COMMENT_COLUMNS = ("position", "teaching_class_id", "digest", *Frozen._fields)


@dataclass(slots=True)
class NewUnit:
    unit: Unit
    comments: list[tuple[Any, ...]]  # in COMMENT_COLUMNS


def fingerprint(*content: object) -> str:
    return hashlib.blake2b(repr(content).encode(), digest_size=16).hexdigest()


def class_units(edition: Edition, class_ids: Sequence[int]) -> list[NewUnit]:
    """Unsaved units for those of the classes that have responses."""
    ratings: dict[int, list[Ratings]] = defaultdict(list)
    texts: dict[int, list[str]] = defaultdict(list)
    responses = Response.objects.filter(teaching_class__in=class_ids)
    for class_id, given, text in responses.values_list("teaching_class_id", "ratings", "comment"):
        ratings[class_id].append(given)
        if text.strip():
            texts[class_id].append(text)
    comments = _comment_rows(edition, texts)

    items: dict[int, list[RatedItem]] = defaultdict(list)
    for item in edition.items:
        items[item["questionnaire_id"]].append(RatedItem(**item))
    teams: dict[int, list[int]] = defaultdict(list)
    taught = TeachingClass.teachers.through.objects.filter(teachingclass__in=class_ids)
    for class_id, teacher_id in taught.values_list("teachingclass_id", "teacher_id"):
        teams[class_id].append(teacher_id)

    classes = TeachingClass.objects.filter(pk__in=ratings).select_related("course").order_by("pk")
    return [
        _class_unit(c, teams[c.pk], items[c.questionnaire_id], ratings[c.pk], comments[c.pk])
        for c in classes
    ]


def _comment_rows(
    edition: Edition, texts: dict[int, list[str]]
) -> dict[int, list[tuple[int, str, Frozen]]]:
    semester = edition.semester
    digests = {text: digest_of(text) for written in texts.values() for text in written}
    readings = screened(semester, digests.values())
    decisions = by_class_and_text(Decision, list(texts))
    corrections = by_class_and_text(Correction, list(texts))
    rows = defaultdict(list)
    for class_id, written in texts.items():
        for text, copies in Counter(written).items():
            digest = digests[text]
            reading, key = readings.get(digest, UNSCREENED), (class_id, digest)
            frozen = freeze(text, reading, decisions.get(key), corrections.get(key))
            for copy in range(copies):
                rows[class_id].append((position(semester.salt, *key, copy), digest, frozen))
        rows[class_id].sort()
    return rows


def _class_unit(
    taught: TeachingClass,
    teacher_ids: list[int],
    items: list[RatedItem],
    ratings: list[Ratings],
    comments: list[tuple[int, str, Frozen]],
) -> NewUnit:
    tally = {"classes": 1, "responses": len(ratings)}
    if taught.enrolled:
        tally |= {"enrolled": max(taught.enrolled, len(ratings)), "responded": len(ratings)}
    tally |= rating_tally(items, ratings) | comment_tally(frozen for *_, frozen in comments)
    signature = [
        sorted(crc32(repr([v and float(v) for v in given]).encode()) for given in ratings),
        sorted(int(digest[:8], 16) for _, digest, _ in comments),
    ]
    fields = {
        "semester_id": taught.semester_id,
        "key": f"class-{taught.pk}",
        "teaching_class_id": taught.pk,
        "course_id": taught.course_id,
        "course_type": taught.course_type,
        "department_id": taught.department_id,
        "questionnaire_id": taught.questionnaire_id,
        "team": " ".join(map(str, sorted(teacher_ids))),
        "code": taught.code,
        "title": taught.course.name,
        "responses": len(ratings),
        "score": score_of(tally),
        "outline": outline_of(tally),
        "tally": dump(tally),
        "signatures": compact_json({taught.pk: signature}),
    }
    rows = [(place, taught.pk, digest, *frozen) for place, digest, frozen in comments]
    return NewUnit(Unit(**fields, fingerprint=fingerprint(fields, rows)), rows)


def store(candidates: Sequence[NewUnit]) -> list[Unit]:
    """Save units, or take in their place the identical ones that another edition has."""
    identical = Unit.objects.filter(fingerprint__in=[new.unit.fingerprint for new in candidates])
    known = dict(identical.values_list("fingerprint", "pk"))
    for new in candidates:
        new.unit.pk = known.get(new.unit.fingerprint)
    fresh = [new for new in candidates if new.unit.pk is None]
    Unit.objects.bulk_create([new.unit for new in fresh], batch_size=500)
    insert_rows(
        Unit.teachers.through,
        ("unit_id", "teacher_id"),
        [(new.unit.pk, teacher) for new in fresh for teacher in new.unit.teacher_ids],
    )
    insert_rows(
        Comment,
        ("unit_id", *COMMENT_COLUMNS),
        [(new.unit.pk, *row) for new in fresh for row in new.comments],
    )
    return [new.unit for new in candidates]


def place(edition: Edition, units: Iterable[Unit]) -> None:
    insert_rows(Placement, ("edition_id", "unit_id"), [(edition.pk, unit.pk) for unit in units])
