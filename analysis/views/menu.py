"""The entries of the menus that head every page."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext as _

from analysis import access
from analysis.models import User


class Entry(NamedTuple):
    label: str
    url: str
    current: bool = False


def main_menu(request: HttpRequest, user: User) -> list[Entry]:
    office = access.is_administrator(user)
    sections = [
        (office, _("全校"), "office-home"),
        (user.departments.exists(), _("我的学院"), "dean-home"),
        (user.teacher_id, _("我的教学"), "teacher-home"),
        (office, _("导入"), "imports"),
        (office or user.reviews_welfare or user.reviews_misconduct, _("审核与发布"), "review"),
        (office, _("账号"), "accounts"),
        (office, _("操作记录"), "audit"),
    ]
    here = getattr(request, "menu_section", None)
    entries = []
    for shown, label, name in sections:
        try:
            url = reverse(name)
        except NoReverseMatch:
            continue
        if shown:
            entries.append(Entry(label, url, name == here or request.path.startswith(url)))
    return entries


def personal_menu(user: User) -> list[Entry]:
    entries = []
    for shown, label, name in [(user.has_usable_password(), _("修改密码"), "password_change")]:
        try:
            if shown:
                entries.append(Entry(label, reverse(name)))
        except NoReverseMatch:
            continue
    return entries
