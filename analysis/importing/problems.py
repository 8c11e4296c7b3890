"""What an import has to say: faults in rows, questions for a person, and notes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

# Called with the stage ("reading", "storing"), the rows done and the rows in all.
Progress = Callable[[str, int, int], None]


def located(place: str, text: str) -> str:
    return _("%(place)s：%(text)s") % {"place": place, "text": text} if place else text


class Refused(Exception):
    """Nothing was stored, for the reason given."""

    def __init__(self, message: str, preview: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.preview = preview or {}


class NeedsDecision(Refused):
    """The files may be fine, but a person must say how to take them."""


@dataclass
class Fault:
    """All the rows with one kind of fault, told by the first of them."""

    text: str
    count: int
    option: str = ""


@dataclass
class Question:
    text: str
    option: str  # how the command line answers it
    place: str = ""
    # For a question on a teacher: the field of Choices that answers it, and under which key.
    answer_in: str = ""
    subject: str = ""
    candidates: list[str] = field(default_factory=list)


@dataclass
class Report:
    rows_read: int = 0
    rows_refused: int = 0
    faults: dict[str, Fault] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)

    def fault(self, kind: str, text: str, count: int = 1, option: str = "") -> None:
        self.faults.setdefault(kind, Fault(text, 0, option)).count += count

    def ask(self, text: str, option: str, **about: Any) -> None:
        if all(question.text != text for question in self.questions):
            self.questions.append(Question(text, option, **about))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
