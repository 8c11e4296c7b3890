import subprocess

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection

from analysis.importing.service import import_files
from analysis.models import (
    AuditEntry,
    Import,
    Job,
    ReplacedResponse,
    Response,
    Semester,
    TeachingClass,
)
from analysis.pipeline.runs import start_run
from analysis.pipeline.worker import drain
from analysis.publication.releases import preview
from analysis.stats.draft import summarise
from tests import factories as make
from tests.core import seeing
from tests.review.desk import TERM

pytestmark = pytest.mark.django_db(transaction=True)

MARKER = "不该留下的话"
SECRET = f"差，{MARKER}，电话13800138000"


def traces():
    drain()
    assert set(Job.objects.values_list("state", flat=True)) <= {"done"}
    tables = [m.__name__ for m in apps.get_models() if MARKER in str(list(m.objects.values()))]
    if connection.vendor != "sqlite":
        return tables
    files = settings.EVALSITE_HOME.glob("*.sqlite3*")
    return tables + [file.name for file in files if MARKER.encode() in _copied(file)]


def _copied(file):
    """By another process: closing the file in this one would drop SQLite's locks on it."""
    return subprocess.run(["cat", file], capture_output=True, check=True).stdout


@pytest.fixture
def taught(office):
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA secure_delete=OFF")  # as in most builds
    small = make.teaching_class("A", 3, [SECRET, "好"])
    make.teaching_class("B", 3, ["好"])
    make.release()
    make.correct(small, SECRET, sentiment="mixed")
    make.release()
    preview(make.semester())
    batch = Import.objects.create()
    ReplacedResponse.objects.create(
        teaching_class=small, batch=batch, replaced_by=batch, comment=SECRET
    )
    assert {"Response", "ReplacedResponse", "Reading", "Comment"} <= set(traces())
    return small


def test_an_erased_comment_is_in_no_table_or_file_and_its_ratings_stay(office, taught):
    score = seeing.teacher().total().score
    office.on_comment(taught, SECRET, "erase")
    assert traces() == []
    for figures in (
        seeing.teacher().total(),
        seeing.teacher().benchmark(),
        seeing.office().total(),
    ):
        assert (figures.responses, figures.score, figures.comments) == (6, score, 2)
        assert figures.sentiments["mixed"].count == figures.indicator("skill").mentions == 0
    assert AuditEntry.objects.first().action == "erase_comment"


def test_importing_it_again_does_not_bring_it_back(office, taught):
    office.on_comment(taught, SECRET, "erase")
    make.respond(taught, 1, [SECRET])
    summarise(make.semester())
    assert traces() == []


def test_the_same_file_cannot_restore_a_comment_but_can_restore_a_semester(office, tmp_path):
    rows = [f"{TERM},数学学院,高等数学,A-1,001,教师甲,5,{text}" for text in [SECRET, *"好好好好"]]
    export = tmp_path / "export.csv"
    header = "学年学期,开课学院,课程名称,教学班,教师工号,教师姓名,教学态度：备课充分,评语"
    export.write_text("\n".join([header, *rows]))
    import_files([export])
    make.release()
    office.on_comment(TeachingClass.objects.get(), SECRET, "erase")
    import_files([export], mode="replace")
    assert (traces(), Response.objects.count()) == ([], 5)
    office.post("semester-erase", TERM, name=TERM)
    assert not Import.objects.exists()
    import_files([export])
    assert Response.objects.filter(comment=SECRET).count() == 1


def test_the_same_words_in_another_class_stay_unless_asked_for(office, taught):
    others = [make.teaching_class(code, comments=[SECRET]) for code in "CD"]
    make.analyse()
    office.on_comment(taught, SECRET, "erase")
    assert len(seeing.texts(seeing.office(), sentiment="negative")) == 2
    office.on_comment(others[0], SECRET, "erase", twins="on")
    assert traces() == []


def test_nothing_is_erased_while_a_worker_may_hold_the_text(office, taught):
    start_run(make.semester())
    assert "正在分析" in office.on_comment(taught, SECRET, "erase").text
    assert "正在分析" in office.post("semester-erase", TERM, name=TERM).text
    assert Response.objects.filter(comment=SECRET).exists()


def test_an_erased_semester_leaves_nothing_and_spares_the_others(office, taught):
    make.teaching_class(comments=["好"], term="2024-2025-2")
    make.release("2024-2025-2")
    office.post("semester-erase", TERM, name="2024-2025-2")
    assert Semester.objects.count() == 2
    office.post("semester-erase", TERM, name=TERM)
    assert traces() == []
    assert [semester.name for semester in Semester.objects.all()] == ["2024-2025-2"]
    assert Response.objects.count() == 5
    assert AuditEntry.objects.get(action="erase_semester").semester == TERM
