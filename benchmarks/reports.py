"""Time the PDFs, the zip, the downloads and every API list on a semester that is published.

usage: EVALSITE_HOME=... python benchmarks/reports.py SEMESTER [--zip]

It adds accounts and audit entries, so use a data folder that can be thrown away.
"""

import argparse
import resource
import time
from importlib import import_module
from zipfile import ZipFile

FORBIDDEN = {"office": [], "dean": ["runs"], "teacher": ["runs", "attention", "follow-up", "ranks"]}


def timed(name: str, client, paths: list[str]) -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    walls, cpu = [], time.process_time()
    for path in paths:
        start = time.perf_counter()
        with CaptureQueriesContext(connection) as queries:
            response = client.get(path)
            size = len(response.getvalue())
        walls.append((time.perf_counter() - start) * 1000)
        assert response.status_code == 200, (path, response.status_code)
    cpu = (time.process_time() - cpu) * 1000 / len(paths)
    walls.sort()
    median, high = walls[len(walls) // 2], walls[int(0.95 * len(walls))]
    figures = f"{median:7.0f} {high:7.0f} {cpu:7.0f} {len(queries):8} {size // 1024:7}"
    print(f"{name:32}{figures}", flush=True)


def signed_in(role: str, departments=(), **fields):
    from django.test import Client

    from analysis.models import User

    user, _ = User.objects.update_or_create(username=f"benchmark-{role}", defaults=fields)
    user.departments.set(departments)
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def main(name: str, repeats: int, with_zip: bool) -> None:
    from django.conf import settings

    from analysis import access
    from analysis.api.urls import OF_A_SEMESTER
    from analysis.models import Semester
    from analysis.reports import archive

    settings.EVALSITE_API_RATES["read"] = 10**6
    semester = Semester.objects.get(name=name)
    results = access.results(archive.OFFICE, semester)
    teachers = sorted(results.groups("teacher"), key=lambda group: -group.responses)[:repeats]
    department = max(results.groups("department"), key=lambda group: group.responses)
    clients = {
        "office": signed_in("office", is_administrator=True),
        "dean": signed_in("dean", [int(department.key)]),
        "teacher": signed_in("teacher", teacher_id=int(teachers[0].key)),
    }
    print(f"{'milliseconds':32} median     95%     CPU  queries      kB")
    office, root = clients["office"], f"/reports/{name}"
    pdfs = [f"{root}/teachers/{teacher.key}.pdf" for teacher in teachers]
    timed("first PDF", office, pdfs[-1:])
    timed("largest teachers' PDFs", office, pdfs)
    timed("teacher's PDF, all semesters", office, [f"{pdfs[0]}?since=all"])
    timed("largest department's PDF", office, [f"{root}/departments/{department.key}.pdf"])
    timed("university's PDF", office, [f"{root}/university.pdf"])
    for table in ("class.xlsx", "comment.csv", "comment.xlsx"):
        timed(table, office, [f"{root}/{table}"])

    for role, client in clients.items():
        parts = [f"{part}/" for part in OF_A_SEMESTER if part not in FORBIDDEN[role]]
        lists = ["", *parts, "comments/?search=作业"]
        for path in ["/api/trend/", *(f"/api/semesters/{name}/{part}" for part in lists)]:
            timed(f"{role}: {path.split(name)[-1]}", client, [path] * repeats)

    if with_zip:
        path, start = archive.archive_path(semester), time.perf_counter()
        path.unlink(missing_ok=True)
        archive.make_archive(name)
        seconds, count = time.perf_counter() - start, len(ZipFile(path).namelist())
        print(f"zip of {count} reports: {seconds:.0f} s, {path.stat().st_size // 2**20} MB")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("semester")
    parser.add_argument("--repeats", type=int, default=20)
    parser.add_argument("--zip", action="store_true", help="also make the zip of all teachers")
    arguments = parser.parse_args()
    import_module("evalsite.wsgi")  # sets Django up as the server does
    main(arguments.semester, arguments.repeats, arguments.zip)
