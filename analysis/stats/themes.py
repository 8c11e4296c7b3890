from ml.verdict import Span


def theme_of(text: str, indicator: str, polarity: str, clause: Span, term: Span | None) -> str:
    """The key under which an opinion is counted with others that make the same point.

    A key has no colon or bar. The broadest theme is the indicator itself.
    """
    return indicator
