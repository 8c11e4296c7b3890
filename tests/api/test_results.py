import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analysis.api.urls import OF_A_SEMESTER
from analysis.models import TeachingClass
from analysis.publication.releases import withdraw
from tests import factories as make
from tests.pages.campus import LAST, THIS, taught

TERM = f"/api/semesters/{THIS}/"


def listed(client, name, **query):
    return client.get(f"{TERM}{name}/", query).json()["results"]


def test_a_summary_has_the_score_and_shares_with_their_intervals(analyzer, api):
    make.teaching_class(comments=["好", "差", "好[abuse]"], enrolled=10)
    make.release()
    summary = api(make.user(teaches="001")).get(TERM).json()
    figures = summary["figures"]
    assert (summary["release"], figures["score"], figures["left_out"]["held"]) == (1, 90, 1)
    share = {"count": 1, "n": 2, "value": 0.5, "interval": [0.0945, 0.9055]}
    assert figures["sentiments"]["positive"] == share
    assert figures["items"][1]["distribution"] == {"4.0": 5}


def test_each_reader_gets_only_their_own(campus, api):
    readers = {
        ("001",): make.user(teaches="001"),
        ("005", "006", "007", "008"): make.user("dean", dean_of=["物理学院"]),
    }
    for numbers, user in readers.items():
        client = api(user)
        assert tuple(row["staff_number"] for row in listed(client, "teachers")) == numbers
        for other in ("002", "999"):
            assert listed(client, "comments", staff_number=other) == []
            assert client.get(TERM, {"staff_number": other}).status_code == 404
    teacher = api(readers["001",])
    for name in ("attention", "follow-up", "ranks", "runs"):
        assert teacher.get(f"{TERM}{name}/").status_code == 403
    withdraw(make.semester())
    assert teacher.get(f"{TERM}comments/").status_code == 404
    assert teacher.get("/api/semesters/").json()["results"] == [{"semester": LAST}]


def test_held_comments_and_small_classes_stay_hidden(analyzer, api):
    make.teaching_class(comments=["好", "差[welfare]"])
    make.teaching_class("B-1", 4, ["小班的差"], teachers=["002"])
    make.release()
    dean, office = api(make.user(dean_of=["数学学院"])), api(make.administrator())
    assert [comment["text"] for comment in listed(dean, "comments")] == ["好"]
    assert {comment["text"] for comment in listed(office, "comments")} == {"好", "小班的差"}


def test_an_officer_reads_their_own_classes_only_as_a_teacher(campus, api):
    client = api(make.administrator(teaches="001"))
    assert listed(client, "classes", staff_number="1") == []
    assert [row["class_id"] for row in listed(client, "classes", role="own")] == ["001-1"]


def test_a_theme_leads_to_its_comments(campus, api):
    client = api(make.administrator())
    problem = client.get(f"{TERM}themes/", {"staff_number": "1"}).json()["problems"][0]
    assert (problem["title"], problem["share"]["count"]) == ("讲得太快", 9)
    comments = listed(client, "comments", staff_number="1", theme=problem["theme"])
    assert len(comments) == 9
    assert all(any(quote in c["text"] for c in comments) for quote in problem["quotes"])


def test_a_dean_gets_the_attention_list_ranks_and_trend(campus, api):
    client = api(make.user(dean_of=["数学学院"]))
    concerns = {c["result"]["class_id"]: c["reasons"] for c in listed(client, "attention")}
    assert concerns["002-1"][0]["kind"] == "fall" and "004-1" not in concerns
    assert listed(client, "ranks")[0]["teacher"]["staff_number"] == "004"
    assert [term["semester"] for term in client.get("/api/trend/").json()["results"]] == [
        LAST,
        THIS,
    ]


def test_the_attention_list_follows_a_withholding_and_the_reader(campus, api):
    def classes(client):
        return {concern["result"]["class_id"] for concern in listed(client, "attention")}

    client = api(make.user(dean_of=["数学学院"]))
    assert "003-1" in classes(client)
    assert "003-1" not in classes(api(make.user("other", dean_of=["物理学院"])))
    section = TeachingClass.objects.get(semester__name=THIS, code="003-1")
    make.decide(section, "整节课都在念课件", "withhold")
    assert "003-1" not in classes(client)


def test_pages_cover_the_list_once(campus, api):
    client, seen, url = api(make.administrator()), [], f"{TERM}classes/?page_size=3"
    while url:
        page = client.get(url).json()
        seen, url = seen + [row["unit"] for row in page["results"]], page["next"]
    assert len(seen) == len(set(seen)) == page["count"] == 8
    assert client.get(f"{TERM}classes/?page=2").status_code == 404


@pytest.mark.parametrize(
    "query", ["page_size=201", "departmnet=1", "teacher=张", "teacher=", "search=%00"]
)
def test_a_wrong_parameter_is_named(api, query):
    response = api(make.user()).get(f"{TERM}comments/?{query}")
    assert (response.status_code, list(response.json()["errors"])) == (400, [query.split("=")[0]])


def test_queries_do_not_grow_with_the_data(campus, api):
    client = api(make.administrator())

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert {client.get(f"{TERM}{name}/").status_code for name in OF_A_SEMESTER} == {200}
        return len(made)

    queries()
    before = queries()
    for number in ("101", "102", "103"):
        taught(THIS, number, f"课程{number}", offered_by=f"学院{number}")
    make.release()
    queries()
    assert queries() == before
