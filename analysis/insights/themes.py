"""What to keep and what to change: the points that students made most, in their own words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from analysis.access import Results, Scope
from analysis.insights.wording import theme_title
from analysis.stats.figures import Figures
from analysis.stats.shares import Share
from ml.themes.catalogue import THEMES

# Comments come in random order, so the first few hundred are a fair sample to quote from.
SAMPLED = 250
QUOTES = 2
# On real comments a theme with one mention is often a misreading, and would blame the teacher.
FEWEST_MENTIONS = 2
LONGEST_QUOTE = 60
EDGES = " \t\r\n，,。.；;、：:"


@dataclass(slots=True)
class Point:
    key: str
    title: str
    polarity: str  # positive, negative or suggestion: how most students put it
    share: Share  # of the counted comments; its count is that of `comments(theme=key)`
    quotes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Digest:
    """Each theme is in one list at most. Teaching conditions are not the teacher's to change."""

    strengths: list[Point]
    problems: list[Point]
    suggestions: list[Point]
    conditions: list[Point]


def is_condition(key: str) -> bool:
    return THEMES[key].indicator == "conditions"


def theme_share(figures: Figures, key: str) -> Share:
    return Share(figures.theme_totals.get(key, 0), figures.counted)


def commonest(figures: Figures, kind: str) -> list[str]:
    """The keys of the strengths, or of the problems, that were mentioned at all."""
    totals = figures.theme_totals
    keys = [key for key in totals if key in THEMES and THEMES[key].kind == kind]
    return sorted(keys, key=lambda key: (-totals[key], key))


def points(figures: Figures, most: int = 5, indicator: str = "") -> Digest:
    """The commonest themes, perhaps only those that belong to one indicator, without quotes."""
    said: Counter[tuple[str, str]] = Counter()
    for theme in figures.themes:
        said[theme.key, theme.polarity] += theme.comments

    def listed(keys: Iterable[str], polarity: str) -> list[Point]:
        return [
            Point(key, theme_title(key, polarity), polarity, theme_share(figures, key))
            for key in list(keys)[:most]
        ]

    praised, faulted = (
        [
            key
            for key in commonest(figures, kind)
            if indicator in ("", THEMES[key].indicator)
            and (figures.theme_totals[key] >= FEWEST_MENTIONS or is_condition(key))
        ]
        for kind in ("strength", "problem")
    )
    own = [key for key in faulted if not is_condition(key)]
    problems = [key for key in own if said[key, "negative"] > said[key, "suggestion"]][:most]
    wishes = [key for key in own if said[key, "suggestion"] and key not in problems]
    wishes.sort(key=lambda key: -said[key, "suggestion"])
    conditions = listed(filter(is_condition, faulted), "negative")
    conditions += listed(filter(is_condition, praised), "positive")
    return Digest(
        listed((key for key in praised if not is_condition(key)), "positive"),
        listed(problems, "negative"),
        sorted(listed(wishes, "suggestion"), key=lambda point: -point.share.count),
        conditions[:most],
    )


def digest(
    results: Results, scope: Scope, figures: Figures, most: int = 5, indicator: str = ""
) -> Digest:
    """`points`, with quotes. `figures` is the scope's total."""
    found = points(figures, most, indicator)
    # Sampled apart, or praise, which is far commoner, would crowd out the rest.
    for group in (found.strengths, found.problems, found.suggestions, found.conditions):
        clauses = _clauses(results, scope, [point.key for point in group])
        for point in group:
            said = clauses[point.key]
            fitting = [clause for clause, polarity in said if polarity == point.polarity]
            point.quotes = typical(fitting or [clause for clause, _ in said], point.title)
    return found


def _clauses(
    results: Results, scope: Scope, keys: Collection[str]
) -> dict[str, list[tuple[str, str]]]:
    clauses = defaultdict(list)
    for comment in results.comments(scope, any_theme=keys)[:SAMPLED] if keys else ():
        for opinion in comment.opinions:
            if clause := comment.text[slice(*opinion.clause)].strip(EDGES):
                clauses[opinion.theme].append((clause, opinion.polarity))
    return clauses


def typical(clauses: Sequence[str], title: str = "") -> list[str]:
    """The clauses that are most like the rest, so least likely misread, yet unlike each other."""
    pairs = {clause: set(pairwise(clause[:LONGEST_QUOTE])) for clause in clauses[:60]}
    usage = Counter(pair for some in pairs.values() for pair in some)
    usage.update(pairwise(title))

    def merit(clause: str) -> float:
        shared = sum(usage[pair] - 1 for pair in pairs[clause]) + 1
        # A bare word says no more than the title, and a long clause buries the point.
        return shared * min(len(clause), 8) / max(len(clause), 16)

    chosen: list[str] = []
    for clause in sorted(pairs, key=merit, reverse=True):
        mine = pairs[clause]
        if all(2 * len(mine & pairs[o]) <= min(len(mine), len(pairs[o])) for o in chosen):
            chosen.append(clause)
        if len(chosen) == QUOTES:
            break
    return [c if len(c) <= LONGEST_QUOTE else f"{c[:LONGEST_QUOTE]}…" for c in chosen]
