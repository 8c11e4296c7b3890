from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from analysis import access
from analysis.access import Scope
from analysis.models import AuditEntry, Semester
from analysis.pipeline.upkeep import upkeep
from analysis.publication.releases import PublicationError, publish, withdraw
from tests import factories as make
from tests.core import seeing

pytestmark = pytest.mark.usefixtures("analyzer")


def test_teachers_see_nothing_before_a_release_and_no_later_draft():
    taught = make.teaching_class()
    make.analyse()
    assert seeing.teacher() is None
    assert make.release().number == 1
    make.respond(taught, 5)
    make.analyse()
    assert seeing.sizes(seeing.teacher()) == {"A-1": 5}
    assert make.release().number == 2
    assert seeing.sizes(seeing.teacher()) == {"A-1": 10}


def test_small_classes_pool_by_team_department_and_questionnaire():
    first = make.teaching_class("A", 3, ["好"])
    make.teaching_class("B", 2, ["差"], course="线性代数")
    make.teaching_class("lab", 4, form="实验课")
    make.teaching_class("away", 4, offered_by="物理学院")
    make.teaching_class("team", 4, teachers=["001", "002"])
    make.release()
    results = seeing.teacher()
    assert seeing.sizes(results) == {"B、A": 5}
    assert seeing.texts(results) == ["好", "差"]
    assert results.total(Scope(course=first.course_id)) is None
    assert results.groups("course") == []


def test_a_semesters_own_threshold_applies():
    make.teaching_class(responses=7)
    Semester.objects.update(min_responses=8)
    make.release()
    assert seeing.teacher().classes() == []


def replace_one(taught):
    taught.responses.first().delete()
    make.respond(taught, [[1, 1]])


@pytest.mark.parametrize(
    "change",
    [
        lambda taught: make.respond(taught, 4),
        lambda taught: taught.responses.first().delete(),
        lambda taught: taught.responses.filter(comment="好").update(comment="差"),
        replace_one,
    ],
    ids=["added", "removed", "reworded", "replaced"],
)
def test_a_class_changed_by_fewer_than_five_stays_unless_accepted(change):
    taught = make.teaching_class(responses=10, comments=["", "好"])
    make.release()
    before = seeing.teacher().total().tally
    change(taught)
    make.analyse()
    (warning,), _ = access.difference(access.COMMAND_LINE, make.semester())
    assert warning.kept
    assert seeing.teacher(preview=True).total().tally == before
    make.release()
    assert seeing.teacher().total().tally == before
    make.release(accept=[warning.unit.key])
    assert seeing.teacher().total().tally != before
    assert access.difference(access.COMMAND_LINE, make.semester())[0] == []


def test_small_changes_are_published_once_they_add_up():
    taught = make.teaching_class()
    for added, shown in [(0, 5), (3, 5), (2, 10)]:
        make.respond(taught, added)
        make.release()
        assert seeing.sizes(seeing.teacher()) == {"A-1": shown}


def test_a_small_class_cannot_be_seen_joining_or_leaving_a_pool():
    grows = make.teaching_class("A", 3)
    make.teaching_class("B", 3)
    make.release()
    make.teaching_class("C", 2)
    make.release()
    assert seeing.sizes(seeing.teacher()) == {"A、B": 6}
    make.respond(grows, 5)
    make.release()
    assert seeing.sizes(seeing.teacher()) == {"A、B": 6}


def test_three_releases_cannot_be_combined_to_find_one_response():
    first, second = [[1, n] for n in range(1, 6)] * 2, [[2, n] for n in range(1, 6)]
    taught = make.teaching_class(responses=first)
    make.release()
    make.respond(taught, second)
    make.release()
    taught.responses.all().delete()
    make.respond(taught, [*second, [5, 5]])
    make.release()
    assert seeing.sizes(seeing.teacher()) == {"A-1": 15}


def test_a_correction_waits_for_the_next_release_and_a_preview_shows_it():
    taught = make.teaching_class(comments=["好"])
    make.release()
    assert seeing.teacher(preview=True).comments()[0].sentiment == "positive"
    make.correct(taught, "好", sentiment="mixed")
    assert seeing.teacher().comments()[0].sentiment == "positive"
    assert seeing.teacher(preview=True).comments()[0].sentiment == "mixed"
    make.release()
    assert seeing.teacher().comments()[0].sentiment == "mixed"


def test_a_withdrawn_release_is_closed_but_still_guards_the_next():
    taught = make.teaching_class()
    make.release()
    withdraw(make.semester())
    assert seeing.teacher() is None
    make.respond(taught)
    assert make.release().number == 2
    assert seeing.sizes(seeing.teacher()) == {"A-1": 5}
    actions = list(AuditEntry.objects.values_list("action", flat=True))
    assert actions == ["publish", "withdraw", "publish"]


def test_a_draft_that_changed_since_its_difference_was_shown_is_not_published():
    taught = make.teaching_class(comments=["好"])
    make.analyse()
    _, basis = access.difference(access.COMMAND_LINE, make.semester())
    make.correct(taught, "好", sentiment="mixed")
    with pytest.raises(PublicationError):
        publish(make.semester(), basis=basis)


def test_a_set_time_publishes_once():
    make.teaching_class()
    make.analyse()
    Semester.objects.update(publish_at=timezone.now() + timedelta(hours=1))
    upkeep()
    assert seeing.teacher() is None
    Semester.objects.update(publish_at=timezone.now())
    upkeep(), upkeep()
    assert seeing.teacher().edition.number == 1


def test_the_command_warns_of_a_small_change_and_can_be_overruled(capsys):
    taught = make.teaching_class()
    with pytest.raises(CommandError, match="没有可发布"):
        call_command("publish", "2025-2026-1")
    make.release()
    make.respond(taught)
    make.analyse()
    call_command("publish", "2025-2026-1")
    assert "A-1 高等数学: 5 份答卷，90.00 分 → 6 份答卷" in capsys.readouterr().err
    assert seeing.sizes(seeing.teacher()) == {"A-1": 5}
    call_command("publish", "2025-2026-1", "--include-small-changes")
    assert seeing.sizes(seeing.teacher()) == {"A-1": 6}
