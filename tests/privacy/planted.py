"""A small university with markers planted in it, and who may read each."""

import re

from django.core.files.base import ContentFile

from analysis import access
from analysis.api import tokens
from analysis.importing import uploads
from analysis.importing.service import import_files
from analysis.models import Decision, TeachingClass, User
from analysis.pipeline.worker import drain
from analysis.publication.releases import withdraw
from analysis.review import spot_check
from tests import factories as make

WITHDRAWN, PUBLISHED, UNPUBLISHED = "2024-2025-2", "2025-2026-1", "2025-2026-2"

# The teaching officer and the teaching reviewer are also teacher 001, whose classes are "own".
ROLES = {
    "nobody": None,
    "no role": {},
    "deactivated": {"is_administrator": True, "reviews_welfare": True, "is_active": False},
    "teacher": {"teaches": "001"},
    "teacher's token": {"teaches": "001"},
    "dean": {"dean_of": ["数学学院"]},
    "officer": {"is_administrator": True},
    "teaching officer": {"is_administrator": True, "teaches": "001"},
    "welfare reviewer": {"reviews_welfare": True},
    "teaching reviewer": {"reviews_misconduct": True, "teaches": "001"},
}
OFFICE = {"officer", "teaching officer"}
REVIEWERS = {"welfare reviewer", "teaching reviewer"}
TEACHER = {"teacher", "teacher's token", "teaching officer", "teaching reviewer"}

READERS = {
    "own": TEACHER | OFFICE | {"dean"},
    "pooled": TEACHER | OFFICE,
    "colleague": OFFICE | {"dean"},
    "colleaguename": OFFICE | REVIEWERS | {"dean"},
    "colleaguecourse": OFFICE | REVIEWERS | {"dean"},
    "far": OFFICE,
    "farname": OFFICE,
    "farcourse": OFFICE,
    "ownsmall": {"officer"},
    "ownsmallcourse": {"officer"},
    "small": OFFICE,
    "owndraft": {"officer"},
    "ownunpublished": {"officer"},
    "unpublished": OFFICE,
    "ownwithdrawn": {"officer"},
    "ownabuse": {"officer"},
    "ownunreadable": {"officer"},
    "ownwithheld": {"officer"},
    "ownwelfare": {"welfare reviewer"},
    "ownmisconduct": set(),
    "abuse": OFFICE,
    "welfare": {"welfare reviewer"},
    "misconduct": {"teaching reviewer"},
    "unscreened": OFFICE,
    "student": set(),
}
# Figures and numbers, which have to be told by their value.
NUMBERS = {
    "the own small class's score": (r"73\.3", {"officer"}),
    "one pooled class's score": (r"83\.3", {"officer"}),
    "the far class's score": (r"67\.1", OFFICE),
    "the own unpublished score": (r"61\.[67]", {"officer"}),
    "a phone number": ("13912345678", {"officer"}),
    "a student number": ("20259876", set()),
}
READERS |= {name: readers for name, (_, readers) in NUMBERS.items()}

HEADER = (
    "学号,学生姓名,学年学期,教师工号,教师姓名,课程名称,教学班,开课学院,教学态度,讲解清楚,意见\n"
)
OWN = ("001", "教师001", "高等数学", "A-1", "数学学院")
OWN_SMALL = ("001", "教师001", "ZQownsmallcourseQZ", "A-2", "数学学院")
POOLED = [("001", "教师001", f"力学{n}", f"A-{n}", "物理学院") for n in (3, 4)]
COLLEAGUE = ("002", "ZQcolleaguenameQZ", "ZQcolleaguecourseQZ", "B-1", "数学学院")
SMALL = ("002", "ZQcolleaguenameQZ", "数论", "B-2", "数学学院")
FAR = ("003", "ZQfarnameQZ", "ZQfarcourseQZ", "C-1", "物理学院")


