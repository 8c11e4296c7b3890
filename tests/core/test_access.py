import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analysis import access
from analysis.access import Scope
from analysis.models import Teacher
from analysis.stats.sums import LEVELS
from tests import factories as make
from tests.core import seeing


@pytest.fixture(autouse=True)
def university(analyzer):
    make.teaching_class("own", 5, ["好一", "差一", "好差建议", "[abuse]"])
    make.teaching_class("own-small", [[1, 1]] * 2, ["小班"])
    make.teaching_class("team", 6, ["好二"], teachers=["001", "002"])
    make.teaching_class("other", 7, ["好三"], teachers=["002"])
    make.teaching_class("away", 8, ["好四"], teachers=["002"], offered_by="物理学院")
    make.release()


def test_each_role_sees_its_own_classes():
    assert seeing.sizes(seeing.user(make.user("t", teaches="001"))) == {"own": 5, "team": 6}
    assert seeing.sizes(seeing.user(make.user("d", dean_of=["物理学院"]))) == {"away": 8}
    both = make.user("both", teaches="001", dean_of=["物理学院"])
    assert seeing.sizes(seeing.user(both)).keys() == {"own", "team", "away"}
    assert len(seeing.sizes(seeing.user(make.administrator()))) == 5


def test_nobody_else_sees_anything():
    for person in (AnonymousUser(), make.user(), make.administrator(is_active=False)):
        viewer = access.viewer_for(person)
        assert (seeing.user(person), access.semesters(viewer), access.trend(viewer)) == (
            None,
            [],
            [],
        )
        with pytest.raises(PermissionDenied):
            access.as_teacher(viewer, make.teacher())


def test_a_scope_only_narrows():
    results, physics = seeing.teacher(), Scope(department=make.department("物理学院").pk)
    assert results.total(Scope(teacher=make.teacher("002").pk)).responses == 6
    assert results.total(physics) is results.benchmark(physics) is None
    assert results.benchmark(Scope(teacher=make.teacher("002").pk)) is None
    assert seeing.texts(results, physics) == []


@pytest.mark.parametrize(
    "scope", [Scope(teacher=10**30), Scope(unit="\0"), Scope(course_type="\0")]
)
def test_an_impossible_scope_matches_nothing(scope):
    assert (seeing.office().total(scope), seeing.texts(seeing.office(), scope)) == (None, [])


def test_a_dean_sees_of_a_teacher_only_the_departments_classes():
    results = seeing.user(make.user(dean_of=["数学学院"]))
    assert {g.code: g.responses for g in results.groups("teacher")} == {"001": 11, "002": 13}


def test_benchmarks_have_no_hidden_class_and_no_themes():
    benchmark = seeing.teacher().benchmark(Scope(department=make.department().pk))
    assert (benchmark.responses, benchmark.score, benchmark.themes) == (18, 90, [])
    assert benchmark.theme_totals == {}
    assert seeing.teacher().total().theme_totals == {"attitude": 3, "skill": 2, "method": 1}


def test_an_administrator_has_only_a_teachers_rights_on_their_own_classes():
    person = make.administrator(teaches="001")
    results = seeing.user(person)
    assert seeing.sizes(results) == {"other": 7, "away": 8}
    assert seeing.texts(results) == ["好三", "好四"]
    assert results.total().responses == results.benchmark().responses == 15
    for level in set(LEVELS) - {"course_type"}:
        assert sum(group.responses for group in results.groups(level)) == 15
    assert results.total(Scope(teacher=make.teacher().pk)) is None
    assert seeing.sizes(seeing.user(person, office=False)) == {"own": 5, "team": 6}


def test_an_administrator_cannot_preview_their_own_draft():
    make.teaching_class("new", 9)
    make.analyse()
    office = access.viewer_for(make.administrator(teaches="001"))
    preview = access.results(
        access.as_teacher(office, make.teacher(), preview=True), make.semester()
    )
    assert (preview.classes(), preview.benchmark().responses) == ([], 15)
    assert access.difference(office, make.semester())[0] == []


def test_held_text_is_not_listed_even_for_an_administrator():
    assert "[abuse]" not in seeing.texts(seeing.user(make.administrator()))


def test_a_teacher_is_not_told_a_comments_class_or_digest():
    office = access.viewer_for(make.administrator(teaches="001"))
    viewers = access.viewer_for(make.user(teaches="001")), access.as_teacher(office, make.teacher())
    for viewer in viewers:
        comment = access.results(viewer, make.semester()).comments()[0]
        assert comment.teaching_class_id is comment.digest is None


def test_a_merged_teachers_released_results_follow_them():
    Teacher.objects.filter(number="001").update(merged_into=make.teacher("003"))
    assert seeing.sizes(seeing.teacher("003")) == {"own": 5, "team": 6}


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"sentiment": "negative"}, ["差一"]),
        ({"indicator": "skill"}, ["好差建议", "差一"]),
        ({"polarity": "suggestion"}, ["好差建议"]),
        ({"indicator": "skill", "polarity": "positive"}, []),
        ({"indicator": "method", "theme": "method"}, ["好差建议"]),
        ({"indicator": "method", "polarity": "suggestion", "theme": "method"}, ["好差建议"]),
        ({"theme": "method"}, ["好差建议"]),
        ({"search": "一 好"}, ["好一"]),
        ({"search": "%"}, []),
        ({"search": "\0"}, []),
    ],
)
def test_comments_are_filtered(filters, found):
    assert seeing.texts(seeing.teacher(), **filters) == found


def test_comments_can_be_paged():
    pages = Paginator(seeing.teacher().comments(), 3)
    assert [len(page) for page in pages] == [3, 1]


def test_a_trend_has_only_published_semesters():
    for term in ("2024-2025-2", "2025-2026-2"):
        make.teaching_class(term=term)
        make.analyse(term)
    make.release("2024-2025-2")
    trend = access.trend(access.viewer_for(make.user(teaches="001")))
    assert [(s.name, f.responses) for s, f in trend] == [("2024-2025-2", 5), ("2025-2026-1", 11)]


def test_the_number_of_queries_does_not_grow_with_the_data():
    people = [make.administrator(teaches="001"), make.user(teaches="002", dean_of=["数学学院"])]

    def queries():
        with CaptureQueriesContext(connection) as made:
            for results in map(seeing.user, people):
                results.total(), results.benchmark(), results.classes(), results.groups("teacher")
                results.comments()[:20], access.trend(results.viewer)
        return len(made)

    before = queries()
    for number in range(5):
        make.teaching_class(f"more-{number}", comments=["好"], teachers=[f"1{number}"])
        make.teaching_class(f"old-{number}", term="2024-2025-2")
    make.release(), make.release("2024-2025-2")
    assert queries() == before
