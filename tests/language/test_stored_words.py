"""What was stored or sent under one language does not turn up under the other."""

import io

import openpyxl
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import translation

from analysis import access
from analysis.importing.service import import_files
from analysis.models import Chunk, Semester, User
from analysis.pipeline import runs
from analysis.pipeline.worker import drain
from tests import factories as make

EXPORT = "Semester,Teacher,Course,Comment\n" + "2025-2026-1,Ada,Algebra,好\n" * 5


def switch(client, language):
    client.post(reverse("set_language"), {"language": language})


def test_a_department_that_the_file_leaves_out_is_named_in_either_language(analyzer, tmp_path):
    (tmp_path / "export.csv").write_text(EXPORT, "utf-8")
    import_files([tmp_path / "export.csv"])

    for language, name in ("en", "Not stated"), ("zh-hans", "未注明"):
        with translation.override(language):
            results = access.results(access.COMMAND_LINE, Semester.objects.get())
            assert [group.name for group in results.groups("department")] == [name]


def test_a_pool_is_listed_with_the_readers_commas(analyzer):
    make.teaching_class("A-1", 3, course="Algebra")
    make.teaching_class("B-1", 3, course="Botany")
    make.release()
    viewer = access.viewer_for(make.user(teaches="001"))

    with translation.override("en"):
        [pool] = access.results(viewer, make.semester()).classes()

    assert (pool.name, pool.code) == ("Algebra, Botany", "A-1, B-1")


def test_a_preview_is_made_again_when_its_uploader_switches(english, analyzer):
    english.force_login(make.administrator())
    undated = ContentFile(b"Teacher,Course,Comment\nAda,Algebra,fine\n", name="export.csv")
    url = english.post(reverse("imports"), {"files": undated}).url
    drain()
    assert "The file does not give a semester" in english.get(url).text

    switch(english, "zh-hans")
    english.get(url)
    drain()

    assert "文件里没有学期。请指定学期。" in english.get(url).text


def test_a_workers_failure_is_told_in_the_readers_language(analyzer):
    make.teaching_class(comments=["好"])
    run = runs.start_run(make.semester())
    Chunk.objects.update(attempts=99)
    drain()

    with translation.override("en"):
        assert runs.progress(run).errors == ["The worker died several times on this batch."]


def test_the_audit_log_names_the_university_in_the_readers_language(english, campus):
    english.force_login(make.administrator())
    english.get(reverse("report-university", args=["2025-2026-1"]))

    switch(english, "zh-hans")

    assert ("对象", "全校") in english.get(reverse("audit")).context["lines"][0].details


def test_links_are_mailed_in_the_sites_language_whoever_sends_them(english, settings, mailoutbox):
    settings.EMAIL_HOST, settings.EVALSITE_URL = "mail.example.edu.cn", "https://example.edu.cn"
    User.objects.create_user("001", email="a@example.edu.cn")
    english.force_login(make.administrator())

    english.post(reverse("accounts-mail"))
    drain()

    assert [mail.subject for mail in mailoutbox] == ["设置您的评教分析系统密码"]


def test_the_english_staff_template_can_be_filled_in_and_imported(english):
    english.force_login(make.administrator())
    book = openpyxl.load_workbook(io.BytesIO(english.get(reverse("accounts-template")).getvalue()))
    assert [c.value for c in book.active[1]] == [
        "Staff number",
        "Name",
        "Email",
        "Roles",
        "Dean of",
    ]
    book.active.append(["7", "Ada", "ada@example.edu.cn", "dean; welfare reviewer", "Science"])
    book.save(filled := io.BytesIO())

    english.post(reverse("accounts-list"), {"file": ContentFile(filled.getvalue(), "staff.xlsx")})

    ada = User.objects.get(email="ada@example.edu.cn", reviews_welfare=True)
    assert [department.name for department in ada.departments.all()] == ["Science"]


def test_the_import_template_with_english_notes_can_be_imported(english, analyzer, tmp_path):
    english.force_login(make.administrator())
    book = openpyxl.load_workbook(io.BytesIO(english.get(reverse("import-template")).getvalue()))
    taught = ["2025-2026-1", "Science", "M1", "Algebra", "M1-1", "1;2", "Ada;Bo", 30]
    book.worksheets[0].append([*taught, 5, 4, 5, 4, 5, "好"])
    book.save(tmp_path / "filled.xlsx")

    preview = import_files([tmp_path / "filled.xlsx"]).preview

    assert (preview["responses"], preview["teachers"]) == (1, 2)
