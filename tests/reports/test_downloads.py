import csv
import io

import openpyxl
import pytest
from django.urls import reverse

from analysis.models import AuditEntry
from analysis.reports.exports import NOT_FOR_TEACHERS, TABLES
from tests import factories as make
from tests.pages.campus import THIS


@pytest.fixture
def download(client):
    def get(user, by, kind="csv", **query):
        client.force_login(user)
        return client.get(reverse("download", args=[THIS, by, kind]), query)

    return get


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def test_every_table_comes_in_both_formats_with_chinese_headings(campus, download):
    office = make.administrator()
    for by in TABLES:
        rows = rows_of(download(office, by))
        book = openpyxl.load_workbook(io.BytesIO(download(office, by, "xlsx").getvalue()))
        headings, *cells = book.active.values
        assert rows and len(rows) == len(cells), by
        assert list(rows[0]) == list(headings), by
        assert not any(
            character.isascii() and character.isalpha() for character in "".join(headings)
        )
    assert AuditEntry.objects.filter(action="export", actor="office").count() == 2 * len(TABLES)


def test_comments_follow_the_pages_filters_and_are_put_in_words(campus, download):
    rows = rows_of(download(make.user(teaches="001"), "comment", theme="fast_speech", search="了"))
    assert [(row["评语"], row["情感"], row["工号"]) for row in rows] == [
        ("讲得太快了", "负面", "001")
    ] * 3
    assert rows[0]["意见"].endswith("批评/讲得太快")


def test_a_theme_has_its_share_and_last_semesters(campus, download):
    rows = {row["主题"]: row for row in rows_of(download(make.user(teaches="001"), "theme"))}
    wanted = {"数量": "9", "总数": "24", "百分比": "37.5", "上学期数量": "0", "上学期总数": "24"}
    assert wanted.items() <= rows["讲得太快"].items()


def test_readers_get_only_their_own_and_nothing_held(themed, download):
    make.teaching_class(comments=["=1+1", "秘密[abuse]"])
    make.teaching_class("B-1", comments=["别人的"], teachers=["002"], offered_by="物理学院")
    make.release()
    teacher, dean = make.user(teaches="001"), make.user("dean", dean_of=["数学学院"])
    for reader in (teacher, dean):
        assert [row["评语"] for row in rows_of(download(reader, "comment"))] == ["'=1+1"]
        assert download(reader, "class", teacher=make.teacher("002").pk).status_code == 404
    assert len(rows_of(download(make.administrator(), "comment"))) == 2
    assert {download(teacher, by).status_code for by in NOT_FOR_TEACHERS} == {404}
    assert download(dean, "rank").status_code == 200
    assert download(dean, "students").status_code == 404
