"""Finds the range of numeric items. Items are judged together, and a slip sets no range."""

from collections import Counter

from django.utils.translation import gettext as _

from analysis.importing.headers import declared
from analysis.importing.problems import Report
from analysis.importing.wordings import END_WOULD_SHOW

Numbers = Counter[float]
Range = tuple[float, float]


def is_rare(count: int, total: int) -> bool:
    return count * 2 < total and count <= max(1, 0.03 * total)


def some(labels: list[str]) -> str:
    text = _("“%(column)s”等 %(count)d 列") if len(labels) > 1 else _("“%(column)s”列")
    return text % {"column": labels[0], "count": len(labels)}


def find_ranges(
    columns: dict[str, Numbers], stated: dict[str, list[float]], survey: bool, report: Report
) -> dict[str, Range]:
    found: dict[str, Range] = {}
    bands: dict[int, list[str]] = {5: [], 10: [], 100: []}
    for label, numbers in columns.items():
        if label in stated:
            found[label] = stated[label][0], stated[label][1]
        elif not numbers:
            found[label] = 1, 5
        elif scale := declared(label).get("scale"):
            top = scale[-1]
            # （20分） over answers from 1 to 5 is the item's share of the total, not its range.
            if _above(numbers, top) * 2 > numbers.total() or (top > 7 and max(numbers) <= top / 2):
                _ask([label], numbers, report, alone=True)
            else:
                lowest = float(top <= 10 and min(numbers) >= 1)
                found[label] = scale[0] if len(scale) > 1 else lowest, top
        else:
            bands[_band(numbers)].append(label)
    _join_bands(columns, bands, report)
    for top, labels in bands.items():
        numbers = sum((columns[label] for label in labels), Numbers())
        alone = len(labels) < len(columns)
        if labels and _is_certain(top, labels, numbers, alone, survey, report):
            lowest = 0 if top == 100 or (top == 10 and min(numbers) < 1) else 1
            found |= dict.fromkeys(labels, (lowest, top))
    return found


def _above(numbers: Numbers, top: float) -> int:
    return sum(count for number, count in numbers.items() if number > top)


def _band(numbers: Numbers) -> int:
    total, beyond = numbers.total(), _above(numbers, 10)
    if beyond * 2 > total:
        return 100
    between = _above(numbers, 5) - beyond
    return 5 if not between or is_rare(between, total) else 10


def _join_bands(columns: dict[str, Numbers], bands: dict[int, list[str]], report: Report) -> None:
    """An item that nobody marked highly is not on a smaller scale for that."""
    usual = max(bands, key=lambda top: (len(bands[top]), top == 10))
    for top in (5, 10, 100):
        for label in list(bands[top]) if top != usual else []:
            numbers = columns[label]
            piled_up = numbers[top] * 4 > numbers.total()
            if usual == 5 and top == 10 and _above(numbers, 5) * 3 < numbers.total():
                bands[top].remove(label)
                if is_rare(_above(numbers, 5), numbers.total() * len(bands[5])):
                    bands[5].append(label)
                else:
                    _ask([label], numbers, report, alone=True)
            elif top < usual:
                bands[top].remove(label)
                if usual == 10 and not piled_up:
                    bands[10].append(label)
                elif usual == 100 and piled_up:
                    bands[top].append(label)
                else:
                    _ask([label], numbers, report, alone=True)


def _is_certain(
    top: int, labels: list[str], numbers: Numbers, alone: bool, survey: bool, report: Report
) -> bool:
    total = numbers.total()
    highest = max(number for number in numbers if number <= top or top == 100)
    if top == 5:
        unclear = highest <= 2 or (highest <= 4 and total >= END_WOULD_SHOW)
    else:
        unclear = highest <= (7 if top == 10 else 50) or _above(numbers, 5) * 10 < total
    mean = sum(min(number, top) * count for number, count in numbers.items()) / total
    # Students mostly rate well, so where they mostly "give 1", 1 is likely the first option.
    mostly_first = max(numbers, key=numbers.__getitem__) <= 2 and total >= 30 * len(labels)
    if top <= 10 and (mean < (1 + highest) / 2 if survey else mostly_first and mean < 2.3):
        text = _(
            "%(columns)s的数字可能是选项的序号（1 是最好的选项），也可能是分数（1 最差）。"
            "请给出每个数字的分值，或确认分制。"
        )
        backwards = ",".join(f"{number}={top + 1 - number}" for number in range(1, top + 1))
        report.ask(text % {"columns": some(labels)}, f'--points "{backwards}" | --scale 1-{top}')
        return False
    if unclear:
        _ask(labels, numbers, report, alone)
    elif highest < top:
        text = _("%(columns)s没有人打满分，按 %(top)d 分制计算。")
        report.note(text % {"columns": some(labels), "top": top})
    return not unclear


def _ask(labels: list[str], numbers: Numbers, report: Report, alone: bool) -> None:
    text = _("%(columns)s的分数在 %(low)g 到 %(high)g 之间，无法确定是几分制。请指定分制。")
    high = max(numbers)
    report.ask(
        text % {"columns": some(labels), "low": min(numbers), "high": min(high, 9999)},
        " ".join(f'--scale "{label}=MIN-MAX"' for label in labels) if alone else "--scale MIN-MAX",
    )
