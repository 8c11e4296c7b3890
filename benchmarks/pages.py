"""Times every results page and API list as a teacher, a dean and the office.

usage: EVALSITE_HOME=FOLDER python benchmarks/pages.py [--fill GENERATOR.py] [--url PATH]...

The folder needs an analysed semester, and is changed: use a copy. --fill adds earlier semesters
up to ten. GENERATOR.py takes --semester and --seed and prints an export that draws on the same
comments, whose verdicts are copied so that no model runs.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import evalsite.wsgi  # noqa: F401 (sets Django up as the server does)

# isort: split

from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from analysis import access
from analysis.api.urls import OF_A_SEMESTER
from analysis.importing.service import import_files
from analysis.models import Edition, Reading, Semester, User
from analysis.publication.releases import publish
from analysis.stats.draft import summarise

PARTS = ("teachers", "courses", "classes", "heat-map", "indicators", "ratings", "comments")
VARIANTS = (
    ("classes", "sort=-negative"),
    ("heat-map", "by=comments&sort=method"),
    ("comments", "theme=fast_speech"),
    ("comments", "indicator=method&polarity=negative"),
    ("comments", "search=作业&attended=1"),
    ("comments", "search=没有人这样写"),
    ("comments", "page=999999"),
)
TOOLS = ("imports", "review", "semester-list", "accounts", "audit")


def names_before(name: str) -> Iterator[str]:
    year, term = int(name[:4]), int(name[-1])
    while True:
        year, term = (year, 1) if term > 1 else (year - 1, 2)
        yield f"{year}-{year + 1}-{term}"


def copy_readings(source: Semester, target: Semester) -> None:
    own = ("id", "semester_id", "chunk_id")
    fields = (field.column for field in Reading._meta.concrete_fields if field.column not in own)
    columns, table = ", ".join(map(connection.ops.quote_name, fields)), Reading._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (semester_id, {columns})"
            f" SELECT %s, {columns} FROM {table} WHERE semester_id = %s",
            [target.pk, source.pk],
        )


def fill(newest: Semester, generator: Path, wanted: int) -> None:
    for seed, name in zip(range(2, wanted + 1), names_before(newest.name), strict=False):
        if Semester.objects.filter(name=name).exists():
            continue
        print(f"adding {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            export = Path(folder, "semester.csv")
            command = [sys.executable, generator, "--semester", name, "--seed", str(seed)]
            with export.open("wb") as output:
                subprocess.run(command, stdout=output, check=True)
            (semester,) = import_files([export]).semesters
        copy_readings(newest, semester)
        summarise(semester)


def readers(semester: Semester) -> Iterator[tuple[str, User, list[str]]]:
    """Each role with its addresses. The teacher and the department are the largest there are."""
    name, results = semester.name, access.results(access.COMMAND_LINE, semester)
    levels = ("teacher", "course", "department")
    key = {level: max(results.groups(level), key=lambda g: g.responses).key for level in levels}
    unit = max(
        results.classes(access.Scope(teacher=int(key["teacher"]))), key=lambda c: c.responses
    )

    def about(level: str) -> list[str]:
        scope = f"{level}={key[level]}" if level else ""
        front = (
            reverse(level, args=[name, key[level]]) if level else reverse("overview", args=[name])
        )
        pages = [(part, "") for part in PARTS] + list(VARIANTS)
        return [front, *(f"{reverse(page, args=[name])}?{scope}&{query}" for page, query in pages)]

    api = [reverse(f"api-{part}", args=[name]) for part in ("summary", *OF_A_SEMESTER)]
    api += [reverse("api-semesters"), reverse("api-trend")]
    class_page = reverse("class", args=[name, unit.key])
    tools = [*map(reverse, TOOLS), reverse("semester-admin", args=[name])]
    teacher, dean, office = (
        User.objects.update_or_create(username=f"benchmark-{role}", defaults=fields)[0]
        for role, fields in (
            ("teacher", {"teacher_id": key["teacher"]}),
            ("dean", {}),
            ("office", {"is_administrator": True}),
        )
    )
    dean.departments.set([key["department"]])
    yield "teacher", teacher, [*about("teacher"), class_page, *api]
    yield "dean", dean, [*about("department"), *api]
    fronts = [about(level)[0] for level in ("department", "teacher")]
    yield "office", office, [*about(""), *fronts, *about("course"), *tools, *api]


def percentile_95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def measure(client: Client, url: str, repeats: int) -> tuple[int, int, list[float], float]:
    """The status, the queries, each request's milliseconds, and their mean of processor time."""
    cache.clear()  # the API's rate limit
    with CaptureQueriesContext(connection) as queries:
        status = client.get(url).status_code
    count, times, began = len(queries), [], time.process_time()
    for _ in range(repeats):
        start = time.perf_counter()
        client.get(url)
        times.append((time.perf_counter() - start) * 1000)
    return status, count, times, (time.process_time() - began) * 1000 / repeats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fill", type=Path, metavar="GENERATOR.py")
    parser.add_argument("--semesters", type=int, default=10, help="how many to fill up to")
    parser.add_argument("--url", action="append", default=[], help="a further address to time")
    parser.add_argument("--only", default="", help="time just the addresses that contain this")
    parser.add_argument("--repeats", type=int, default=20, help="2 or more")
    options = parser.parse_args()
    newest = Semester.objects.order_by("-name")[0]
    if options.fill:
        fill(newest, options.fill, options.semesters)
    for semester in Semester.objects.exclude(editions__state=Edition.State.PUBLISHED):
        publish(semester)

    everything: list[float] = []
    print(f"{'role':8}{'p95 ms':>7}{'cpu ms':>8}{'queries':>9}  address")
    for role, user, urls in list(readers(newest)):
        client = Client(SERVER_NAME="localhost")
        client.force_login(user)
        for url in (url for url in [*urls, *options.url] if options.only in url):
            status, queries, times, cpu = measure(client, url, options.repeats)
            everything += times if status == 200 else []
            note = "" if status == 200 else f"  (status {status}, not counted)"
            print(f"{role:8}{percentile_95(times):7.0f}{cpu:8.0f}{queries:9}  {url}{note}")
        user.delete()
    print(
        f"{Semester.objects.count()} semesters; 95th percentile {percentile_95(everything):.0f} ms"
    )


if __name__ == "__main__":
    main()
