"""Where help is needed: this semester's short list, and what became of the last one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis.access import Results, Scope
from analysis.insights import reasons
from analysis.insights.changes import Change, change_in
from analysis.insights.reasons import Reason, Standing
from analysis.insights.wording import score_text, share_text, theme_title
from analysis.models import Teacher
from analysis.stats.figures import Figures
from analysis.stats.rows import ClassResult
from analysis.stats.tally import summed

# Many courses run once a year, so a class's last run may be two semesters back.
LOOK_BACK = 2

OUTCOMES = {
    "listed": gettext_lazy("仍需关注"),
    "unchanged": gettext_lazy("未见明显改善"),
    "partly": gettext_lazy("部分改善"),
    "improved": gettext_lazy("已有改善"),
    "absent": gettext_lazy("本学期无结果"),
}


@dataclass(frozen=True, slots=True)
class Concern:
    result: ClassResult  # its figures are an outline
    reasons: list[Reason]


@dataclass(frozen=True, slots=True)
class Outcome:
    concern: Concern
    verdict: str
    words: str
    successors: list[ClassResult]

    @property
    def label(self) -> str:
        return str(OUTCOMES[self.verdict])

    @property
    def course_id(self) -> int | None:
        """None unless the same course ran again."""
        course = self.concern.result.course_id
        return course if any(c.course_id == course for c in self.successors) else None


class Attention(NamedTuple):
    listed: list[Concern]  # most pressing first
    followed: list[Outcome]


@dataclass(frozen=True)
class Term:
    """One semester's classes, with each questionnaire's norm."""

    name: str
    classes: Sequence[ClassResult]
    norms: dict[int, Figures]
    min_ranked: int
    # A release keeps a teacher's old id after a merge.
    merged_into: Mapping[str, str] = field(default_factory=dict)

    def _team(self, result: ClassResult) -> frozenset[str]:
        return frozenset(self.merged_into.get(t.key, t.key) for t in result.teachers)

    @cached_property
    def _by_team(self) -> dict[frozenset[str], list[ClassResult]]:
        teams = defaultdict(list)
        for result in self.classes:
            teams[self._team(result)].append(result)
        return teams

    def counterparts(self, result: ClassResult, *, same_course: bool) -> list[ClassResult]:
        """The same teachers' classes, on whichever questionnaire most of their students used."""
        taught = self._by_team.get(self._team(result), [])
        if same_course:
            taught = [c for c in taught if c.course_id and c.course_id == result.course_id]
        largest = max(taught, key=lambda c: c.responses, default=result)
        return [c for c in taught if c.questionnaire_id == largest.questionnaire_id]

    def standing(self, some: Sequence[ClassResult]) -> Standing:
        figures = some[0].figures
        if len(some) > 1:
            figures = Figures(summed(result.figures.tally for result in some), {})
        return Standing(figures, self.norms[some[0].questionnaire_id])


def attention(results: Results, scope: Scope, classes: Sequence[ClassResult] = ()) -> Attention:
    """Give the scope's `classes` if they are at hand."""
    merges = Teacher.objects.exclude(merged_into=None).values_list("pk", "merged_into")
    merged_into = {str(old): str(new) for old, new in merges}

    def term(r: Results, known: Sequence[ClassResult] = ()) -> Term:
        taught = known or r.classes(scope, outline=True)
        return Term(r.semester.name, taught, r.norms(), r.edition.min_ranked, merged_into)

    terms = [term(results, classes), *map(term, results.earlier(scope)[: LOOK_BACK + 1])]
    listed = concerns(terms[0], terms[1:])
    former = concerns(terms[1], terms[2:]) if len(terms) > 1 else []
    still = {concern.result.key: concern for concern in listed}
    return Attention(listed, [_outcome(concern, terms[1], terms[0], still) for concern in former])


def concerns(term: Term, earlier: Sequence[Term]) -> list[Concern]:
    found = []
    for result in term.classes:
        now = term.standing([result])
        given = [*reasons.clusters(now), reasons.mismatch(now)]
        if now.figures.rated >= term.min_ranked:
            given[:0] = _fall(result, now, earlier[:LOOK_BACK]), reasons.low(now)
        if any(given):
            found.append(Concern(result, [reason for reason in given if reason]))
    return sorted(found, key=lambda c: (-len(c.reasons), min(r.chance for r in c.reasons)))


def _fall(result: ClassResult, now: Standing, earlier: Sequence[Term]) -> Reason | None:
    for same_course, terms in ((True, earlier), (False, earlier[:1])):
        for term in terms:
            if not (former := term.counterparts(result, same_course=same_course)):
                continue
            if max(c.score or 0 for c in former) - (result.score or 0) < reasons.LEAST_FALL:
                return None
            before = term.standing(former)
            if before.figures.rated < term.min_ranked:
                return None
            return reasons.fall(now, before, term.name, same_course)
    return None


def _outcome(concern: Concern, former: Term, term: Term, still: dict[str, Concern]) -> Outcome:
    result = concern.result
    same = term.counterparts(result, same_course=True)
    successors = same or term.counterparts(result, same_course=False)
    if not successors:
        return Outcome(concern, "absent", _("本学期这里没有该教师可查看的结果。"), [])
    before, now = former.standing([result]), term.standing(successors)
    words = (
        _("得分由 %(before)s 变为 %(now)s。")
        if same
        else _("本学期未开这门课；得分原为 %(before)s，现在其他课程为 %(now)s。")
    ) % {"before": score_text(result.score), "now": score_text(now.figures.score)}
    sentences, mended = [words], []
    for reason in concern.reasons:
        if reason.kind in ("fall", "low"):
            mended.append(_rose(before, now))
            continue
        if reason.kind == "cluster":
            change = change_in(reason.filters["theme"], before.figures, now.figures)
            words = _("提到“%(theme)s”的评语现在占 %(share)s。")
        else:
            change = Change("", *(s.figures.sentiment("negative") for s in (before, now)))
            words = _("负面评语现在占 %(share)s。")
        mended.append(change.verdict == "receded")
        if change.now.n:
            sentences.append(words % {"theme": change.title, "share": share_text(change.now)})
    verdict = "improved" if all(mended) else "partly" if any(mended) else "unchanged"
    if again := [reason for c in successors if c.key in still for reason in still[c.key].reasons]:
        verdict = "listed"
        names = (theme_title(r.filters["theme"]) if r.kind == "cluster" else r.label for r in again)
        sentences.append(
            _("本学期列入名单的原因：%(reasons)s。") % {"reasons": " / ".join(dict.fromkeys(names))}
        )
    return Outcome(concern, verdict, " ".join(sentences), successors)


def _rose(before: Standing, now: Standing) -> bool:
    if before.figures.score is None or now.figures.score is None:
        return False
    gain = now.figures.score - before.figures.score
    return gain >= max(reasons.LEAST_FALL, 1.645 * sqrt(before.uncertainty + now.uncertainty))
