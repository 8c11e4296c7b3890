"""More texts to learn from, made out of the ones there are."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ml.labels import SERIOUS_FLAGS
from ml.text.clauses import WINDOW, clauses
from ml.verdict import Span, Verdict


def buried(labelled: Sequence[Verdict]) -> list[Verdict]:
    """Short comments set beside a longer one, so that a flag is found among other things."""
    rng = random.Random(0)
    flagged = [row for row in labelled if set(row.flags) & set(SERIOUS_FLAGS)]
    plain = [row for row in labelled if not row.flags]
    longer = [row for row in plain if WINDOW // 4 < len(row.text) < WINDOW * 2 // 3]
    if not longer:
        return []
    count = min(len(flagged) // 5, len(plain))
    pairs = [
        rng.sample([row, rng.choice(longer)], 2)
        for row in rng.sample(flagged, count) + rng.sample(plain, count // 2)
    ]
    return [joined for pair in pairs if len((joined := _joined(*pair)).text) <= WINDOW]


def recombined(texts: Sequence[str], count: int) -> list[str]:
    """Runs of clauses from different texts, for a teacher model to label."""
    rng = random.Random(0)
    split = [parts for text in texts if (parts := [text[a:b] for a, b in clauses(text)])]

    def run() -> str:
        parts = rng.choice(split)
        first = rng.choice((0, rng.randrange(len(parts))))
        return ",".join(parts[first : first + rng.randint(1, 3)])

    made = []
    for _ in range(count):
        joint = rng.choice((",", ",", ",", ",", "。", "。", ",但", ",不过", ",就是", ""))
        text = run() + joint + run() if rng.random() < 0.8 else run()
        made.append((text + rng.choice(("", "。", "。", "!")))[:WINDOW])
    return made


def _joined(first: Verdict, second: Verdict) -> Verdict:
    """Where the two differ in sentiment it is left blank, and nothing is learned from it."""
    start = first.text.rstrip("。") + "。"

    def moved(span: Span) -> Span:
        return span[0] + len(start), span[1] + len(start)

    later = [
        replace(opinion, clause=moved(opinion.clause), term=opinion.term and moved(opinion.term))
        for opinion in second.opinions
    ]
    sentiment = first.sentiment if first.sentiment == second.sentiment else ""
    flags = [flag for flag in first.flags + second.flags if flag in SERIOUS_FLAGS]
    return Verdict(start + second.text, sentiment, {}, flags, opinions=first.opinions + later)
