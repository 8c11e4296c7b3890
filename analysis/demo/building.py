"""Takes the samples the way any semester goes. Each step may be repeated after an interruption."""

import io
import secrets
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.utils.translation import gettext_lazy as _

from analysis.accounts.roles import audited
from analysis.demo.samples import LATE, write_exports
from analysis.importing.service import import_files
from analysis.models import Department, Teacher, User
from analysis.publication.releases import publish


class Login(NamedTuple):
    role: Any
    username: str
    name: str
    staff_key: str = ""
    department: str = ""
    flags: tuple[str, ...] = ()


LOGINS = [
    Login(_("管理员"), "office", "教务处", flags=("is_administrator",)),
    Login(_("院长"), "dean", "沈知微", "1012", "数理学院"),
    Login(_("教师"), "teacher", "顾南乔", "1047"),
    Login(_("审核人"), "reviewer", "学生工作处", flags=("reviews_welfare", "reviews_misconduct")),
]


def samples_folder() -> Path:
    folder: Path = settings.EVALSITE_HOME / "samples"
    return folder


def load(name: str) -> None:
    files = write_exports(name, samples_folder())
    files.pop(LATE, None)
    [semester] = import_files(list(files.values())).semesters
    make_accounts()
    call_command("analyze", name, stdout=io.StringIO(), stderr=io.StringIO())
    if not semester.editions.filter(number__isnull=False).exists():
        publish(semester)


def make_accounts() -> None:
    for login in LOGINS:
        if not User.objects.filter(username=login.username).exists():
            teacher = Teacher.objects.filter(key=login.staff_key).first()
            flags = dict.fromkeys(login.flags, True)
            user = User(username=login.username, name=login.name, teacher=teacher, **flags)
            with audited(user, None):
                user.set_unusable_password()
                user.save()
                user.departments.set(Department.objects.filter(name=login.department))


def new_password(login: Login) -> str:
    user, password = User.objects.get(username=login.username), secrets.token_hex(6)
    user.set_password(password)
    user.is_active = True
    user.save()
    return password
