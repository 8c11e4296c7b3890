"""The entries of the menus that head every page."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from analysis import access
from analysis.models import User
from analysis.review.menu import may_review, waiting_cases


class Entry(NamedTuple):
    label: str
    url: str
    current: bool = False
    waiting: int = 0


def main_menu(request: HttpRequest, user: User, section: str) -> list[Entry]:
    """One entry for each of the user's roles, then the office's tools."""
    office = access.is_administrator(user)
    sections = [
        (office, _("全校"), "office-home"),
        (user.departments.exists(), _("我的学院"), "dean-home"),
        (user.teacher_id, _("我的教学"), "teacher-home"),
        (office, _("导入"), "imports"),
        (may_review(user), _("审核"), "review"),
        (office, _("学期与发布"), "semester-list"),
        (office, pgettext("several", "账号"), "accounts"),
        (office, _("操作记录"), "audit"),
    ]
    urls = {name: reverse(name) for shown, _label, name in sections if shown}
    around = [name for name, url in urls.items() if request.path.startswith(url)]
    current = section or max(around, key=lambda name: len(urls[name]), default="")
    return [
        Entry(label, urls[name], name == current, waiting_cases(user) if name == "review" else 0)
        for shown, label, name in sections
        if shown
    ]


def personal_menu(user: User) -> list[Entry]:
    pages = [
        (user.has_usable_password(), _("修改密码"), "password_change"),
        (True, _("API 令牌"), "api-tokens"),
    ]
    return [Entry(label, reverse(name)) for shown, label, name in pages if shown]
