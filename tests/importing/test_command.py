import pytest
from django.core.management import CommandError, call_command

from tests.importing.files import HEADER, ROWS, assert_is_the_sample, rated, scores, small


def test_a_question_says_how_to_answer_it_and_that_answer_works(db, save):
    path = save([HEADER, *rated(lambda value: "EDCBA"[value - 1])])
    with pytest.raises(CommandError, match='--points "A=5,B=4,C=3,D=2'):
        call_command("import", path)
    call_command("import", path, "--points", "A=5,B=4,C=3,D=2,E=1")
    assert_is_the_sample()


def test_scale_weight_and_direction_can_be_set_for_an_item(db, save):
    path = save(small((7, 1), items=["1、讲课清楚", "2、经常迟到"]))
    options = ["--scale", "1-7", "--scale", "经常迟到=1-4", "--reverse", "经常迟到"]
    call_command("import", path, *options, "--weight", "讲课清楚=3")
    assert scores() == [100]


def test_a_dry_run_prints_how_each_column_is_read(db, save, capsys):
    call_command("import", save([HEADER, *ROWS]), "--dry-run")
    printed = capsys.readouterr().out
    assert "学号 → 学号（不保存）\n" in printed
    assert "85 份答卷，6 个教学班，5 位教师" in printed


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--column", "没有的列=comment"], "文件里没有“没有的列”"),
        (["--column", "评语=nonsense"], "HEADER=ROLE"),
        (["--scale", "5-1"], "看不懂分制"),
        (["--weight", "评语=nan"], "权重"),
        (["--semester", "去年"], "看不懂学期"),
    ],
)
def test_a_bad_option_is_a_clear_error(db, save, options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("import", save([HEADER, *ROWS]), *options)


def test_a_missing_file_is_a_clear_error(db, tmp_path):
    with pytest.raises(CommandError, match="无法读取"):
        call_command("import", tmp_path / "absent.csv")
