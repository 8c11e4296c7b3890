"""Reads staff numbers and names from their cells, and works out who is meant."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from analysis.importing.choices import Choices
from analysis.importing.headers import WORDS
from analysis.importing.problems import Report
from analysis.lists import with_commas
from analysis.models import Response, Teacher, TeachingClass, User
from ml.text.normalise import HAN, fold

_SEPARATORS = r"[,、;/|+&\n]"
_NUMBER = r"[A-Za-z]{0,4}\d{3,}[A-Za-z]?"
_NUMBER_IN_NAME = re.compile(
    rf"[(\[【<]\s*({_NUMBER})\s*[)\]】>]|(?:^|(?<=[\s,、;/|_:-]))({_NUMBER})(?:[_:-]|(?![A-Za-z\d]))"
)
_TITLE = re.compile(rf"[(\[【](?:{WORDS['cells']['titles']})[)\]】]|\*")


class Unreadable(Exception):
    """A row's cells cannot be taken; the message says why."""


@dataclass(frozen=True)
class Person:
    number: str
    name: str


def plain(cell: str) -> str:
    """A code or number without what Excel and its users put around it."""
    text = unicodedata.normalize("NFKC", cell).strip()
    text = re.sub(r"^['`’]|^=\"(.*)\"$", r"\1", text).strip()
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", text)


def staff_key(number: str) -> str:
    return plain(number).upper().lstrip("0") or "0"


def name_key(name: str) -> str:
    return re.sub(r"[\s·•.・,]+", "", fold(name))


def read_team(number_cell: str, name_cell: str) -> list[Person]:
    text = _TITLE.sub("", unicodedata.normalize("NFKC", name_cell))
    if plain(text).isdigit():
        text = plain(text)
    inside = [a or b for a, b in _NUMBER_IN_NAME.findall(text)]
    names_alone = _NUMBER_IN_NAME.sub(",", text)
    several = len(_names(names_alone, 0)) > 1
    numbers = _numbers(number_cell, several)
    if not numbers or list(map(staff_key, inside)) == list(map(staff_key, numbers)):
        numbers, text = numbers or inside, names_alone
    names = _names(text, len(numbers))
    if numbers and names and len(numbers) != len(names):
        raise Unreadable(_("教师工号和姓名的个数不一样。"))
    size = max(len(numbers), len(names))
    return list(map(Person, numbers or [""] * size, names or [""] * size))


def _numbers(cell: str, several: bool) -> list[str]:
    text = plain(cell)
    if found := re.fullmatch(r"(\d)(?:\.(\d+))?[eE]\+(\d{1,3})", text):
        if len(found[2] or "") != int(found[3]):
            message = _("工号 %(value)s 被 Excel 改成了科学记数法。请把这一列设为文本后重新导出。")
            raise Unreadable(message % {"value": text})
        text = found[1] + (found[2] or "")
    if not several and re.fullmatch(r"[1-9]\d{0,2}(?:[,. ]\d{3})+", text):
        text = re.sub("[,. ]", "", text)
    numbers = [plain(number) for number in re.split(rf"{_SEPARATORS}|\s", text)]
    return [number for number in numbers if re.search(r"[A-Za-z\d]", number)]


