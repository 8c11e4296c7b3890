from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis import access
from analysis.access import COMMAND_LINE
from analysis.importing.semesters import parse_semester
from analysis.importing.staff import staff_key
from analysis.management.base import EvalsiteCommand, find_semester
from analysis.models import Department, Semester, Teacher, audit
from analysis.reports import readers
from analysis.reports.department import department_report
from analysis.reports.pdf import Report, render
from analysis.reports.teacher import teacher_report
from analysis.reports.university import university_report


class Command(EvalsiteCommand):
    help = (
        "Write a report as its teacher or dean gets it. "
        "Until the semester is published, that is a preview, and is marked as one."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("semester", help="like 2025-2026-1")
        subject = parser.add_mutually_exclusive_group(required=True)
        subject.add_argument("--teacher", metavar="ID", help="a staff number, or else a name")
        subject.add_argument("--department", metavar="NAME")
        subject.add_argument("--university", action="store_true", help="from the draft")
        parser.add_argument(
            "--since",
            metavar="SEMESTER",
            help="with --teacher: also the semesters from this one on",
        )
        parser.add_argument("--output", "-o", type=Path, required=True, metavar="FILE.pdf")

    def handle(self, *args: Any, output: Path, since: str | None, **options: Any) -> None:
        semester = find_semester(options["semester"])
        if since and options["teacher"] is None:
            raise CommandError(_("--since 只能与 --teacher 一起使用。"))
        first = parse_semester(since) if since else ""
        if first is None or first > semester.name:
            raise CommandError(
                _("--since 须是 %(semester)s 或更早的学期。") % {"semester": semester}
            )
        report = _report(semester, options["teacher"], options["department"], first)
        if report is None:
            message = _("学期 %(semester)s 没有这份报告：没有教学班，或答卷不足 %(count)d 份。")
            raise CommandError(message % {"semester": semester, "count": semester.min_responses})
        try:
            output.write_bytes(render(report))
        except OSError as error:
            message = _("无法写入 %(path)s：%(reason)s")
            raise CommandError(message % {"path": output, "reason": error.strerror}) from error
        audit(
            None,
            "report",
            semester,
            subject="university" if options["university"] else report.subject,
        )
        if report.warning:
            self.tell(report.warning)


def _report(semester: Semester, who: str | None, where: str | None, since: str) -> Report | None:
    if who is not None:
        teacher = _find_teacher(who.strip())
        results = readers.for_teacher(COMMAND_LINE, semester, teacher)
        return teacher_report(results, teacher, since) if results else None
    if where is not None:
        department = _find_department(where.strip())
        results = readers.for_department(COMMAND_LINE, semester, department)
        return department_report(results, department) if results else None
    results = access.results(COMMAND_LINE, semester)
    return university_report(results) if results else None


def _find_teacher(text: str) -> Teacher:
    found = Teacher.objects.filter(key=staff_key(text)) or Teacher.objects.filter(name=text)
    teachers = {teacher.merged_into or teacher for teacher in found}
    if not teachers:
        raise CommandError(_("没有工号或姓名为 %(text)s 的教师。") % {"text": text})
    if len(teachers) > 1:
        numbers = ", ".join(sorted(teacher.number or "—" for teacher in teachers))
        message = _("有几位教师都叫 %(text)s，请改用工号：%(numbers)s")
        raise CommandError(message % {"text": text, "numbers": numbers})
    return teachers.pop()


def _find_department(name: str) -> Department:
    if department := Department.objects.filter(name=name).first():
        return department
    stored = ", ".join(Department.objects.order_by("name").values_list("name", flat=True))
    raise CommandError(
        _("没有学院 %(name)s。已有的学院：%(stored)s") % {"name": name, "stored": stored}
    )
