import io

import pytest
from django.core.management import CommandError, call_command

from analysis import access
from analysis.accounts.roles import setup_token
from analysis.models import AuditEntry, User
from tests import factories as make
from tests.accounts.steps import NEW_PASSWORD, link_in, logs_in, use


def test_a_change_of_roles_acts_at_once_and_is_audited(office):
    user = make.user()
    departments = [make.department(name).pk for name in ("数学学院", "物理学院")]
    teacher = make.teacher("007")
    given = {"staff_number": "7", "departments": departments, "is_active": "on"}
    office.post(f"/accounts/{user.pk}/", given)
    user.refresh_from_db()
    assert access.viewer_for(user) == access.Viewer(False, teacher.pk, frozenset(departments))
    assert AuditEntry.objects.get(action="change_account").details == {
        "account": "someone",
        "teacher": {"from": "", "to": "007 教师007"},
        "departments": {"from": [], "to": ["数学学院", "物理学院"]},
    }


def test_deactivating_ends_sessions_and_links(office, client):
    user = make.user()
    client.force_login(user)
    link = link_in(office.post(f"/accounts/{user.pk}/link/").text)
    office.post(f"/accounts/{user.pk}/", {})
    assert client.get("/password/").status_code == 302
    assert not logs_in("someone", make.PASSWORD)
    office.post(f"/accounts/{user.pk}/", {"is_active": "on"})
    assert use(link).status_code == 404


def test_an_administrator_can_neither_disown_their_classes_nor_step_down(db, client):
    user = make.administrator(teaches="007")
    client.force_login(user)
    assert client.post(f"/accounts/{user.pk}/", {"staff_number": ""}).status_code == 302
    user.refresh_from_db()
    assert access.viewer_for(user) == access.Viewer(office=True, recused=make.teacher("007").pk)


def test_an_administrator_named_by_a_staff_number_is_that_teacher(db):
    teacher = make.teacher("007")
    call_command("administrator", "7", stdout=io.StringIO())
    assert access.viewer_for(User.objects.get()).recused == teacher.pk


def test_a_superuser_can_lose_the_administrators_role(office):
    user = make.user(is_superuser=True)
    office.post(f"/accounts/{user.pk}/", {"is_active": "on"})
    user.refresh_from_db()
    assert not access.is_administrator(user)


def test_a_new_account_comes_with_its_link_and_takes_no_ones_name(office):
    given = {"username": "008", "name": "沈清", "staff_number": "008", "is_active": "on"}
    assert use(link_in(office.post("/accounts/new/", given).text)).status_code == 302
    assert "已经有账号 008" in office.post("/accounts/new/", given | {"username": "8"}).text
    other = given | {"username": "lu", "name": "陆远"}
    assert "属于“沈清”" in office.post("/accounts/new/", other).text
    assert "沈清" in office.get("/accounts/", {"q": "0008", "show": "teacher"}).text
    assert "沈清" not in office.get("/accounts/", {"show": "dean"}).text


def test_the_setup_link_makes_one_administrator(db, client):
    link = f"/setup/{setup_token()}/"
    given = {"username": "first", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post("/setup/guess/", given).status_code == 404
    assert "errorlist" in client.post(link, given | {"password2": "other"}).text
    client.post(link, given)
    assert client.get("/accounts/").status_code == 200
    assert client.post(link, given | {"username": "second"}).status_code == 404
    User.objects.update(is_active=False)
    assert client.get(link).status_code == 404


def test_one_command_makes_or_recovers_an_administrator(db):
    for options in {"name": "沈清", "staff_number": "007"}, {}:
        out = io.StringIO()
        call_command("administrator", "office", stdout=out, **options)
        assert use(link_in(out.getvalue())).status_code == 302
    user = User.objects.get()
    assert user.is_administrator and user.teacher.name == "沈清"
    with pytest.raises(CommandError):
        call_command("administrator", "no spaces")
