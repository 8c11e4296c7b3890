import re
from datetime import timedelta

import pytest
from django.utils import timezone

from analysis import access
from analysis.models import Item, Semester
from analysis.pipeline.upkeep import upkeep
from analysis.pipeline.worker import drain
from analysis.stats.draft import summarise
from tests import factories as make
from tests.core import seeing
from tests.review.desk import TERM, Desk


def state(desk):
    assert desk.get("semester-admin", TERM).status_code == 200
    return desk.get("semester-list").context["standings"][0].state


def publish(desk, **data):
    basis = desk.get("semester-publish", TERM).context["basis"]
    desk.post("semester-publish", TERM, basis=basis, **data)


def settings_with(**changes):
    data = {"min_responses": 5, "min_ranked": 10}
    for item in Item.objects.filter(questionnaire__semester__name=TERM):
        weight = changes.get(f"weight{item.position}", 1)
        data |= {f"weight-{item.pk}": weight, f"indicator-{item.pk}": item.indicator}
    return data | changes


def test_a_semester_is_imported_analysed_published_and_withdrawn(office):
    make.teaching_class(comments=["好", "[crash]", "[abuse]"])
    summarise(make.semester())
    assert state(office) == "imported"
    office.post("semester-run", TERM, action="start")
    assert state(office) == "analysing"
    assert office.get("semester-progress", TERM).json()["running"]
    drain()
    assert state(office) == "analysed"
    publish(office)
    assert (state(office), seeing.texts(seeing.teacher())) == ("published", ["好"])
    office.post("semester-withdraw", TERM)
    assert (state(office), seeing.teacher()) == ("withdrawn", None)


def test_a_run_can_be_cancelled_and_done_again(office, analyzer):
    make.teaching_class(comments=["好"])
    make.analyse()
    for actions, times_read in [(["again", "cancel"], 1), (["again"], 2)]:
        for action in actions:
            office.post("semester-run", TERM, action=action)
        drain()
        assert analyzer.read == ["好"] * times_read


def test_only_the_difference_that_was_shown_is_published(office):
    taught = make.teaching_class(comments=["好"])
    make.analyse()
    basis = office.get("semester-publish", TERM).context["basis"]
    make.correct(taught, "好", sentiment="neutral")
    office.post("semester-publish", TERM, basis=basis)
    office.post("semester-publish", TERM)
    assert seeing.teacher() is None


def test_a_barely_changed_class_stays_as_it_was_unless_ticked(office):
    taught = make.teaching_class("A")
    make.release()
    make.respond(taught, 1)
    make.analyse()
    assert "1 项结果将保持原样" in office.get("semester-publish", TERM).text
    publish(office)
    assert seeing.sizes(seeing.teacher()) == {"A": 5}
    publish(Desk(make.administrator("own", teaches="001")), accept=f"class-{taught.pk}")
    assert seeing.sizes(seeing.teacher()) == {"A": 5}
    publish(office, accept=f"class-{taught.pk}")
    assert seeing.sizes(seeing.teacher()) == {"A": 6}


def test_a_set_time_is_local_and_publishes_when_it_comes(office):
    make.teaching_class()
    make.analyse()
    tomorrow = (timezone.localtime() + timedelta(days=1)).replace(second=0, microsecond=0)
    for refused in ["2001-01-01T08:00", "9999-12-31T23:59", "soon"]:
        office.post("semester-schedule", TERM, at=refused)
        assert make.semester().publish_at is None
    office.post("semester-schedule", TERM, at=f"{tomorrow:%Y-%m-%dT%H:%M}")
    upkeep()
    assert (make.semester().publish_at, seeing.teacher()) == (tomorrow, None)
    Semester.objects.update(publish_at=timezone.now())
    upkeep()
    assert seeing.teacher().edition.number == 1


def test_new_weights_change_this_draft_alone(office):
    make.teaching_class(term="2024-2025-2")
    make.analyse("2024-2025-2")
    make.teaching_class(responses=[[5, 4]] * 5)
    make.release()
    office.post("semester-settings", TERM, **settings_with(weight0=3, min_ranked=20))
    drain()
    earlier = access.results(access.COMMAND_LINE, make.semester("2024-2025-2"))
    seen = [seeing.office(), seeing.teacher(), earlier]
    assert [(r.total().score, r.edition.min_ranked) for r in seen] == [(95, 20), (90, 10), (90, 10)]


@pytest.mark.parametrize(
    "fault",
    [{"min_responses": 4}, {"weight0": 0, "weight1": 0}, {"weight0": -1}, {"weight0": "nan"}],
)
def test_unsafe_settings_are_refused(office, fault):
    make.teaching_class()
    assert "errorlist" in office.post("semester-settings", TERM, **settings_with(**fault)).text
    assert make.semester().min_responses == 5 and {i.weight for i in Item.objects.all()} == {1}


@pytest.mark.parametrize(
    "name", ["admin", "run", "progress", "settings", "erase", "publish", "schedule", "withdraw"]
)
def test_a_named_reviewer_administers_nothing(counsellor, name):
    make.teaching_class()
    assert counsellor.post(f"semester-{name}", TERM, name=TERM).status_code == 403


@pytest.mark.parametrize("name", ["review", "semester-list"])
def test_a_new_installation_points_to_the_import(office, name):
    assert "导入评教数据" in office.get(name).text


def test_the_difference_links_to_what_the_teacher_will_see(office):
    make.teaching_class(comments=["板书好", "很差[abuse]"])
    make.analyse()
    page = office.get("semester-publish", TERM).text
    preview = office.client.get(re.search(r'href="([^"]+\?as=teacher-\d+)"', page)[1]).text
    assert "高等数学" in preview and "很差" not in preview
