"""Downloading tables and reports. Each download is audited."""

import io
import tempfile
from typing import IO, Any, cast

from django.core.exceptions import BadRequest
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from analysis import access
from analysis.importing.semesters import parse_semester
from analysis.models import UNFINISHED, Department, Semester, Teacher, User, audit
from analysis.reports import archive, pdf, readers
from analysis.reports.department import department_report
from analysis.reports.exports import COMMENT_FILTERS, NOT_FOR_TEACHERS, TABLES, export_table
from analysis.reports.headings import TITLES, in_words
from analysis.reports.names import file_name
from analysis.reports.tables import WRITERS
from analysis.reports.teacher import teacher_report
from analysis.reports.university import university_report
from analysis.stats.rows import names_at
from analysis.views.accounts import for_administrators
from analysis.views.reading import scope_of, viewer_of

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
    "zip": "application/zip",
}


def _attachment(file: IO[bytes], kind: str, *name: str) -> FileResponse:
    file.seek(0)
    filename, content_type = f"{file_name(*name)}.{kind}", CONTENT_TYPES[kind]
    return FileResponse(file, as_attachment=True, filename=filename, content_type=content_type)


@require_safe
def download(request: HttpRequest, semester: str, by: str, kind: str) -> FileResponse:
    viewer, scope = viewer_of(request), scope_of(request)
    results = access.results(viewer, get_object_or_404(Semester, name=semester))
    if by not in TABLES or results is None or results.total(scope) is None:
        raise Http404
    if by in NOT_FOR_TEACHERS and not (viewer.office or viewer.departments):
        raise Http404
    filters = {name: request.GET.get(name, "") for name in COMMENT_FILTERS if by == "comment"}
    table = in_words(export_table(results, by, scope, **filters))
    file = tempfile.SpooledTemporaryFile(2**23)  # noqa: SIM115 (the response closes it)
    WRITERS[kind](table, file)
    subjects = _subjects(scope)
    details = {"by": by, "format": kind, "subject": " ".join(subjects)}
    audit(cast(User, request.user), "export", semester, **details)
    return _attachment(file, kind, semester, *subjects, table.name)


def _subjects(scope: access.Scope) -> list[str]:
    levels: Any = ("department", "teacher", "course")
    keys = {level: str(key) for level in levels if (key := getattr(scope, level))}
    return [names_at(level, [key])[key].name for level, key in keys.items()]


def _pdf(
    request: HttpRequest, semester: Semester, report: pdf.Report | None, subject: str = ""
) -> FileResponse:
    if report is None:
        raise Http404
    content = io.BytesIO(pdf.render(report))
    audit(cast(User, request.user), "report", semester, subject=subject or report.subject)
    return _attachment(content, "pdf", semester.name, report.subject, report.title)


@require_safe
def teacher_pdf(request: HttpRequest, semester: str, pk: str) -> FileResponse:
    term, teacher = get_object_or_404(Semester, name=semester), get_object_or_404(Teacher, pk=pk)
    teacher = teacher.merged_into or teacher
    asked = request.GET.get("since", "")[:50]
    since = "0" if asked == "all" else asked and parse_semester(asked)
    if since is None:
        raise BadRequest
    results = readers.for_teacher(viewer_of(request), term, teacher)
    return _pdf(request, term, teacher_report(results, teacher, since) if results else None)


@require_safe
def department_pdf(request: HttpRequest, semester: str, pk: str) -> FileResponse:
    term = get_object_or_404(Semester, name=semester)
    department = get_object_or_404(Department, pk=pk)
    results = readers.for_department(viewer_of(request), term, department)
    return _pdf(request, term, department_report(results, department) if results else None)


@require_safe
@for_administrators
def university_pdf(request: HttpRequest, user: User, semester: str) -> FileResponse:
    term = get_object_or_404(Semester, name=semester)
    results = access.results(access.viewer_for(user), term)
    return _pdf(request, term, university_report(results) if results else None, "university")


@require_http_methods(["GET", "HEAD", "POST"])
@for_administrators
def overview(request: HttpRequest, user: User, semester: str) -> HttpResponse:
    term = get_object_or_404(Semester, name=semester)
    if request.method == "POST":
        archive.request_archive(term, user)
        return redirect("reports", semester)
    results = access.results(access.viewer_for(user), term)
    # The job first: if it ends in between, the zip is then seen.
    job, path = archive.archive_jobs(term).last(), archive.archive_path(term)
    context = {
        "semester": term,
        "departments": results.groups("department") if results else [],
        "tables": TITLES,
        "published": path is not None,
        "size": path.stat().st_size if path and path.exists() else None,
        "job": job,
        "working": job and job.state in UNFINISHED,
    }
    return render(request, "reports/overview.html", context)


@require_safe
@for_administrators
def all_teachers(request: HttpRequest, user: User, semester: str) -> FileResponse | HttpResponse:
    path = archive.archive_path(get_object_or_404(Semester, name=semester))
    if path is None or not path.exists():
        return redirect("reports", semester)
    audit(user, "report_archive", semester)
    return _attachment(path.open("rb"), "zip", semester, _("教师评教报告"))
