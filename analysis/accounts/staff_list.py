"""Reads a staff list. Only 角色 grants a role: a column of home departments makes nobody a dean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from analysis.accounts.names import is_staff_number, other_name
from analysis.importing import limits
from analysis.importing.headers import recognise, squeeze
from analysis.importing.problems import Refused
from analysis.importing.sources import Sheet, read_sheets
from analysis.importing.staff import name_key, plain, staff_key

MAX_BYTES = 20 * limits.MB
MAX_ROWS = 100_000
MOST_FAULTS_SHOWN = 10

_HEADERS = {
    "number": "(教?职工|教工|员工|人员|人事)(编?号|代码)|学工号|staff(number|id)",
    "name": "(教?职工|教工|员工|人员)?姓名",
    "email": "(工作|学校|校内|办公|教师)?(电子)?(邮箱|邮件|信箱)(地址)?|e?mail(address)?",
    "roles": "(系统)?角色|roles?",
    "manages": "(分管|管理|负责)的?(学院|院系|单位|部门)|deanof",
    "home": "(所在|所属)?(学院|院系|单位|部门)(名称)?|department|college|school",
}
_AS_IN_EXPORTS = {"teacher_id": "number", "teacher": "name", "some_name": "name"}
_ROLES = {
    "teacher": "(任课|专任)?(教师|老师)|teacher",
    "dean": "(教学)?副?院长|系主任|dean",
    "is_administrator": "(教务)?管理员|admin(istrator)?",
    "reviews_welfare": "学生关怀(审核人)?|welfare(reviewer)?",
    "reviews_misconduct": "师德(问题)?(审核人)?|misconduct(reviewer)?",
}
_NOTHING = re.compile(r"[-—/\\]*|无|暂无|n/?a|null|none", re.IGNORECASE)


@dataclass
class Member:
    place: str
    number: str
    name: str
    email: str
    flags: set[str] = field(default_factory=set)  # the fields of User to switch on
    departments: set[str] = field(default_factory=set)


def refuse(faults: list[str]) -> Refused:
    summary = _("名单有 %(count)d 处问题，没有创建或修改任何账号。") % {"count": len(faults)}
    return Refused("\n".join([summary, *faults[:MOST_FAULTS_SHOWN]]))


def read_staff(path: Path, file: str = "") -> dict[str, Member]:
    """By staff key. The rows of one person add up."""
    if path.stat().st_size > MAX_BYTES:
        raise too_large()
    members: dict[str, Member] = {}
    faults = []
    rows = (row for sheet in read_sheets(path, file) if not sheet.hidden for row in _rows(sheet))
    for count, (place, cells) in enumerate(rows):
        if count >= MAX_ROWS:
            raise too_large()
        try:
            member = _member(place, cells)
            _add_up(members.setdefault(staff_key(member.number), member), member)
        except ValidationError as error:
            faults.append(f"{place}: {error.messages[0]}")
    if faults:
        raise refuse(faults)
    if not members:
        raise Refused(_("名单里没有找到人员。表头必须有“工号”和“姓名”两列。"))
    return members


def too_large() -> Refused:
    message = _("名单超过 %(size)d MB 或 %(rows)d 行的上限。")
    return Refused(message % {"size": MAX_BYTES // limits.MB, "rows": MAX_ROWS})


def _meaning(text: str, patterns: dict[str, str]) -> str:
    word = squeeze(re.sub(r"\(.*\)", "", plain(text)))
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, word)), "")


def _columns(row: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, label in enumerate(row):
        if meaning := _meaning(label, _HEADERS) or _AS_IN_EXPORTS.get(recognise(label)[0]):
            columns.setdefault(meaning, index)
    return columns


def _rows(sheet: Sheet) -> Iterator[tuple[str, dict[str, str]]]:
    numbered = enumerate(sheet.rows, 1)
    for _number, header in islice(numbered, 20):
        if {"number", "name"} <= (columns := _columns(header)).keys():
            break
    else:
        return
    for number, row in numbered:
        cells = {key: row[index].strip() for key, index in columns.items() if index < len(row)}
        cells = {key: text for key, text in cells.items() if not _NOTHING.fullmatch(text)}
        if row != header and cells and not _is_footer(row):
            yield _("%(file)s 第 %(row)d 行") % {"file": sheet.title, "row": number}, cells


def _is_footer(row: list[str]) -> bool:
    return bool(re.match(r"[合总共]计|(制表人?|备?注|说明):|共\d+人", plain("".join(row))))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[;；|\n]", text) if part.strip()]


def _member(place: str, cells: dict[str, str]) -> Member:
    number = plain(cells.get("number", ""))
    name, email = cells.get("name", ""), plain(cells.get("email", ""))
    if not (number and name):
        raise ValidationError(_("工号和姓名都必须填写。"))
    if not is_staff_number(number):
        message = _("“%(number)s”不是有效的工号。在 Excel 里请把这一列设为文本。")
        raise ValidationError(message % {"number": number[:50]})
    if len(name) > 150 or "\0" in "".join(cells.values()):
        raise ValidationError(_("姓名太长，或这一行含有无法保存的字符。"))
    if email and not _is_email(email):
        raise ValidationError(_("“%(email)s”不是有效的邮箱。") % {"email": email[:50]})
    roles = set(map(_role, _parts(re.sub("[,，、/+]", ";", cells.get("roles", "")))))
    managed = cells.get("manages") or (cells.get("home", "") if "dean" in roles else "")
    if "dean" in roles and not managed:
        raise ValidationError(_("院长必须填写“分管学院”。"))
    if managed and "dean" not in roles:
        raise ValidationError(_("填写了“分管学院”，但“角色”里没有“院长”。"))
    return Member(place, number, name, email, roles - {"teacher", "dean"}, _departments(managed))


def _departments(text: str) -> set[str]:
    # A comma can also be part of one name, as in 能源、环境与材料学院.
    return set(_parts(re.sub("(?<=[院系部心])[,，、/]", ";", text)))


def _is_email(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return len(text) <= 254


def _role(text: str) -> str:
    if role := _meaning(text, _ROLES):
        return role
    message = _(
        "不认识角色“%(role)s”。可以填写：教师、院长、管理员、学生关怀审核人、师德问题审核人。"
    )
    raise ValidationError(message % {"role": text[:50]})


def _add_up(first: Member, again: Member) -> None:
    if name_key(first.name) != name_key(again.name):
        raise ValidationError(other_name(again.number, again.name, first.name))
    if first.email and again.email and first.email.casefold() != again.email.casefold():
        raise ValidationError(_("同一个工号有两个不同的邮箱。"))
    first.email = first.email or again.email
    first.flags |= again.flags
    first.departments |= again.departments
