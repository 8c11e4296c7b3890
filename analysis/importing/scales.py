"""Works out each item's scale from the administrator's choices, its header and its answers."""

import math
from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from analysis.importing import ranges
from analysis.importing.answers import Answer, read_answer, strength
from analysis.importing.choices import ColumnChoice, choice_for, format_points
from analysis.importing.headers import declared
from analysis.importing.masking import shown
from analysis.importing.problems import Report
from analysis.importing.ranges import is_rare
from analysis.importing.tables import Column, Table
from analysis.importing.wordings import (
    end_of,
    in_likely_order,
    legend_in,
    rank_words,
    share_a_scale,
)
from analysis.lists import with_commas

Points = dict[str, float | None]
Answers = Counter[Answer]


@dataclass
class Scale:
    minimum: float
    maximum: float
    points: Points = field(default_factory=dict)

    def value(self, cell: str) -> float:
        """NaN if the item is unanswered, and infinite if the answer is not on this scale."""
        answer = read_answer(cell)
        if (key := _key(answer, self.points)) is not None:
            value = self.points[key]
        else:
            value = {"blank": None, "number": answer.number}.get(answer.kind, math.inf)
        if value is None:
            return math.nan
        return value if self.minimum <= value <= self.maximum else math.inf


def _key(answer: Answer, points: Points) -> str | None:
    return next((key for key in (answer.word, answer.letter) if key in points), None)


def find_scales(
    table: Table, labels: list[str], chosen: dict[str, ColumnChoice], survey: bool, report: Report
) -> dict[str, Scale]:
    """An item whose scale has to be asked about is left out."""
    scales: dict[str, Scale] = {}
    given: dict[str, Points] = {}
    numeric: dict[str, Counter[float]] = {}
    worded: dict[str, Answers] = {}
    ends: dict[str, dict[str, int]] = {}
    choices = {label: choice_for(chosen, label) for label in labels}
    for label, choice in choices.items():
        answers = _answers(table.columns[label])
        points = {_spelled(key): value for key, value in choice.get("points", {}).items()}
        is_plain = not (points or "scale" in choice or (declared(label) | choice).get("reversed"))
        if is_plain and all(answer.kind == "number" for answer in answers):
            points = legend_in(label)
        covered = {a: points[key] for a in answers if (key := _key(a, points)) is not None}
        answers = Counter({a: count for a, count in answers.items() if a not in covered})
        scored = [a for a, value in covered.items() if value is not None]
        if any(a.is_rating for a in scored) or (scored and not any(a.is_rating for a in answers)):
            scales[label] = _from_points(points, choice)
            continue
        given[label] = points if covered else {}
        numbers = Counter({a.number: n for a, n in answers.items() if a.kind == "number"})
        ends[label] = _labelled_ends(answers, numbers)
        words = sum(count for answer, count in answers.items() if answer.kind == "word")
        is_numeric = numbers.total() * 2 > answers.total() and is_rare(words, answers.total())
        if best := sum(n for a, n in answers.items() if ends[label].get(a.word) == 1):
            numbers[5 if max(numbers) < 5 else max(numbers) + 1] += best
        if ends[label] or is_numeric or not answers:
            numeric[label] = numbers
        else:
            worded[label] = Counter({a: n for a, n in answers.items() if a.kind != "number"})
    stated = {label: choice["scale"] for label, choice in choices.items() if "scale" in choice}
    for label, (low, high) in ranges.find_ranges(numeric, stated, survey, report).items():
        named: Points = {word: high if end > 0 else low for word, end in ends[label].items()}
        scales[label] = Scale(low, high, named)
    scales |= _from_words(worded, report)
    for label in scales.keys() & given.keys():
        scales[label].points |= given[label]
    return {label: scales[label] for label in labels if label in scales}


