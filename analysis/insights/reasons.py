"""Why a class may need attention. A reason must be both too large to ignore and beyond chance.

The four levels add up to 4.5%, so that of classes that are all alike under 5% have any reason.
"""

from dataclasses import dataclass, field
from math import sqrt

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis.insights.themes import is_condition, theme_share
from analysis.insights.wording import score_text, share_text, theme_title
from analysis.stats.chance import binomial_tail, normal_tail
from analysis.stats.figures import Figures
from analysis.stats.shares import Share
from analysis.stats.tally import mean
from ml.themes.catalogue import THEMES

COMPLAINTS = {k for k, theme in THEMES.items() if theme.kind == "problem" and not is_condition(k)}

LEVELS = {"fall": 0.01, "low": 0.005, "mismatch": 0.01, "cluster": 0.02 / len(COMPLAINTS)}
LEAST_FALL = 3
LEAST_SHORTFALL = 8
FEWEST_VOICES = 3
LEAST_CLUSTER = 0.1
LEAST_NEGATIVE = 0.2
HIGH_SCORE = 90

KINDS = {
    "fall": gettext_lazy("得分下滑"),
    "low": gettext_lazy("得分偏低"),
    "cluster": gettext_lazy("意见集中"),
    "mismatch": gettext_lazy("高分差评"),
}


@dataclass(frozen=True, slots=True)
class Reason:
    kind: str
    chance: float
    words: str
    # The filters of Results.comments that give the comments behind it.
    filters: dict[str, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return str(KINDS[self.kind])


@dataclass(frozen=True, slots=True)
class Standing:
    """Some classes' figures, with those of everyone who used the same questionnaire."""

    figures: Figures
    norm: Figures

    @property
    def others_score(self) -> float | None:
        own, whole = self.figures.tally, self.norm.tally
        rest = {key: whole.get(key, 0) - own.get(key, 0) for key in ("score_sum", "score_weight")}
        return mean(rest, "score_sum", "score_weight")

    @property
    def uncertainty(self) -> float:
        """The score's variance. A few students who happen to agree do not make it certain."""
        spread = max(self.figures.variance or 0, self.norm.variance or 0, 1)
        return spread / self.figures.rated

    def others_rate(self, own: Share, whole: Share, prior: float) -> float:
        # Twenty imagined comments stand in where there are few others.
        return (whole.count - own.count + 20 * prior) / (whole.n - own.n + 20)


def fall(now: Standing, before: Standing, semester: str, same_course: bool) -> Reason | None:
    score, former = now.figures.score, before.figures.score
    if score is None or former is None:
        return None
    drop = former - score
    if now.others_score is not None and before.others_score is not None:
        # What everyone lost, to a new questionnaire perhaps, is not this class's fall.
        drop -= max(0, before.others_score - now.others_score)
    chance = normal_tail(drop / sqrt(now.uncertainty + before.uncertainty))
    if drop < LEAST_FALL or chance >= LEVELS["fall"]:
        return None
    words = (
        _("得分从 %(semester)s 学期的 %(before)s 降到 %(now)s。")
        if same_course
        else _("得分为 %(now)s，低于同一教师 %(semester)s 学期其他课程的 %(before)s。")
    )
    scores = {"before": score_text(former), "now": score_text(score)}
    return Reason("fall", chance, words % {"semester": semester, **scores})


def low(now: Standing) -> Reason | None:
    score, usual = now.figures.score, now.others_score
    if score is None or usual is None or usual - score < LEAST_SHORTFALL:
        return None
    chance = normal_tail((usual - score) / sqrt(now.uncertainty))
    if chance >= LEVELS["low"]:
        return None
    words = _("得分 %(score)s，比使用同一问卷的其他班级低 %(gap)s 分。")
    scores = {"score": score_text(score), "gap": score_text(usual - score)}
    return Reason("low", chance, words % scores)


def clusters(now: Standing) -> list[Reason]:
    found = []
    fewest = max(FEWEST_VOICES, LEAST_CLUSTER * now.figures.counted)
    for key, count in now.figures.theme_totals.items():
        if count < fewest or key not in COMPLAINTS:
            continue
        share = theme_share(now.figures, key)
        usual = now.others_rate(share, theme_share(now.norm, key), prior=0.02)
        chance = binomial_tail(count, share.n, usual)
        if chance < LEVELS["cluster"]:
            words = _("提到“%(theme)s”的评语占 %(share)s，明显多于其他班级。")
            parts = {"theme": theme_title(key), "share": share_text(share)}
            found.append(Reason("cluster", chance, words % parts, {"theme": key}))
    return sorted(found, key=lambda reason: reason.chance)[:2]


def mismatch(now: Standing) -> Reason | None:
    score, share = now.figures.score, now.figures.sentiment("negative")
    if score is None or share.count < max(FEWEST_VOICES, LEAST_NEGATIVE * share.n):
        return None
    if score < min(HIGH_SCORE, now.others_score or HIGH_SCORE):
        return None
    usual = now.others_rate(share, now.norm.sentiment("negative"), prior=0.1)
    chance = binomial_tail(share.count, share.n, usual)
    if chance >= LEVELS["mismatch"]:
        return None
    words = _("得分有 %(score)s，负面评语却占 %(share)s，明显多于其他班级。")
    parts = {"score": score_text(score), "share": share_text(share)}
    return Reason("mismatch", chance, words % parts, {"sentiment": "negative"})
