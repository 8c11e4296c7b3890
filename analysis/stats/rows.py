"""The shapes in which results leave analysis.access: plain values, with no way back to a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, overload

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from analysis.lists import with_commas
from analysis.models import Comment, Course, Department, Item, Questionnaire, Teacher, shown_name
from analysis.stats.figures import Figures
from analysis.stats.pools import POOL_SEPARATOR
from analysis.stats.scores import RatedItem
from analysis.stats.sums import Level
from ml.verdict import Span


class Named(NamedTuple):
    key: str
    name: str
    code: str = ""  # a staff number or course code


@dataclass(frozen=True, slots=True)
class Group:
    """A teacher, course, department and so on. Sort by `responses` and `score`: they are free."""

    key: str
    name: str
    code: str
    responses: int
    score: float | None
    figures: Figures


@dataclass(frozen=True, slots=True)
class ClassResult(Group):
    """A class or a pool. Its name is the course's and its code the class's; a pool joins them."""

    teachers: tuple[Named, ...]
    department: Named
    course_id: int | None
    course_type: str
    questionnaire_id: int
    pooled: bool


@dataclass(frozen=True, slots=True)
class ShownOpinion:
    indicator: str
    polarity: str
    clause: Span
    term: Span | None
    theme: str


@dataclass(frozen=True, slots=True)
class ShownComment:
    unit: str  # a ClassResult's key
    text: str
    status: str
    sentiment: str | None
    emotion: str | None
    opinions: list[ShownOpinion]
    attended: list[Span]
    corrected: bool
    model: str
    # What a decision or correction attaches to. Only the office is told.
    teaching_class_id: int | None
    digest: str | None
    hold: str


def names_at(level: Level, keys: Iterable[str]) -> dict[str, Named]:
    if level in ("course_type", "university"):
        return {key: Named(key, key) for key in keys}
    wanted = {int(key) for key in keys}
    if level == "questionnaire":
        return _questionnaire_names(wanted)
    query: Any = {
        "teacher": Teacher.objects.values_list("pk", "name", "number"),
        "course": Course.objects.values_list("pk", "name", "code"),
        "department": Department.objects.values_list("pk", "name"),
    }[level]
    rows = query.filter(pk__in=wanted) if len(wanted) < 500 else query
    return {str(pk): Named(str(pk), shown_name(name), *code) for pk, name, *code in rows}


def _questionnaire_names(ids: set[int]) -> dict[str, Named]:
    """Exports seldom name a questionnaire, so most are known by their first item."""
    items = Item.objects.filter(questionnaire=OuterRef("pk")).order_by("position")
    forms = Questionnaire.objects.filter(pk__in=ids).annotate(
        first=Subquery(items.values("text")[:1]), size=Count("items")
    )
    names = {}
    for pk, name, first, size in forms.values_list("pk", "name", "first", "size"):
        described = _("“%(first)s”等 %(size)s 题") % {
            "first": Truncator(first).chars(10),
            "size": size,
        }
        names[str(pk)] = Named(str(pk), name or (described if size else _("只有评语")))
    return names


class UnitRow(NamedTuple):
    key: str
    title: str
    code: str
    responses: int
    score: float | None
    tally: str
    team: str
    department_id: int
    course_id: int | None
    course_type: str
    questionnaire_id: int
    teaching_class_id: int | None


UNIT_COLUMNS = UnitRow._fields


def _title_and_code(unit: UnitRow) -> tuple[str, str]:
    if unit.teaching_class_id is not None:
        return shown_name(unit.title), unit.code
    titles, codes = unit.title.split(POOL_SEPARATOR), unit.code.split(POOL_SEPARATOR)
    return with_commas(map(shown_name, titles)), with_commas(codes)


def class_results(units: Sequence[UnitRow], items: Mapping[int, RatedItem]) -> list[ClassResult]:
    teachers = names_at("teacher", (key for unit in units for key in unit.team.split()))
    departments = names_at("department", {str(unit.department_id) for unit in units})
    results = [
        ClassResult(
            unit.key,
            *_title_and_code(unit),
            unit.responses,
            unit.score,
            Figures(unit.tally, items),
            tuple(teachers[key] for key in unit.team.split()),
            departments[str(unit.department_id)],
            unit.course_id,
            unit.course_type,
            unit.questionnaire_id,
            unit.teaching_class_id is None,
        )
        for unit in units
    ]
    return sorted(results, key=lambda result: (result.code, result.name, result.key))


class Comments:
    """A lazy list, which Django's Paginator accepts: slice it, count it or loop over it."""

    def __init__(self, query: QuerySet[Comment], *, for_office: bool, originals: bool) -> None:
        self._query = query
        self._for_office = for_office
        self._originals = originals

    def count(self) -> int:
        return self._query.count()

    def __len__(self) -> int:
        return self.count()

    def __iter__(self) -> Iterator[ShownComment]:
        return self._shown(self._query)

    @overload
    def __getitem__(self, index: int) -> ShownComment: ...
    @overload
    def __getitem__(self, index: slice) -> list[ShownComment]: ...
    def __getitem__(self, index: int | slice) -> ShownComment | list[ShownComment]:
        if isinstance(index, int):
            return self[index : index + 1][0]
        # Ids first, so that the database neither sorts nor skips the texts.
        wanted = Comment.objects.filter(pk__in=self._query.values("pk")[index])
        return list(self._shown(wanted.order_by(*self._query.query.order_by)))

    def _shown(self, query: QuerySet[Comment]) -> Iterator[ShownComment]:
        rows = query.values_list(
            *("unit__key", "text", "original", "status", "sentiment", "emotion", "opinions"),
            *("attended", "corrected", "model", "teaching_class_id", "digest", "hold"),
            named=True,
        )
        row: Any
        for row in rows.iterator():
            yield ShownComment(
                row.unit__key,
                row.original if self._originals and row.original else row.text,
                row.status,
                row.sentiment or None,
                row.emotion or None,
                [
                    ShownOpinion(indicator, polarity, _span(clause), term and _span(term), theme)
                    for indicator, polarity, clause, term, theme in row.opinions
                ],
                [_span(span) for span in row.attended],
                row.corrected,
                row.model,
                row.teaching_class_id if self._for_office else None,
                row.digest if self._for_office else None,
                row.hold if self._for_office else "",
            )


def _span(pair: Sequence[int]) -> Span:
    return pair[0], pair[1]
