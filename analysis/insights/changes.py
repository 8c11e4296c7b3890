"""How themes moved between two semesters, beyond what chance would explain."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from analysis.insights.themes import commonest, is_condition, theme_share
from analysis.insights.wording import theme_title
from analysis.stats.chance import chance_of_excess
from analysis.stats.figures import Figures
from analysis.stats.shares import Share
from ml.themes.catalogue import THEMES

LEVEL = 0.05
FEWEST_COMMENTS = 5
# In a whole university even a trifling rise is beyond chance.
LEAST_RISE = 1.2

VERDICTS = {
    "receded": _("明显减少"),
    "fewer": _("有所减少，尚不能确定"),
    "persists": _("仍然存在"),
    "grew": _("明显增多"),
    "unknown": _("评语太少，无法判断"),
}


@dataclass(frozen=True, slots=True)
class Change:
    key: str
    before: Share
    now: Share

    @property
    def title(self) -> str:
        return theme_title(self.key)

    @property
    def shift(self) -> float:
        return (self.now.value or 0) - (self.before.value or 0)

    @property
    def verdict(self) -> str:
        if self.now.n < FEWEST_COMMENTS:
            return "unknown"
        if chance_of_excess(self.before, self.now) < LEVEL:
            return "receded"
        if chance_of_excess(self.now, self.before) < LEVEL:
            return "grew"
        return "fewer" if -self.shift >= (self.before.value or 0) / 3 else "persists"

    @property
    def words(self) -> str:
        return str(VERDICTS[self.verdict])


def change_in(key: str, before: Figures, now: Figures) -> Change:
    return Change(key, theme_share(before, key), theme_share(now, key))


def follow_problems(before: Figures, now: Figures, most: int = 5) -> list[Change]:
    """The earlier semester's main problems: those that more than one student raised."""
    keys = [key for key in commonest(before, "problem") if not is_condition(key)][:most]
    return [change_in(key, before, now) for key in keys if before.theme_totals[key] > 1]


def rising(before: Figures, now: Figures, kind: str = "problem", most: int = 6) -> list[Change]:
    """The themes that grew most. The level is shared among all the themes that could have."""
    level = LEVEL / sum(theme.kind == kind for theme in THEMES.values())
    risen = [
        change
        for change in (change_in(key, before, now) for key in commonest(now, kind))
        if (change.now.value or 0) >= LEAST_RISE * (change.before.value or 0)
        and chance_of_excess(change.now, change.before) < level
    ]
    return sorted(risen, key=lambda change: -change.shift)[:most]