def markers_in(text):
    found = set(re.findall("ZQ([a-z]+)QZ", re.sub(r"\s", "", text)))
    numbers = (name for name, (number, _) in NUMBERS.items() if _has_number(text, number))
    return found.union(numbers)


def _has_number(text, number):
    return re.search(rf"(?<![\d.]){number}\d*+(?!\\?%)", text)


def said(marker, flag=""):
    """It has a strength, a problem and a suggestion, so that it is fit to be quoted anywhere."""
    return f"ZQ{marker}QZ 态度好，讲得差，建议改进 {flag}".strip()


def _export(term, *classes):
    """A class is its columns, each response's two ratings, and the comments to share out."""
    lines = []
    for columns, ratings, comments in classes:
        for index, pair in enumerate(ratings.split()):
            student = (f"20259876{len(lines):02}", "ZQstudentQZ")
            comment = comments[index % len(comments)]
            lines.append(",".join([*student, term, *columns, *pair, comment]) + "\n")
    return HEADER + "".join(lines)


def _import(folder, term, *classes, mode=""):
    path = folder / f"{term}{mode}.csv"
    path.write_text(_export(term, *classes), "utf-8")
    import_files([path], mode=mode)


def plant(folder):
    """Returns the users by role."""
    own = [said("own"), said("own", "我是ZQstudentQZ"), said("own", "电话13912345678")]
    own += [said(f"own{flag}", f"[{flag}]") for flag in ("abuse", "welfare", "misconduct")]
    own += [said("ownunreadable", "[unreadable]"), said("ownwithheld")]
    theirs = [said(flag, f"[{flag}]") for flag in ("abuse", "welfare", "misconduct")]
    theirs += [said("unscreened", "[crash]"), said("colleague")]
    _import(folder, WITHDRAWN, (OWN, "55 " * 5, [said("ownwithdrawn")]))
    _import(
        folder,
        PUBLISHED,
        (OWN, "55 " * 8, own),
        (OWN_SMALL, "34 34 44", [said("ownsmall")]),
        (POOLED[0], "44 44 45", [said("pooled")]),
        (POOLED[1], "55 55", [said("pooled")]),
        (COLLEAGUE, "45 " * 5, theirs),
        (SMALL, "55 55", [said("small")]),
        (FAR, "34 " * 5 + "33 33", [said("far")]),
    )
    _import(
        folder,
        UNPUBLISHED,
        (OWN, "33 " * 5 + "34", [said("ownunpublished")]),
        (COLLEAGUE, "55 " * 5, [said("unpublished")]),
    )
    users = {role: make.user(role, **given) for role, given in ROLES.items() if given is not None}
    make.release(WITHDRAWN)
    withdraw(make.semester(WITHDRAWN))
    make.release(PUBLISHED)
    make.analyse(UNPUBLISHED)
    make.decide(class_of(OWN), said("ownwithheld"), Decision.Action.WITHHOLD)
    make.respond(class_of(OWN), [[5, 5]] * 5, [said("owndraft")] * 5)
    make.analyse(PUBLISHED)
    _leave_work_open(users["officer"])
    return users


def _leave_work_open(officer: User):
    spot_check.draw(officer, make.semester(PUBLISHED))
    tokens.issue(officer, "script", 30)
    again = _export(UNPUBLISHED, (OWN, "33 " * 5 + "34", [said("ownunpublished", "改")]))
    uploads.receive([ContentFile(again.encode(), "again.csv")], officer, unattended=False)
    drain()


def class_of(columns, term=PUBLISHED):
    return TeachingClass.objects.get(semester__name=term, code=columns[3])


def unit_keys():
    """Of the draft and of the release."""
    department_ids = TeachingClass.objects.values_list("department", flat=True)
    viewers = access.COMMAND_LINE, access.as_dean(access.COMMAND_LINE, department_ids)
    results = (access.results(viewer, make.semester(PUBLISHED)) for viewer in viewers)
    return sorted({one.key for result in results for one in result.classes()})
