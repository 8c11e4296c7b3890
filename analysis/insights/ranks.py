"""Ranks that a few responses cannot win: each score is drawn towards its questionnaire's mean."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

from analysis.access import Results, Scope
from analysis.insights.attention import Concern
from analysis.insights.reasons import LEAST_NEGATIVE
from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult, Group, Named, names_at
from analysis.stats.shares import Z_95
from analysis.stats.tally import score_of, summed

# Where the groups look all alike the estimate is endless, and every rank would be a tie.
HEAVIEST_PRIOR = 200


@dataclass(frozen=True, slots=True)
class Ranked:
    """A teacher or class on one questionnaire. Without enough responses it has no rank."""

    group: Group  # its figures are an outline
    questionnaire: Named
    of: int  # how many have a rank on this questionnaire
    rank: int | None = None
    adjusted: float | None = None
    interval: tuple[float, float] | None = None
    above_average: bool = False


def rank_teachers(results: Results, scope: Scope) -> list[Ranked]:
    return teacher_ranks(results.classes(scope, outline=True), results.edition.min_ranked)


def rank_classes(results: Results, scope: Scope) -> list[Ranked]:
    return class_ranks(results.classes(scope, outline=True), results.edition.min_ranked)


def class_ranks(classes: Sequence[ClassResult], min_ranked: int) -> list[Ranked]:
    forms: dict[int, list[Group]] = defaultdict(list)
    for result in classes:
        forms[result.questionnaire_id].append(result)
    return _by_questionnaire(forms, min_ranked)


def teacher_ranks(classes: Sequence[ClassResult], min_ranked: int) -> list[Ranked]:
    taught = defaultdict(list)
    for result in classes:
        for teacher in result.teachers:
            taught[result.questionnaire_id, teacher].append(result)
    forms: dict[int, list[Group]] = defaultdict(list)
    for (form, teacher), some in taught.items():
        forms[form].append(joined(teacher, some))
    return _by_questionnaire(forms, min_ranked)


def by_course(classes: Sequence[ClassResult]) -> list[Group]:
    taught = defaultdict(list)
    for result in classes:
        if result.course_id:
            taught[str(result.course_id)].append(result)
    names = names_at("course", taught)
    groups = (joined(names[key], some) for key, some in taught.items())
    return sorted(groups, key=lambda group: (group.code, group.name))


def joined(name: Named, classes: Sequence[ClassResult]) -> Group:
    if len(classes) == 1:
        return Group(*name, classes[0].responses, classes[0].score, classes[0].figures)
    tally = summed(result.figures.tally for result in classes)
    return Group(*name, tally["responses"], score_of(tally), Figures(tally, {}))


def _by_questionnaire(forms: dict[int, list[Group]], min_ranked: int) -> list[Ranked]:
    names = names_at("questionnaire", map(str, forms))
    largest_first = sorted(forms, key=lambda form: (-len(forms[form]), form))
    return [r for form in largest_first for r in rank(forms[form], names[str(form)], min_ranked)]


def rank(groups: Sequence[Group], questionnaire: Named, min_ranked: int) -> list[Ranked]:
    """Empirical Bayes, best first. Equal scores share a rank; the unranked come last."""
    eligible = [group for group in groups if group.figures.rated >= min_ranked]
    unranked = [group for group in groups if group.figures.rated < min_ranked]
    if len(eligible) < 2:
        return [Ranked(group, questionnaire, 0) for group in groups]
    seen = [(g.score or 0, g.figures.rated, g.figures.variance or 0) for g in eligible]
    centre, noise, weight = _prior(seen)
    adjusted = [round((n * score + weight * centre) / (n + weight), 9) for score, n, _ in seen]
    ranked: list[Ranked] = []
    for place, at in enumerate(sorted(range(len(seen)), key=lambda at: -adjusted[at]), 1):
        score, reach = adjusted[at], Z_95 * sqrt(noise / (seen[at][1] + weight))
        tied = ranked[-1].rank if ranked and ranked[-1].adjusted == score else None
        interval = max(0, score - reach), min(100, score + reach)
        above = interval[0] > centre
        ranked.append(
            Ranked(eligible[at], questionnaire, len(seen), tied or place, score, interval, above)
        )
    return ranked + [Ranked(group, questionnaire, len(seen)) for group in unranked]


def _prior(seen: Sequence[tuple[float, int, float]]) -> tuple[float, float, float]:
    """The mean, one response's variance, and how many responses the mean is worth.

    The variance between groups is DerSimonian and Laird's estimate.
    """
    responses = sum(n for _, n, _ in seen)
    within = fsum((n - 1) * variance for _, n, variance in seen)
    noise = max(within / max(1, responses - len(seen)), 1)
    overall = fsum(score * n for score, n, _ in seen) / responses
    excess = fsum(n * (score - overall) ** 2 for score, n, _ in seen) - (len(seen) - 1) * noise
    between = excess / (responses - sum(n * n for _, n, _ in seen) / responses)
    weight = min(noise / between, HEAVIEST_PRIOR) if between > 0 else HEAVIEST_PRIOR
    trust = [n / (n + weight) for _, n, _ in seen]
    centre = fsum(t * score for t, (score, _, _) in zip(trust, seen, strict=True)) / fsum(trust)
    return centre, noise, weight


def standouts(
    ranked: Sequence[Ranked], listed: Sequence[Concern] = (), most: int = 5
) -> list[Ranked]:
    """Teachers surely above average, with few negative comments and no class that is `listed`."""
    passed_over = {teacher.key for concern in listed for teacher in concern.result.teachers}
    best = []
    above = (entry for entry in ranked if entry.above_average)
    for entry in sorted(above, key=lambda entry: (entry.rank or 0) / entry.of):
        negative = entry.group.figures.sentiment("negative").value or 0
        if entry.group.key not in passed_over and negative < LEAST_NEGATIVE:
            passed_over.add(entry.group.key)
            best.append(entry)
    return best[:most]
