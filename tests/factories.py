"""Builders that put classes, responses and people straight into the database."""

from itertools import zip_longest

from analysis.models import (
    Correction,
    Course,
    Decision,
    Department,
    Import,
    Item,
    Questionnaire,
    Response,
    Semester,
    Teacher,
    TeachingClass,
    User,
    digest_of,
)
from analysis.pipeline.runs import start_run
from analysis.pipeline.worker import drain
from analysis.publication.releases import publish
from analysis.stats.draft import resummarise

PASSWORD = "a test password"


def semester(name="2025-2026-1"):
    return Semester.objects.get_or_create(name=name)[0]


def teacher(number="001"):
    defaults = {"number": number, "name": f"教师{number}"}
    return Teacher.objects.get_or_create(key=number.lstrip("0"), defaults=defaults)[0]


def department(name="数学学院"):
    return Department.objects.get_or_create(name=name)[0]


def questionnaire(term, name="理论课"):
    """Two five-point items, on attitude and skill."""
    form, is_new = Questionnaire.objects.get_or_create(semester=term, fingerprint=name, name=name)
    if is_new:
        for position, indicator in enumerate(["attitude", "skill"]):
            text = f"第{position + 1}题"
            Item.objects.create(
                questionnaire=form, position=position, text=text, indicator=indicator
            )
    return form


def teaching_class(
    code="A-1",
    responses=5,
    comments=(),
    *,
    teachers=("001",),
    course="高等数学",
    offered_by="数学学院",
    form="理论课",
    term="2025-2026-1",
    **fields,
):
    """`responses` is a number of them, or each one's ratings; `teachers` are staff numbers."""
    team = [teacher(number) for number in teachers]
    taught = TeachingClass.objects.create(
        semester=semester(term),
        code=code,
        team=",".join(sorted(member.key for member in team)),
        course=Course.objects.get_or_create(code=course, name=course)[0],
        department=department(offered_by),
        questionnaire=questionnaire(semester(term), form),
        **fields,
    )
    taught.teachers.set(team)
    respond(taught, responses, comments)
    return taught


def respond(taught, responses=1, comments=()):
    ratings = [[5, 4]] * responses if isinstance(responses, int) else responses
    batch = Import.objects.create()
    Response.objects.bulk_create(
        Response(teaching_class=taught, batch=batch, ratings=given or [], comment=comment or "")
        for given, comment in zip_longest(ratings, comments)
    )


def user(username="someone", *, teaches=None, dean_of=(), **fields):
    person = User.objects.create_user(
        username, password=PASSWORD, teacher=teacher(teaches) if teaches else None, **fields
    )
    person.departments.set([department(name) for name in dean_of])
    return person


def administrator(username="office", **fields):
    return user(username, is_administrator=True, **fields)


def analyse(term="2025-2026-1", **options):
    """Needs the `analyzer` fixture, unless the real models are meant."""
    run = start_run(semester(term), **options)
    drain()
    run.refresh_from_db()
    return run


def release(term="2025-2026-1", **options):
    analyse(term)
    return publish(semester(term), **options)


def _judge(model, taught, text, fields):
    model.objects.update_or_create(teaching_class=taught, digest=digest_of(text), defaults=fields)
    resummarise(taught.semester, [taught.pk])


def decide(taught, text, action, **fields):
    _judge(Decision, taught, text, {"action": action, **fields})


def correct(taught, text, **fields):
    _judge(Correction, taught, text, fields)
