import io
from datetime import timedelta

import openpyxl
import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from analysis.importing import uploads
from analysis.importing.sources import uploads_folder
from analysis.models import Import, Item, Job, Response, Teacher, Upload
from analysis.pipeline.worker import drain
from tests import factories as make
from tests.importing.files import (
    HEADER,
    ROWS,
    assert_is_the_sample,
    changed,
    rated,
    scores,
    text_of,
)

ALL = [HEADER, *ROWS]


@pytest.fixture
def office(analyzer, client, settings, tmp_path):
    settings.EVALSITE_HOME = tmp_path
    client.force_login(make.administrator())
    return client


def file_of(rows):
    return ContentFile(text_of(rows).encode(), name="评教.csv")


def upload(client, rows):
    url = client.post(reverse("imports"), {"files": file_of(rows)}).url
    drain()
    return url


def press(client, url, action, **fields):
    """Sends the form as the page shows it, with these fields changed."""
    form = client.get(url).context["form"]
    shown = {field.name: field.value() for field in form if field.value()}
    client.post(url, shown | fields | {"action": action})
    drain()
    return client.get(url).text


def test_an_upload_is_previewed_imported_analysed_and_deleted(office):
    url = upload(office, ALL)
    preview = office.get(url).text
    assert "1–5 分 · 教学态度" in preview
    assert ROWS[0][7] not in preview
    assert not Response.objects.exists()
    assert "导入和分析已完成" in press(office, url, "import")
    assert_is_the_sample()
    assert not list(uploads_folder().iterdir())


def test_corrections_are_used_and_remembered(office, load):
    letters = rated(lambda value: "EDCBA"[value - 1])
    url = upload(office, [HEADER, *letters])
    assert 'value="import"' not in office.get(url).text
    assert office.post(url, {"c0-points": "好的"}).status_code == 400
    press(
        office, url, "preview", **{"c0-points": "A=5，B=4，C=3，D=2，E=1", "c9-indicator": "gain"}
    )
    press(office, url, "import")
    assert_is_the_sample()
    load([HEADER, *changed(0, lambda row: "2026春", letters)])
    assert list(Item.objects.filter(position=0).values_list("indicator", flat=True)) == ["gain"] * 2


def test_a_question_on_a_teacher_is_answered_on_the_page(office):
    url = upload(office, [HEADER, *changed(6, lambda r: "王玮" if r is ROWS[0] else r[6])])
    press(office, url, "preview", q0="王伟")
    press(office, url, "import")
    assert_is_the_sample()


def test_faulty_rows_are_left_out_only_on_request(office):
    url = upload(office, [*ALL, [*ROWS[0][:8], "55", *ROWS[0][9:]]])
    assert "第 87 行" in press(office, url, "import")
    assert not Response.objects.exists()
    press(office, url, "import", skip_faulty_rows="on")
    assert_is_the_sample()


def test_an_overlap_is_replaced_and_undone_from_the_pages(office, load):
    load(ALL)
    url = upload(office, ALL[:8])
    assert "1 个教学班已经导入过" in press(office, url, "import")
    press(office, url, "replace")
    assert Response.objects.count() == 85 - 23 + 7
    office.post(reverse("import-undo", args=[Import.objects.latest("pk").pk]))
    assert_is_the_sample()
    assert "已撤销" in office.get(reverse("imports")).text


@pytest.mark.parametrize("end", ["abandoned", "forgotten", "unreadable", "worker died"])
def test_our_copy_is_deleted_however_an_upload_ends(office, end):
    url = upload(office, [["不是表格"]] if end == "unreadable" else ALL)
    if end == "abandoned":
        office.post(url, {"action": "abandon"})
    if end == "worker died":
        Upload.objects.update(state="storing")
    if end in ("forgotten", "worker died"):
        Upload.objects.update(updated_at=timezone.now() - timedelta(hours=5))
        uploads.sweep()
    assert not list(uploads_folder().iterdir())
    assert "上传的文件已删除" in office.get(url).text


def test_a_second_click_queues_nothing_more(office):
    url = upload(office, ALL)
    for _click in range(2):
        office.post(url, {"action": "import"})
    assert Job.objects.count() == 2
    assert office.get(url + "status/").json()["phase"] == "storing"


@pytest.mark.parametrize(
    ("rows", "state"),
    [
        (ROWS, "done"),
        (rated("-EDCBA".__getitem__), "waiting"),
        (changed(8, lambda row: 55 if row is ROWS[0] else row[8]), "refused"),
    ],
)
def test_an_unattended_upload_is_imported_unless_something_is_amiss(office, rows, state):
    received = uploads.receive([file_of([HEADER, *rows])], None)
    drain()
    received.refresh_from_db()
    assert (received.state, Response.objects.exists()) == (state, state == "done")


def test_the_template_imports_once_filled_in(office, load):
    book = openpyxl.load_workbook(io.BytesIO(office.get(reverse("import-template")).getvalue()))
    book.worksheets[0].append([*ROWS[0][:7], 30, 5, 4, 4, 4, 3, "很好"])
    book.save(filled := io.BytesIO())
    load(filled.getvalue())
    assert scores() == [80]


def test_namesakes_are_listed_and_can_be_merged_or_renamed(office, load):
    load(ALL)
    url = reverse("import-teachers")
    assert "000456" in office.get(url).text
    assert office.post(url, {"duplicate": "王伟", "kept": "123"}).status_code == 400
    office.post(url, {"duplicate": "456", "kept": "123"})
    office.post(url, {"teacher": "456", "name": "王玮"})
    assert Teacher.objects.get(name="王玮").classes.count() == 3


def test_only_administrators_import(office, client):
    url = upload(office, ALL)
    client.force_login(make.user(teaches="123", dean_of=["数学学院"]))
    for page in (url, url + "status/", reverse("imports"), reverse("import-teachers")):
        assert client.get(page).status_code == client.post(page).status_code == 403
