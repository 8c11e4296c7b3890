"""Figures as they are written for readers."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analysis.stats.shares import Share
from ml.themes.catalogue import THEMES


def score_text(score: float | None) -> str:
    return "—" if score is None else f"{score:.2f}"


def percent(value: float | None) -> str:
    if value is None:
        return "—"
    # A rare complaint is not none, and nearly all is not all.
    if 0 < value < 0.001 or 0.999 < value < 1:
        return "<0.1%" if value < 0.5 else ">99.9%"
    return f"{value:.1%}" if 0 < value < 0.1 or 0.99 < value < 1 else f"{value:.0%}"


def interval_text(share: Share) -> str:
    low, high = share.interval
    digits = 1 if high - low < 0.05 else 0
    return f"{low * 100:.{digits}f}–{high:.{digits}%}" if share.n else "—"


def share_text(share: Share) -> str:
    if not share.n:
        return "—"
    return _("%(percent)s（%(count)s/%(n)s，95%% 区间 %(interval)s）") % {
        "percent": percent(share.value),
        "count": share.count,
        "n": share.n,
        "interval": interval_text(share),
    }


def theme_title(key: str, polarity: str = "") -> str:
    return THEMES[key].title(get_language() or "zh", polarity) if key in THEMES else key