def _names(text: str, expected: int) -> list[str]:
    is_western = not re.search(f"[{HAN}]", text)
    # "Smith, John" is one teacher.
    if is_western and (expected == 1 or re.fullmatch(r"[^\s,]+, ?[^,;/&]+", text)) and expected < 2:
        return [" ".join(text.strip(" ,/").split())] if re.search(r"\w", text) else []
    names: list[str] = []
    for piece in re.split(rf"{_SEPARATORS}| and ", text):
        words = piece.strip(" -_:").split()
        words = [word for word in words if not re.fullmatch(WORDS["cells"]["titles"], word)]
        is_list = all(re.fullmatch(f"[{HAN}]{{2,4}}", word) for word in words)
        if (
            words
            and is_list
            and expected != 1
            and words[0] not in WORDS["cells"]["double_surnames"]
        ):
            names += words
        elif words:
            names.append(re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", " ".join(words)))
    return [re.sub(f"(?<=[{HAN}]{{2}})老师$", "", name) for name in names]


class Roster:
    """The stored teachers and those that the files add, who stay unsaved until they are stored."""

    def __init__(self, choices: Choices, report: Report) -> None:
        self.report = report
        self.stated_names = {staff_key(n): name for n, name in choices.names.items()}
        self.stated_numbers = {name_key(name): n for name, n in choices.numbers.items()}
        by_id = Teacher.objects.in_bulk()
        self.by_key = {t.key: by_id[t.merged_into_id or t.pk] for t in by_id.values()}
        self.changed: dict[str, Teacher] = {}
        self.names: defaultdict[str, set[str]] = defaultdict(set)
        self.keys: defaultdict[str, set[str]] = defaultdict(set)
        # A name that only an undone import brought is no reason to ask anything.
        answered = Exists(Response.objects.filter(teaching_class=OuterRef("pk")))
        current = set(TeachingClass.objects.filter(answered).values_list("teachers", flat=True))
        current |= set(User.objects.values_list("teacher", flat=True))
        for teacher in by_id.values():
            survivor = self.by_key[teacher.key]
            for name in (teacher.name, *teacher.former_names):
                if name != teacher.number and survivor.pk in current:
                    self._know(survivor, name)

    def _know(self, teacher: Teacher, name: str) -> None:
        self.names[teacher.key].add(name_key(name))
        self.keys[name_key(name)].add(teacher.key)

    def numbered(self, person: Person, place: str) -> Teacher:
        key = staff_key(person.number)
        if key not in self.by_key:
            self.by_key[key] = self.changed[key] = Teacher(key=key, name=person.number)
        teacher = self.by_key[key]
        if teacher.key == key and len(person.number) > len(teacher.number):
            teacher.number, self.changed[key] = person.number, teacher
        name = self.stated_names.get(key) or (None if self.names[teacher.key] else person.name)
        if name:
            others = {teacher.name, person.name} if key in self.stated_names else set()
            for former in others - {name, person.number, teacher.number, ""}:
                teacher.former_names = sorted({*teacher.former_names, former})
                self._know(teacher, former)
            teacher.name, self.changed[teacher.key] = name, teacher
            self._know(teacher, name)
        elif person.name and name_key(person.name) not in self.names[teacher.key]:
            text = _(
                "工号 %(number)s 有两个姓名：%(known)s 和 %(name)s。"
                "如果是同一位教师，请说明哪个是对的；否则请改正文件里的工号。"
            )
            about = {"number": teacher.number, "known": teacher.name, "name": person.name}
            self.report.ask(
                text % about,
                f'--name "{teacher.number}={teacher.name}"',
                place=place,
                answer_in="names",
                subject=teacher.number,
                candidates=[teacher.name, person.name],
            )
        return teacher

    def named(self, name: str, class_code: str, place: str) -> Teacher:
        """Call it after every numbered teacher has been met."""
        subject = f"{name}@{class_code}"
        stated = self.stated_numbers
        if number := stated.get(name_key(subject)) or stated.get(name_key(name)):
            return self.by_key.get(number) or self.numbered(Person(number, name), place)
        fitting = [self.by_key[key] for key in sorted(self.keys[name_key(name)])]
        if len(fitting) > 1:
            numbers = [teacher.number or teacher.key for teacher in fitting]
            text = _("教学班 %(code)s 的 %(name)s 没有工号，而同名的教师有 %(numbers)s。是哪一位？")
            self.report.ask(
                text % {"code": class_code, "name": name, "numbers": with_commas(numbers)},
                f'--teacher "{subject}={numbers[0]}"',
                place=place,
                answer_in="numbers",
                subject=subject,
                candidates=numbers,
            )
        if fitting:
            return fitting[0]
        key = f"name:{name_key(name)}"
        if key not in self.by_key:
            self.by_key[key] = self.changed[key] = Teacher(key=key, name=name)
        self._know(self.by_key[key], name)
        return self.by_key[key]


def team_key(teachers: list[Teacher]) -> str:
    return "|".join(sorted({teacher.key for teacher in teachers}))
