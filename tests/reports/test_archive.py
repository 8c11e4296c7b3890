import io
import re
from zipfile import ZipFile

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from analysis.models import Job, Teacher
from analysis.pipeline.worker import drain
from analysis.publication.releases import withdraw
from analysis.reports import archive
from analysis.reports.names import file_name
from tests import factories as make
from tests.pages.campus import LAST, THIS
from tests.reports.reading import text_of

PAGE, ZIP = (f"/reports/{THIS}/{name}" for name in ("", "teachers.zip"))


@pytest.fixture
def taught(themed, client):
    client.force_login(make.administrator())
    classes = {term: make.teaching_class(comments=["语速太快"], term=term) for term in (LAST, THIS)}
    for term in classes:
        make.release(term)
    return classes


def made(client):
    client.post(PAGE)
    drain()
    return ZipFile(io.BytesIO(client.get(ZIP).getvalue()))


def test_each_shown_teacher_has_their_own_report_under_a_safe_name(taught, client):
    make.teaching_class("B", teachers=["001", "002"], offered_by="../物理/学院")
    make.teaching_class("C", teachers=["003", "004"])
    make.teaching_class("D", 2, teachers=["005"])
    Teacher.objects.filter(key__in=["3", "4"]).update(name="A/B", number="")
    make.release()
    files = made(client)
    assert sorted(files.namelist()) == [
        "001_教师001.pdf",
        "数学学院/A B.pdf",
        "数学学院/A B_.pdf",
        "物理 学院/002_教师002.pdf",
    ]
    alone = client.get(reverse("report-teacher", args=[THIS, make.teacher().pk]))
    assert text_of(files.read("001_教师001.pdf")) == text_of(alone)
    assert Job.objects.values_list("done", "total").get() == (4, 4)


def test_asking_twice_makes_one_job_and_shows_it(taught, client):
    client.post(PAGE)
    assert "<progress" in client.post(PAGE, follow=True).text
    assert Job.objects.count() == 1


@pytest.mark.parametrize("term", [LAST, THIS])
@pytest.mark.parametrize("change", ["withhold", "withdraw"])
def test_an_outdated_zip_is_not_served_and_is_deleted(taught, client, tmp_path, change, term):
    made(client)
    archive.sweep()
    assert ZIP in client.get(PAGE).text
    if change == "withhold":
        make.decide(taught[term], "语速太快", "withhold")
    else:
        withdraw(make.semester(term))
    assert client.get(ZIP).url == PAGE
    assert ZIP not in client.get(PAGE).text
    archive.sweep()
    assert not list(tmp_path.glob("reports/*"))


def test_a_withholding_while_it_is_made_leaves_no_zip(taught, client, tmp_path, monkeypatch):
    def withholding(results, teacher, build=archive.teacher_report):
        report = build(results, teacher)
        make.decide(taught[THIS], "语速太快", "withhold")
        return report

    monkeypatch.setattr(archive, "teacher_report", withholding)
    client.post(PAGE)
    drain()
    assert Job.objects.get().state == "done"
    assert not list(tmp_path.glob("reports/*"))


def test_it_is_for_administrators_only(taught, client):
    made(client)
    client.force_login(make.user(teaches="001", dean_of=["数学学院"]))
    assert {client.get(ZIP).status_code, client.post(PAGE).status_code} == {403}


@given(st.lists(st.text() | st.sampled_from(["CON", "..", "𬭚" * 99]), max_size=4))
def test_any_words_make_a_safe_file_name(parts):
    name = file_name(*parts)
    assert 0 < len(name.encode()) <= 201 and name == name.strip() != "CON"
    assert not re.search(r'[\x00-\x1f./\\:*?"<>|]', name)
