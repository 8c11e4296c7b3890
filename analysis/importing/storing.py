"""Writes an import. The caller holds the import lock and a transaction."""

import random
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from analysis.bulk import insert_rows, slices
from analysis.importing.classes import ClassDraft
from analysis.importing.overlap import Overlap, stored_items
from analysis.importing.parts import ItemSpec
from analysis.importing.problems import Progress
from analysis.importing.responses import Row, class_rows, fingerprint
from analysis.models import (
    UNSTATED,
    ClassChange,
    Course,
    Department,
    Import,
    Item,
    Questionnaire,
    ReplacedResponse,
    Response,
    Semester,
    Teacher,
    TeachingClass,
)

DETAILS = ["team", "course_id", "course_type", "department_id", "questionnaire_id", "enrolled"]
_COLUMNS = ["teaching_class_id", "batch_id", *Row._fields]
Membership = TeachingClass.teachers.through


def store(
    batch: Import,
    classes: list[ClassDraft],
    matches: dict[ClassDraft, TeachingClass],
    overlaps: list[Overlap],
    teachers: list[Teacher],
    progress: Progress,
) -> None:
    for name in batch.semesters:
        Semester.objects.get_or_create(name=name)[0].lock()
    for teacher in teachers:
        if teacher.pk:
            teacher.save()
    Teacher.objects.bulk_create(sorted((t for t in teachers if not t.pk), key=lambda t: t.key))
    if batch.mode == "replace":
        for some in slices([overlap.stored.pk for overlap in overlaps], 500):
            replaced = Response.objects.filter(teaching_class__in=some)
            move(replaced, ReplacedResponse, replaced_by_id=batch.pk)
    appended = {overlap.draft for overlap in overlaps} if batch.mode == "append" else set()
    stored = _store_classes(batch, classes, matches, appended)
    items = stored_items({row.questionnaire_id for row in stored.values()})
    keys = {pk: list(by_key) for pk, by_key in items.items()}
    rows = _shuffled(batch, stored, keys, progress)
    # Django's SQLite cursor keeps every row of a call in memory until the call ends.
    while some_rows := list(islice(rows, 20_000)):
        insert_rows(Response, _COLUMNS, some_rows)


def move(rows: QuerySet[Any], target: type[Response | ReplacedResponse], **extra: int) -> None:
    """Between the responses and those kept aside, without leaving the database."""
    sql, parameters = rows.values_list(*_COLUMNS).query.sql_with_params()
    columns, values = ", ".join([*_COLUMNS, *extra]), "".join(f", {v:d}" for v in extra.values())
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {target._meta.db_table} ({columns}) SELECT *{values} FROM ({sql}) moved",
            parameters,
        )
    rows.delete()


def _store_classes(
    batch: Import,
    classes: list[ClassDraft],
    matches: dict[ClassDraft, TeachingClass],
    appended: set[ClassDraft],
) -> dict[ClassDraft, TeachingClass]:
    semesters = Semester.objects.in_bulk(batch.semesters, field_name="name")
    department = cache(lambda name: Department.objects.get_or_create(name=name)[0].pk)
    questionnaire = cache(_questionnaire)
    names = {draft: _course(draft, matches.get(draft)) for draft in classes}
    Course.objects.bulk_create(
        [Course(code=code, name=name) for code, name in sorted(set(names.values()))],
        ignore_conflicts=True,
    )
    courses = {
        (code, name): pk for pk, code, name in Course.objects.values_list("pk", "code", "name")
    }
    stored, before, regrouped = {}, {}, []
    for draft in classes:
        semester = semesters[draft.semester]
        stored[draft] = row = matches.get(draft) or TeachingClass(
            semester=semester, code=draft.code
        )
        if row.pk:
            before[draft] = {detail: getattr(row, detail) for detail in DETAILS}
        if row.team != draft.team:
            regrouped.append(draft)
        row.team, row.course_id = draft.team, courses[names[draft]]
        row.course_type = draft.course_type or row.course_type
        row.enrolled = draft.enrolled or row.enrolled
        if draft.department or not row.pk:
            row.department_id = department(draft.department or UNSTATED)
        if draft not in appended:
            row.questionnaire_id = questionnaire(semester, tuple(draft.items))
        if row.pk and before[draft] != {detail: getattr(row, detail) for detail in DETAILS}:
            row.save(update_fields=DETAILS)
            if draft in regrouped[-1:]:
                row.teachers.clear()
    TeachingClass.objects.bulk_create([row for row in stored.values() if not row.pk])
    members = [(stored[draft].pk, t.pk) for draft in regrouped for t in draft.teachers]
    insert_rows(Membership, ["teachingclass_id", "teacher_id"], members)
    ClassChange.objects.bulk_create(
        ClassChange(batch=batch, teaching_class=row, before=before.get(draft))
        for draft, row in stored.items()
    )
    return stored


def _course(draft: ClassDraft, stored: TeachingClass | None) -> tuple[str, str]:
    code = draft.course_code or (stored.course.code if stored else "")
    name = draft.course or (stored.course.name if stored else "")
    return code, name or code or (UNSTATED if draft.code == "-" else draft.code)


def _questionnaire(semester: Semester, items: tuple[ItemSpec, ...]) -> int:
    questionnaire, is_new = Questionnaire.objects.get_or_create(
        semester=semester, fingerprint=fingerprint(list(items))
    )
    if is_new:
        Item.objects.bulk_create(
            Item(questionnaire=questionnaire, position=position, **asdict(item))
            for position, item in enumerate(items)
        )
    return questionnaire.pk


def _shuffled(
    batch: Import,
    stored: dict[ClassDraft, TeachingClass],
    keys: dict[int, list[str]],
    progress: Progress,
) -> Iterator[tuple[Any, ...]]:
    """Files are often in order of student number, so ids must say nothing of their order."""
    shuffler, done = random.SystemRandom(), 0
    for draft in shuffler.sample(list(stored), len(stored)):
        rows = class_rows(draft, keys[stored[draft].questionnaire_id])
        shuffler.shuffle(rows)
        start = stored[draft].pk, batch.pk
        yield from (start + row for row in rows)
        done += len(rows)
        progress("storing", done, batch.response_count)
