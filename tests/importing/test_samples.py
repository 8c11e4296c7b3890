import pytest
from django.core.management import CommandError, call_command

from analysis.models import Item, Semester
from tests.importing.files import EXPORTS, assert_is_the_sample

SAMPLES = sorted(path.name for path in EXPORTS.glob("*.*") if path.suffix != ".json")


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_export_gives_the_same_semester(db, name):
    call_command("import", str(EXPORTS / name))
    assert_is_the_sample()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("no-teacher-column.csv", ["没有哪一列是教师", "课程名称、教学班"]),
        ("rating-55-in-row-9.csv", ["第 9 行", "”列：55 不在 1 到 5 分之间"]),
        ("already-averaged.csv", ["班的平均分", "每份答卷一行"]),
        ("cut-short.xlsx", ["工作簿已损坏或不完整"]),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(db, name, words):
    with pytest.raises(CommandError) as raised:
        call_command("import", str(EXPORTS / "refuse" / name))
    assert all(word in str(raised.value) for word in words), raised.value
    assert not Semester.objects.exists()


@pytest.mark.parametrize("name", ["clean.csv", "merged-cells.xlsx", "one-row-per-item.csv"])
def test_items_get_their_indicators(db, name):
    call_command("import", str(EXPORTS / name))
    assert list(Item.objects.values_list("indicator", flat=True)) == (
        ["attitude", "content", "content", "method", "method", "skill", "gain"]
    )
