import pytest
from django.core.management import CommandError, call_command

from analysis.models import Teacher
from tests import factories as make
from tests.reports.reading import text_of


@pytest.fixture
def report(themed, tmp_path):
    make.teaching_class(comments=["语速太快", "语速太快", "讲得太快了[abuse]"])
    make.teaching_class("B-1", 3, teachers=["002"])
    make.analyse()

    def run(*arguments, output="report.pdf"):
        call_command("report", "2025-2026-1", *arguments, "--output", tmp_path / output)
        return text_of((tmp_path / output).read_bytes())

    return run


@pytest.mark.parametrize(
    "subject", [("--teacher", "1"), ("--teacher", "教师001"), ("--department", "数学学院")]
)
def test_it_is_what_the_reader_gets(report, subject):
    make.release()
    text = report(*subject)
    assert "语速太快" in text and "90.00" in text
    assert "讲得太快了" not in text and "教师002" not in text and "预览" not in text


def test_before_publication_it_is_marked_as_a_preview(report, capsys):
    assert "这是预览" in report("--teacher", "001")
    assert "这是预览" in capsys.readouterr().err


def test_later_imports_stay_out_until_they_are_published(report):
    make.release()
    make.teaching_class("C-1", course="新开课程")
    make.analyse()
    assert "新开课程" not in report("--teacher", "001")


def test_the_universitys_is_of_the_draft(report):
    assert "答卷82个教学班" in report("--university")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--teacher", "999"], "没有工号"),
        (["--teacher", "002"], "答卷不足 5 份"),
        (["--department", "文学院"], "数学学院"),
        (["--teacher", "001", "--since", "2030-2031-1"], "更早"),
        (["--university", "--since", "2025-2026-1"], "--teacher"),
    ],
)
def test_a_mistake_gets_a_message_and_no_file(report, tmp_path, arguments, message):
    with pytest.raises(CommandError, match=message):
        report(*arguments)
    assert not (tmp_path / "report.pdf").exists()


def test_a_shared_name_or_a_missing_folder_gets_a_message(report):
    with pytest.raises(CommandError, match="无法写入"):
        report("--teacher", "001", output="missing/report.pdf")
    Teacher.objects.update(name="张伟")
    with pytest.raises(CommandError, match="001, 002"):
        report("--teacher", "张伟")
