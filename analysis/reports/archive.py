"""Every teacher's report in one zip, made by the worker.

A zip's name has a stamp of the releases that it was made from. Withholding a comment, publishing
and withdrawing all change the stamp, so an outdated zip cannot be found, and is soon deleted.
"""

import hashlib
import os
import secrets
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import get_language

from analysis import access
from analysis.bulk import slices
from analysis.models import UNFINISHED, Department, Edition, Job, Semester, Teacher, User
from analysis.pipeline import jobs
from analysis.reports.names import file_name
from analysis.reports.pdf import render
from analysis.reports.teacher import teacher_report

OFFICE = access.Viewer(office=True)
KEPT_SECONDS = 7 * 24 * 3600
BATCH = 24
THREADS = min(4, os.cpu_count() or 1)


def _folder() -> Path:
    return settings.EVALSITE_HOME / "reports"


def _stamp(semester: str) -> str | None:
    """Earlier semesters count too: a report has their figures and problems."""
    published = Edition.objects.filter(state=Edition.State.PUBLISHED, semester__name__lte=semester)
    releases = sorted(published.values_list("semester__name", "pk", "revision"))
    if not releases or releases[-1][0] != semester:
        return None
    teachers = list(Teacher.objects.order_by("pk").values_list("number", "name", "merged_into"))
    return hashlib.sha256(repr([releases, teachers]).encode()).hexdigest()[:32]


def archive_path(semester: Semester) -> Path | None:
    """Where the current zip is or will be. None unless the semester is published."""
    stamp = _stamp(semester.name)
    return _folder() / f"{semester}_{stamp}_{get_language()}.zip" if stamp else None


def archive_jobs(semester: Semester) -> QuerySet[Job]:
    ours = Job.objects.filter(function=f"{__name__}.{make_archive.__name__}")
    return ours.filter(arguments__name=semester.name, language=get_language()).order_by("pk")


@transaction.atomic
def request_archive(semester: Semester, user: User) -> None:
    semester.lock()
    if not archive_jobs(semester).filter(state__in=UNFINISHED).exists():
        jobs.enqueue(make_archive, user, name=semester.name)


def make_archive(name: str) -> None:
    semester = Semester.objects.get(name=name)
    path = archive_path(semester)
    if path is None or path.exists():
        return
    path.parent.mkdir(mode=0o700, exist_ok=True)
    unfinished = path.with_suffix(f".{secrets.token_hex(4)}")
    entries = _entries(semester)
    try:
        with ZipFile(unfinished, "w") as archive, ThreadPoolExecutor(THREADS) as pool:
            for number, teachers in enumerate(slices(list(entries), BATCH)):
                jobs.report(number * BATCH, len(entries))
                files = {
                    entries[teacher]: pool.submit(render, report)
                    for teacher in teachers
                    if (results := access.results(access.as_teacher(OFFICE, teacher), semester))
                    and (report := teacher_report(results, teacher))
                }
                for entry, file in files.items():
                    archive.writestr(entry, file.result())
                if archive_path(semester) != path:
                    return
        jobs.report(len(entries), len(entries))
        with suppress(FileNotFoundError):  # swept, being outdated
            unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _entries(semester: Semester) -> dict[Teacher, str]:
    """Each teacher's place in the zip: their department's folder, or the top if in several."""
    everywhere = access.as_dean(OFFICE, Department.objects.values_list("pk", flat=True))
    results = access.results(everywhere, semester)
    known = Teacher.objects.in_bulk()
    departments = defaultdict(set)
    for result in results.classes(outline=True) if results else ():
        for named in result.teachers:
            teacher = known[int(named.key)]
            departments[known[teacher.merged_into_id or teacher.pk]].add(result.department.name)
    entries, taken = {}, set()
    for teacher, names in departments.items():
        folder = f"{file_name(*names)}/" if len(names) == 1 else ""
        entry = folder + file_name(teacher.number, teacher.name)
        while entry.casefold() in taken:
            entry += "_"
        taken.add(entry.casefold())
        entries[teacher] = f"{entry}.pdf"
    return entries


def sweep() -> None:
    """Delete the zips, finished or not, that are outdated or a week old."""
    for path in _folder().glob("*_*_*"):
        semester, stamp, _rest = path.name.split("_", 2)
        with suppress(FileNotFoundError, PermissionError):  # Windows keeps a file that is open
            if stamp != _stamp(semester) or time.time() - path.stat().st_mtime > KEPT_SECONDS:
                path.unlink()
