"""Plotly figures as plain JSON. static/charts.js draws them, and follows a point's `customdata`."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from analysis.insights.wording import score_text, share_text
from analysis.labels import SENTIMENT_NAMES
from analysis.models import Semester
from analysis.stats.figures import Figures
from analysis.stats.shares import Share

Chart = dict[str, Any]
History = Sequence[tuple[Semester, Figures]]

BLUE, ORANGE = "#2a6fb5", "#d9661f"
LINES: list[dict[str, Any]] = [
    {"color": BLUE, "width": 3},
    {"color": "#586475", "dash": "dash", "width": 1.5},
    {"color": "#98a2b0", "dash": "dot", "width": 1.5},
]
LONGEST_LABEL = 14


class Bar(NamedTuple):
    name: str
    share: Share
    url: str = ""


class Dot(NamedTuple):
    name: str
    figures: Figures
    url: str


def plain(text: object) -> str:
    """Plotly reads tags, links among them, in every label."""
    return escape(str(text), quote=False)


def _semesters(history: History) -> dict[str, Any]:
    names = [plain(semester.name) for semester, _ in history]
    return {"type": "category", "categoryarray": names, "showgrid": False}


def _score_axis(values: Sequence[float]) -> list[float]:
    """A narrow axis would make a trifling difference look like a cliff."""
    return [max(0, min(values, default=0) - 5), min(101, max(values, default=100) + 5)]


def score_trend(
    series: Sequence[tuple[str, History]],
    link: Callable[[Semester], str],
    score: Callable[[Figures], float | None] = lambda figures: figures.score,
) -> Chart:
    """The first series is the subject's own; the others are benchmarks."""
    shown = {semester.name for semester, _ in series[0][1]}
    traces: list[dict[str, Any]] = []
    for (name, history), line in zip(series, LINES, strict=False):
        points = [(s, score(figures)) for s, figures in history if s.name in shown]
        traces.append(
            {
                "mode": "lines+markers",
                "name": plain(name[:LONGEST_LABEL]),
                "x": [plain(semester.name) for semester, _ in points],
                "y": [value for _, value in points],
                "hovertext": [plain(f"{name} {score_text(value)}") for _, value in points],
                "customdata": [link(semester) for semester, _ in points],
                "line": line,
            }
        )
    span = _score_axis([value for trace in traces for value in trace["y"] if value is not None])
    return {"data": traces, "layout": {"xaxis": _semesters(series[0][1]), "yaxis": {"range": span}}}


def sentiment_trend(history: History, link: Callable[[Semester, str], str]) -> Chart:
    traces = []
    for sentiment, colour, symbol in (("positive", BLUE, "circle"), ("negative", ORANGE, "square")):
        shares = [figures.sentiment(sentiment) for _, figures in history]
        traces.append(
            {
                "mode": "lines+markers",
                "name": plain(SENTIMENT_NAMES[sentiment]),
                "x": [plain(semester.name) for semester, _ in history],
                "customdata": [link(semester, sentiment) for semester, _ in history],
                "line": {"color": colour},
                "marker": {"symbol": symbol, "size": 8},
                **_shares(shares, colour),
            }
        )
    percents = {"tickformat": ".0%", "range": [-0.03, 1.03]}
    return {"data": traces, "layout": {"xaxis": _semesters(history), "yaxis": percents}}


def _shares(shares: Sequence[Share], colour: str) -> dict[str, Any]:
    return {
        "y": [share.value for share in shares],
        "hovertext": [plain(share_text(share)) for share in shares],
        "error_y": {
            "array": [share.interval[1] - (share.value or 0) for share in shares],
            "arrayminus": [(share.value or 0) - share.interval[0] for share in shares],
            "color": colour,
            "thickness": 1,
            "width": 3,
        },
    }


def bars(shown: Sequence[Bar]) -> Chart:
    trace = {
        "type": "bar",
        "x": [plain(bar.name) for bar in shown],
        "customdata": [bar.url for bar in shown],
        "marker": {"color": "#6a9fd4"},
        **_shares([bar.share for bar in shown], "#586475"),
    }
    axes = {
        "xaxis": {"type": "category", "showgrid": False},
        "yaxis": {"tickformat": ".0%", "rangemode": "tozero"},
    }
    return {"data": [trace], "layout": axes}


def scores_compared(dots: Sequence[Dot], benchmark: float | None) -> Chart:
    """Scores with their intervals, from the top down, against a line."""
    rows = list(range(len(dots)))
    trace = {
        "mode": "markers",
        "x": [dot.figures.score for dot in dots],
        "y": rows,
        "error_x": {"array": [dot.figures.margin or 0 for dot in dots], "thickness": 1, "width": 3},
        "marker": {"color": BLUE, "size": 10},
        "hovertext": [plain(f"{dot.name} {score_text(dot.figures.score)}") for dot in dots],
        "customdata": [dot.url for dot in dots],
    }
    labels = [
        d.name if len(d.name) <= LONGEST_LABEL else f"{d.name[:LONGEST_LABEL]}…" for d in dots
    ]
    # Rows are numbered, since Plotly would join two of one name.
    names = {
        "tickvals": rows,
        "ticktext": list(map(plain, labels)),
        "range": [len(dots) - 0.5, -0.5],
    }
    line = {"type": "line", "x0": benchmark, "x1": benchmark, "y0": 0, "y1": 1, "yref": "paper"}
    known = [(d.figures.score, d.figures.margin or 0) for d in dots if d.figures.score is not None]
    ends = [score + sign * margin for score, margin in known for sign in (-1, 1)]
    layout = {
        "xaxis": {"range": _score_axis(ends)},
        "height": 70 + 26 * len(dots),
        "yaxis": names,
        "shapes": [] if benchmark is None else [{**line, "line": LINES[1]}],
    }
    return {"data": [trace], "layout": layout}
