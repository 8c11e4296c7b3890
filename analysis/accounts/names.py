"""From what people type, to accounts and teachers."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from analysis.importing.staff import name_key, plain, staff_key
from analysis.models import Teacher, User

_STAFF_NUMBER = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,49}")
_ROUNDED_BY_EXCEL = re.compile(r"\d(\.\d+)?E[+-]?\d+", re.IGNORECASE)


def is_staff_number(text: str) -> bool:
    return bool(_STAFF_NUMBER.fullmatch(text)) and not _ROUNDED_BY_EXCEL.fullmatch(text)


def goes_by(teacher: Teacher, name: str) -> bool:
    return name_key(name) in map(name_key, [teacher.name, *teacher.former_names])


def find_account(username: str) -> User | None:
    """Whatever the case and the leading zeros."""
    if exact := User.objects.filter(username=username).first():
        return exact
    key = staff_key(username)
    candidates = User.objects.filter(username__iendswith=key)
    fitting = [user for user in candidates if staff_key(user.username) == key]
    return fitting[0] if len(fitting) == 1 else None


def stands_for_teacher(username: str, name: str) -> bool:
    """Someone who logs in by staff number is that teacher, without having to say so twice."""
    is_known = bool(username) and Teacher.objects.filter(key=staff_key(username)).exists()
    return is_known or (username.isdigit() and bool(name))


def other_name(number: str, name: str, known: str) -> str:
    message = _("工号 %(number)s 属于“%(known)s”，不是“%(name)s”。")
    return message % {"number": number, "name": name, "known": known}


def teacher_for(number: str, name: str) -> Teacher:
    """The stored teacher, or an unsaved one for imports to find.

    A teacher who was imported without a number goes by name.
    """
    number = plain(number)
    if unnumbered := Teacher.objects.filter(number="", name=number).first():
        return unnumbered
    if not is_staff_number(number):
        raise ValidationError(_("“%(number)s”不是有效的工号。") % {"number": number})
    teacher = Teacher.objects.filter(key=staff_key(number)).first()
    if teacher and name and not goes_by(teacher, name):
        raise ValidationError(other_name(number, name, teacher.name))
    if not (teacher or name):
        raise ValidationError(_("还没有导入这位教师，请同时填写姓名。"))
    return teacher or Teacher(key=staff_key(number), number=number, name=name)
