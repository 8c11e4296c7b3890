"""Time summarising, publishing and reading a semester that is already imported.

usage: EVALSITE_HOME=... python benchmarks/summaries.py SEMESTER

It publishes the semester, so use a data folder that can be thrown away.
"""

import os
import resource
import sys
import time
from collections.abc import Callable

import django


def timed(name: str, step: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    step()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{name:34} {wall * 1000:9.0f} ms {cpu * 1000:9.0f} ms of CPU")


def main(name: str) -> None:
    from analysis import access
    from analysis.models import Correction, Semester, Teacher
    from analysis.publication.releases import preview, publish
    from analysis.stats.draft import resummarise, summarise

    semester = Semester.objects.get(name=name)
    timed("summarise", lambda: summarise(semester))
    timed("preview the release", lambda: preview(semester))
    timed("publish", lambda: publish(semester))

    office = access.results(access.Viewer(office=True), semester)
    comment = office.comments()[0]
    correction = Correction.objects.create(
        teaching_class_id=comment.teaching_class_id, digest=comment.digest, sentiment="mixed"
    )
    timed("apply a correction", lambda: resummarise(semester, [comment.teaching_class_id]))
    timed("difference from the release", lambda: access.difference(office.viewer, semester))
    correction.delete()
    resummarise(semester, [comment.teaching_class_id])

    first = office.classes()[0]
    teacher = Teacher.objects.get(pk=first.teachers[0].key)
    viewers = {
        "office": office.viewer,
        "office, teaching": access.Viewer(office=True, recused=teacher.pk),
        "dean": access.as_dean(office.viewer, [int(first.department.key)]),
        "teacher": access.as_teacher(office.viewer, teacher),
    }
    for role, viewer in viewers.items():
        results = access.results(viewer, semester)
        timed(f"{role}: total", results.total)
        timed(f"{role}: classes", results.classes)
        timed(f"{role}: teachers", lambda r=results: r.groups("teacher"))
        for label, filters in {
            "comments": {},
            "search": {"search": "作业"},
            "filter": {"indicator": "skill", "polarity": "negative"},
        }.items():
            found = results.comments(**filters)
            timed(f"{role}: {label}", lambda f=found: (f.count(), f[:50]))
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evalsite.settings")
    django.setup()
    main(sys.argv[1])
