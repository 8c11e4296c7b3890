import pytest
from django.core.management import CommandError, call_command

from analysis import access
from analysis.demo import building
from analysis.demo.samples import LATE, SEMESTERS, write_exports
from analysis.importing.service import import_files
from analysis.models import Item, Reading, Response, User


def test_the_samples_are_the_same_every_time(tmp_path):
    first, second = (write_exports(SEMESTERS[-1], tmp_path / name) for name in "ab")
    assert [p.read_bytes() for p in first.values()] == [p.read_bytes() for p in second.values()]


def test_the_samples_load_without_a_question_and_tell_their_stories(analyzer):
    for name in SEMESTERS:
        building.load(name)
    responses = Response.objects.count()
    building.load(SEMESTERS[-1])
    assert Response.objects.count() == responses
    assert not Item.objects.filter(indicator="").exists()
    assert Reading.objects.filter(boilerplate=True).exists()

    dean = access.viewer_for(User.objects.get(username="dean"))
    newest, before, _ = (access.results(dean, term) for term in access.semesters(dean))
    now, then = ({g.name: g.score for g in r.groups("teacher")} for r in (newest, before))
    assert newest.edition.number == 1
    assert now["佟砚秋"] < then["佟砚秋"] - 10 and now["顾南乔"] > then["顾南乔"] + 3
    assert "贺星垂" not in now

    [late] = building.samples_folder().glob(f"*{LATE}*")
    assert import_files([late]).batch.class_count == 1


def test_the_demo_never_loads_into_a_real_installation(db):
    with pytest.raises(CommandError, match="evalsite demo"):
        call_command("demo")
