"""Ranks worded options, as far as the words that occur show which scale they come from."""

import re

from analysis.importing.answers import SCALES, strength
from analysis.importing.headers import WORDS
from ml.text.normalise import fold

# With this many answers, an option that nobody chose was probably not on offer.
MIDDLE_WOULD_SHOW = 100
END_WOULD_SHOW = 2000
Ranks = tuple[dict[str, int], int]  # each word's rank, and the number of options


def rank_words(words: set[str], answers: int) -> Ranks | None:
    """None where two scales fit, and would give different scores."""
    levels = {word: level for word in words if (level := strength(word)) is not None}
    if len(levels) == len(words) and (ranks := _by_degree(set(levels.values()), answers)):
        return {word: ranks[0][level] for word, level in levels.items()}, ranks[1]
    return _by_scale(words, answers)


def _by_degree(levels: set[int], answers: int) -> tuple[dict[int, int], int] | None:
    ordered = sorted(levels)
    good, bad = [n for n in ordered if n > 0], [n for n in ordered if n < 0]
    in_order = {level: rank for rank, level in enumerate(ordered, 1)}, len(ordered)
    if (len(ordered) == 5 and bad) or len(good) == len(bad) == 3:
        return in_order
    if len(good) > 2 or len(bad) > 2:
        return None
    if good and bad and 0 not in levels:
        if len(good) == len(bad) == 2:
            return in_order if answers >= MIDDLE_WOULD_SHOW else None
        if answers >= MIDDLE_WOULD_SHOW:
            return None
    # 满意 is the second option beside 非常满意, but may be the first of a scale without it.
    has_extremes = any(abs(level) > 3 for level in levels)
    ranks = {0: 3}
    for side, inner, outer in ((good, 4, 5), (bad[::-1], 2, 1)):
        if len(side) == 2:
            ranks |= {side[0]: inner, side[1]: outer}
        elif side:
            if abs(side[0]) == 3 and not has_extremes:
                return None
            ranks[side[0]] = outer if abs(side[0]) > 3 else inner
    one_sided = len(ordered) == 4 and bad == [-3]
    return None if one_sided and answers >= END_WOULD_SHOW else (ranks, 5)


def _by_scale(words: set[str], answers: int) -> Ranks | None:
    fitting = []
    for scale, ranks in zip(WORDS["scales"], SCALES, strict=True):
        size = max(ranks.values())
        if words <= ranks.keys() and len(used := {ranks[word] for word in words}) == len(words):
            gapless = max(used) - min(used) < len(used)
            usual = scale.get("usual") and (
                gapless or (answers < MIDDLE_WOULD_SHOW and len(used) < 4)
            )
            fitting.append((len(used) == size, usual, ({w: ranks[w] for w in words}, size)))
    complete = [ranks for is_complete, _usual, ranks in fitting if is_complete]
    likely = [ranks for _complete, usual, ranks in fitting if usual or len(fitting) == 1]
    if complete and likely and complete[0] != likely[0] and answers < END_WOULD_SHOW:
        return None
    return next(iter(complete + likely), None)


def end_of(word: str) -> int:
    """1 for a word that can top a scale, -1 for one that can end it, and otherwise 0."""
    if abs(level := strength(word) or 0) >= 3:
        return 1 if level > 0 else -1
    if any(ranks.get(word) == max(ranks.values()) for ranks in SCALES):
        return 1
    return -1 if any(ranks.get(word) == 1 for ranks in SCALES) else 0


def legend_in(label: str) -> dict[str, float | None]:
    """The points of each number, where a header says which end is good: 1=很满意，5=很不满意."""
    pairs = re.findall(r"(\d+)分?\s*(?:=|表示|代表|为)\s*([^\d,;、.。)\]]+)", fold(label))
    ends = sorted((int(number), end_of(word.strip())) for number, word in pairs)
    if len(ends) < 2 or ends[0][0] > 1 or ends[-1][0] > 10 or ends[0][1] * ends[-1][1] != -1:
        return {}
    numbers = range(ends[0][0], ends[-1][0] + 1)
    return dict(zip(map(str, numbers), numbers[:: ends[-1][1]], strict=True))


def share_a_scale(words: set[str]) -> bool:
    return any(words <= ranks.keys() for ranks in SCALES)


def in_likely_order(words: set[str]) -> list[str]:
    """Best first, to show how an answer is written."""
    listed = [word for ranks in SCALES for word in reversed(ranks)]
    if all(strength(word) is not None for word in words):
        return sorted(words, key=lambda word: -(strength(word) or 0))
    return sorted(words, key=lambda word: (listed.index(word) if word in listed else 99, word))
