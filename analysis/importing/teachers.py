"""Merging and renaming teachers."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from analysis.importing.problems import Refused
from analysis.importing.service import import_lock
from analysis.importing.staff import staff_key, team_key
from analysis.lists import with_commas
from analysis.models import (
    ClassChange,
    ReplacedResponse,
    Semester,
    Teacher,
    TeachingClass,
    User,
    audit,
)
from analysis.stats.draft import summarise
from analysis.stats.judgements import carry


def find_teacher(text: str) -> Teacher:
    """By staff number, or by a name that only one teacher without a number, or at all, has."""
    text = text.strip()
    if teacher := Teacher.objects.filter(Q(key=staff_key(text)) | Q(key=text)).first():
        return teacher.merged_into or teacher
    named = list(Teacher.objects.filter(name=text, merged_into=None))
    fitting = [teacher for teacher in named if not teacher.number] or named
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        raise Refused(_("没有工号或姓名是“%(text)s”的教师。") % {"text": text})
    numbers = with_commas(teacher.number or teacher.key for teacher in fitting)
    message = _("有几位教师叫 %(name)s，请改用工号：%(numbers)s")
    raise Refused(message % {"name": text, "numbers": numbers})


def rename_teacher(teacher: Teacher, name: str, user: User | None = None) -> None:
    if not (name := " ".join(name.split())):
        raise Refused(_("请填写新的姓名。"))
    with import_lock(), transaction.atomic():
        teacher.refresh_from_db()
        audit(user, "rename_teacher", teacher=_titled(teacher), name=name)
        teacher.former_names = sorted({*teacher.former_names, teacher.name} - {name})
        teacher.name = name
        teacher.save()
    for semester in _semesters(teacher):
        summarise(semester)


def merge_teachers(duplicate: Teacher, kept: Teacher, user: User | None = None) -> None:
    """Later files that name the duplicate also count for the teacher who is kept."""
    semesters = _semesters(duplicate)
    with import_lock(), transaction.atomic():
        for semester in semesters:
            semester.lock()
        duplicate.refresh_from_db()
        kept.refresh_from_db()
        if duplicate == kept or duplicate.merged_into_id or kept.merged_into_id:
            raise Refused(_("这两位已经是同一位教师。"))
        Teacher.objects.filter(Q(pk=duplicate.pk) | Q(merged_into=duplicate)).update(
            merged_into=kept
        )
        for row in duplicate.classes.prefetch_related("teachers"):
            _hand_over(row, [kept if t == duplicate else t for t in row.teachers.all()])
        audit(user, "merge_teachers", duplicate=_titled(duplicate), kept=_titled(kept))
    for semester in semesters:
        summarise(semester)


def _titled(teacher: Teacher) -> str:
    return f"{teacher.number} {teacher.name}".strip()


def _semesters(teacher: Teacher) -> list[Semester]:
    return list(Semester.objects.filter(classes__teachers=teacher).distinct().order_by("name"))


def _hand_over(row: TeachingClass, teachers: list[Teacher]) -> None:
    row.team = team_key(teachers)
    twin = TeachingClass.objects.filter(
        semester=row.semester_id, course=row.course_id, code=row.code, team=row.team
    ).first()
    if twin is None:
        row.save(update_fields=["team"])
        row.teachers.set(teachers)
        return
    if twin.questionnaire_id != row.questionnaire_id and row.responses.exists():
        if twin.responses.exists():
            message = _("两位教师在教学班 %(code)s 用的问卷不同，答卷无法合在一起。")
            raise Refused(message % {"code": row.code})
        twin.questionnaire_id = row.questionnaire_id
        twin.save(update_fields=["questionnaire"])
    # The emptied class stays, since published releases point at it.
    row.responses.update(teaching_class=twin)
    ReplacedResponse.objects.filter(teaching_class=row).update(teaching_class=twin)
    ClassChange.objects.filter(teaching_class=row).update(teaching_class=twin)
    carry(row, twin)