def _answers(column: Column) -> Answers:
    answers: Answers = Counter()
    for cell, count in column.counts(200_000).items():
        if (answer := read_answer(cell)).kind != "blank":
            answers[answer] += count
    return answers


def _spelled(option: str) -> str:
    return read_answer(option).word or option


def _from_points(points: Points, choice: ColumnChoice) -> Scale:
    values = [value for value in points.values() if value is not None]
    # Points such as 95, 85 and 75 are out of a hundred.
    top = 100 if 50 < max(values) <= 100 else max(*values, 1)
    low, high = choice.get("scale") or (min(values), top)
    return Scale(low, high, points)


def _labelled_ends(answers: Answers, numbers: Counter[float]) -> dict[str, int]:
    """Survey platforms write a scale as 很不满意, 2, 3, 4, 很满意."""
    ends = {answer.word: end_of(answer.word) for answer in answers if answer.kind == "word"}
    if not numbers or 0 in ends.values() or len(set(ends.values())) < len(ends):
        return {}
    return {} if {1, 10} & numbers.keys() or max(numbers) == 5 else ends


def _from_words(columns: dict[str, Answers], report: Report) -> dict[str, Scale]:
    known = {label: {a.word for a in c if a.kind == "word"} for label, c in columns.items()}
    scales: dict[str, Scale] = {}
    unknown: dict[frozenset[str], list[str]] = {}
    for label, answers in columns.items():
        strange = sum(n for answer, n in answers.items() if answer.kind != "word")
        ranks = None
        for kin in _circles(label, known) if is_rare(strange, answers.total()) else []:
            words = {word for other in kin for word in known[other]}
            ranks = ranks or rank_words(words, sum(columns[other].total() for other in kin))
        if ranks:
            scales[label] = Scale(1, ranks[1], dict(ranks[0]))
            if len(set(ranks[0].values())) < ranks[1]:
                text = _("有的选项没有人选，按 %(size)d 档计分：%(points)s")
                report.note(
                    text % {"size": ranks[1], "points": format_points(scales[label].points)}
                )
        else:
            alike = [c for c in columns.values() if c.keys() & answers.keys()]
            options = {
                answer.letter or answer.word
                for answer, count in sum(alike, Answers()).items()
                if count > 2 or answer.is_rating or shown(answer.word) == answer.word
            }
            unknown.setdefault(frozenset(options), []).append(label)
    for asked, labels in unknown.items():
        _ask_points(set(asked), labels, len(labels) == len(columns), report)
    return scales


def _circles(label: str, known: dict[str, set[str]]) -> list[list[str]]:
    """The columns that may share its scale, likeliest first: one may show what another lacks."""

    def qualities(name: str) -> set[str]:
        return {word[-2:] for word in known[name] if strength(word)}

    if len(known[label]) >= 5:
        return [[label]]
    kin = [other for other in known if qualities(other) & qualities(label)]
    graded = [other for other in known if share_a_scale(known[other] | known[label])]
    return [circle for circle in (kin or graded, list(known)) if circle]


def _ask_points(options: set[str], labels: list[str], is_all: bool, report: Report) -> None:
    if len(options) > 12:
        text = _("“%(column)s”列的内容不像评分。请把它设为评语或忽略。")
        report.ask(text % {"column": labels[0]}, f'--column "{labels[0]}=comment|ignore"')
        return
    ordered = [word.upper() if len(word) == 1 else word for word in in_likely_order(options)]
    size = max(len(ordered), 5)
    example = ",".join(f"{word}={size - place}" for place, word in enumerate(ordered))
    text = _(
        "%(columns)s的选项是 %(options)s，无法确定哪个最好、一共几档。"
        "请给出每个选项的分值（包括没人选的），或忽略这些列。"
    )
    prefix = "" if is_all or len(labels) > 1 else f"{labels[0]}:"
    report.ask(
        text % {"columns": ranges.some(labels), "options": with_commas(ordered)},
        f'--points "{prefix}{example}"',
    )
