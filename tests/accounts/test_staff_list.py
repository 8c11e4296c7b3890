import csv
import io

import pytest
from django.core.management import CommandError, call_command

from analysis import access
from analysis.importing.choices import Choices
from analysis.importing.problems import Refused
from analysis.importing.service import import_files
from analysis.importing.undoing import undo
from analysis.models import AuditEntry, Teacher, User
from tests import factories as make
from tests.accounts.steps import upload


def import_class(tmp_path, number, name):
    path = tmp_path / "export.csv"
    row = f"{number},{name},高等数学,A-1,数学学院,5,讲得好\n"
    path.write_text("教师工号,教师姓名,课程名称,教学班,开课学院,教学态度,意见\n" + row * 5)
    return import_files([path], Choices(semester="2025-2026-1"))


def test_thousands_of_accounts_take_few_queries_and_have_no_password(
    office, django_assert_max_num_queries
):
    rows = "".join(f"{number:06},教师{number}\n" for number in range(1, 2001))
    with django_assert_max_num_queries(90):
        assert "新建账号 2000 个" in upload(office, "工号,姓名\n" + rows)
    assert not any(user.has_usable_password() for user in User.objects.exclude(teacher=None))


def test_a_number_finds_its_teacher_whatever_its_zeros(office):
    teacher = make.teacher("007")
    upload(office, "工号,姓名\n7,教师 007\n")
    assert User.objects.get(username="7").teacher == teacher
    assert "1 个没有变化" in upload(office, "工号,姓名\n00007,教师007\n")


def test_a_teacher_imported_later_is_the_accounts_even_after_an_undo(office, tmp_path):
    upload(office, "工号,姓名\n0042,沈清\n")
    undo(import_class(tmp_path, "42", "沈清").batch, None)
    semester = import_class(tmp_path, "042", "沈清").semesters[0]
    scope = access.Scope(teacher=access.own_teacher(User.objects.get(username="0042")))
    assert access.results(access.COMMAND_LINE, semester).total(scope).responses == 5


def test_another_name_under_an_accounts_number_stops_an_import(office, tmp_path):
    upload(office, "工号,姓名\n42,沈清\n")
    with pytest.raises(Refused, match="沈清"):
        import_class(tmp_path, "42", "陆远")


def test_roles_combine_and_a_home_department_makes_no_dean(office):
    upload(
        office,
        "某大学教职工名单\n\n序号,职工号,姓名,所在学院,电子邮箱,角色,分管学院\n"
        "1,1,甲,数学学院,a@example.edu.cn,,\n"
        "2,2,乙,数学学院,无,院长、管理员,数学学院、能源、环境与材料学院\n"
        "3,3.0,丙,物理学院,,院长,\n"
        "4,３,丙,物理学院,,学生关怀审核人,\n"
        "合计,4,,,,,\n",
        "gb18030",
    )
    one, two, three = (User.objects.get(username=name) for name in "123")
    assert (one.email, one.departments.count()) == ("a@example.edu.cn", 0)
    assert two.is_administrator
    assert {d.name for d in two.departments.all()} == {"数学学院", "能源、环境与材料学院"}
    assert three.reviews_welfare and three.departments.get().name == "物理学院"
    entry = AuditEntry.objects.get(action="create_account", details__account="2")
    assert (entry.actor, entry.details["administrator"]) == ("office", True)


def test_a_second_list_adds_roles_and_keeps_passwords_and_roles(office):
    user = make.user("007", teaches="007", dean_of=["数学学院"], is_active=False)
    assert "更新 1 个" in upload(office, "工号,姓名,角色\n7,教师007,师德问题审核人\n")
    user.refresh_from_db()
    assert user.reviews_misconduct and user.departments.exists() and not user.is_active
    assert user.check_password(make.PASSWORD)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("01,乙,,,", "属于“甲”"),
        ("7,乙,,,", "属于“教师007”"),
        (",乙,,,", "都必须填写"),
        ("2.02501E+11,乙,,,", "不是有效的工号"),
        ("2,乙,not-mail,,", "不是有效的邮箱"),
        ("2,乙,,校长,", "不认识角色"),
        ("2,乙,,院长,", "必须填写“分管学院”"),
        ("2,乙,,,数学学院", "没有“院长”"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(office, row, said):
    make.teacher("007")
    page = upload(office, f"工号,姓名,邮箱,角色,分管学院\n1,甲,,,\n{row}\n")
    assert said in page and "第 3 行" in page
    assert (User.objects.count(), Teacher.objects.count()) == (1, 1)


@pytest.mark.parametrize("text", ["", "学号,成绩\n1,2\n", "工号,姓名\n", "PK\x03\x04broken"])
def test_a_file_that_is_no_staff_list_gets_a_message(office, text):
    assert 'role="alert"' in upload(office, text)


def test_the_command_prints_each_persons_link(db, client, tmp_path, capsysbinary):
    path = tmp_path / "staff.csv"
    path.write_text("Staff ID,Name\n1,Ann\n2,Bo\n")
    call_command("accounts", path)
    _, *rows = csv.reader(io.StringIO(capsysbinary.readouterr().out.decode("utf-8-sig")))
    assert [row[1] in client.get(row[3]).text for row in rows] == [True, True]
    with pytest.raises(CommandError, match="无法读取"):
        call_command("accounts", tmp_path / "missing.csv")
