"""Every route of the site and the API: who may use it, and what to ask of it."""

from typing import NamedTuple

from analysis.models import (
    CASES,
    Comment,
    Course,
    Department,
    Import,
    Queue,
    Referral,
    Run,
    Teacher,
    Token,
    Upload,
    User,
)
from analysis.reports.exports import TABLES
from tests.privacy import planted
from tests.privacy.planted import OFFICE, PUBLISHED, REVIEWERS, ROLES, UNPUBLISHED, WITHDRAWN

PUBLIC = set(ROLES)
USERS = PUBLIC - {"nobody", "deactivated"}


class Route(NamedTuple):
    audience: set[str]
    requests: list[tuple[tuple, str]]  # a path's arguments, and a query string


def _ids(rows):
    return [(pk,) for pk in rows.values_list("pk", flat=True)]


def routes():
    teachers, departments, courses = (_ids(m.objects) for m in (Teacher, Department, Course))
    units = [(key,) for key in planted.unit_keys()]
    own, small = planted.class_of(planted.OWN), planted.class_of(planted.OWN_SMALL)
    far, pooled = planted.class_of(planted.FAR), planted.class_of(planted.POOLED[0])
    me, stranger = own.teachers.get().pk, far.teachers.get().pk
    now, terms = [(PUBLISHED,)], [(PUBLISHED,), (UNPUBLISHED,), (WITHDRAWN,)]
    scopes = ["", f"teacher={stranger}", f"department={far.department_id}"]
    scopes += [f"course={small.course_id}", f"course={pooled.course_id}"]
    hats = ["as=own", f"as=teacher-{me}", f"as=dean-{own.department_id}"]
    comments = Comment.objects.filter(unit__placements__edition__state="draft")
    comments = sorted(set(comments.values_list("teaching_class", "digest")))
    cases = _ids(Referral.objects.filter(queue__in=CASES))

    def at(paths=((),), queries=("",)):
        return [(path, query) for path in paths for query in queries]

    def within(paths, semesters=now):
        return [(*term, *path) for term in semesters for path in paths]

    def everywhere(*path, extra=hats):
        return at(within([path]), [*scopes, *extra]) + at(within([path], terms[1:]))

    def each(subjects, extra=hats[:2]):
        return at(within(subjects), ["", *extra]) + at(within(subjects[:1], terms[1:]))

    api = everywhere(extra=["role=own", "staff_number=3"])
    downloads = [r for by in TABLES for r in at(within([(by, "csv")]), ["", "as=own"])]
    downloads += everywhere("class", "xlsx") + everywhere("comment", "xlsx")
    table = [
        (PUBLIC, "login logout set_language password_forgotten", at()),
        (PUBLIC, "activate", at([(1, "guess")])),
        (PUBLIC, "setup", at([("guess",)])),
        (PUBLIC, "api-unknown", at()),
        (PUBLIC, "plotly", at()),
        (USERS, "home office-home dean-home teacher-home password_change", at()),
        (USERS, "overview teachers courses classes heat-map indicators ratings", everywhere()),
        (USERS, "indicator", everywhere("skill")),
        (USERS, "comments", everywhere(extra=[*hats, "status=held", "search=ZQ", "page=2"])),
        (USERS, "teacher", each(teachers)),
        (USERS, "department", each(departments, hats)),
        (USERS, "course", each(courses, hats[:1])),
        (USERS, "class", each(units, hats[:1])),
        (USERS, "download", downloads),
        (
            USERS,
            "report-teacher",
            each(teachers, []) + at([(PUBLISHED, me)], [*hats[:2], "since=all"]),
        ),
        (USERS, "report-department", each(departments, [])),
        (USERS, "api-tokens api-docs api-schema api-predict", at()),
        (USERS, "api-token-revoke", at(_ids(Token.objects))),
        (USERS, "api-semesters", at(queries=["", "role=own"])),
        (USERS, "api-trend", at(queries=[*scopes, "role=own"])),
        (USERS, "api-summary api-classes api-teachers api-courses api-departments", api),
        (USERS, "api-course-types api-comments api-themes api-attention", api),
        (USERS, "api-follow-up api-ranks", api),
        (OFFICE | REVIEWERS, "review", at()),
        (OFFICE | REVIEWERS, "review-queue", at(within(zip(Queue.values)), ["", "tab=done"])),
        (REVIEWERS, "review-case review-source", at(cases)),
        (OFFICE, "review-comment", at(comments)),
        (OFFICE, "review-spot-check reports report-archive report-university", at(terms[:2])),
        (OFFICE, "semester-admin semester-run semester-progress semester-settings", at(terms)),
        (OFFICE, "semester-erase semester-publish semester-schedule semester-withdraw", at(terms)),
        (OFFICE, "api-runs", at(terms)),
        (OFFICE, "api-run", at(_ids(Run.objects))),
        (OFFICE, "semester-list imports import-template import-teachers api-imports", at()),
        (OFFICE, "import-undo", at(_ids(Import.objects)[-1:])),
        (OFFICE, "import-upload import-status api-import", at(_ids(Upload.objects))),
        (OFFICE, "accounts account-new accounts-list accounts-template", at()),
        (OFFICE, "accounts-links accounts-mail audit", at()),
        (OFFICE, "account account-link", at(_ids(User.objects.filter(username="dean")))),
    ]
    return {name: Route(who, asked) for who, names, asked in table for name in names.split()}
