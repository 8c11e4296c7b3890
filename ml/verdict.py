"""What the models say about one comment. Every span counts characters of the original text."""

from dataclasses import dataclass, field

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Opinion:
    indicator: str
    polarity: str
    clause: Span
    term: Span | None
    # A key of ml.themes, or blank where the opinion fits none.
    theme: str = ""


@dataclass(slots=True)
class Verdict:
    text: str
    sentiment: str
    scores: dict[str, float]
    flags: list[str] = field(default_factory=list)
    flag_scores: dict[str, float] = field(default_factory=dict)
    opinions: list[Opinion] = field(default_factory=list)
    # Any of no_chinese, unreadable (a language no model reads), no_opinion and repetitive.
    marks: list[str] = field(default_factory=list)
    # The words that weighed most in AT-BiLSTM's attention.
    attended: list[Span] = field(default_factory=list)
    # Whether two models gave different sentiments.
    disputed: bool = False
    emotion: str | None = None
