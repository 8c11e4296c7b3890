"""Whether a verdict moves when only the teacher's surname or sex does."""

import random
import re
from collections.abc import Sequence

from ml.inference.analyzer import Analyzer
from ml.verdict import Verdict

# The sixty commonest surnames.
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹"
    "彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金"
)
# A surname goes before a bare 老师 that opens a clause, or in place of a masked one.
_NAME = re.compile(rf"[{SURNAMES}]某+|(?<!\w)[{SURNAMES}]?(?=老师)")
_PRONOUN = re.compile("(?<![其吉])[他她](?![妈人])")


def swap_rate(analyzer: Analyzer, texts: Sequence[str]) -> float | None:
    """The share of changed sentiments or flags, among texts that a swap changes."""
    rng = random.Random(0)
    pairs = []
    for text in texts:
        surnames = rng.sample(SURNAMES, 2)
        his, hers = (
            _PRONOUN.sub(pronoun, _NAME.sub(surname, text))
            for surname, pronoun in zip(surnames, "他她", strict=True)
        )
        if his != hers:
            pairs.append((his, hers))
    if not pairs:
        return None
    first, second = (map(_outcome, analyzer.analyze(side)) for side in zip(*pairs, strict=True))
    return round(sum(a != b for a, b in zip(first, second, strict=True)) / len(pairs), 4)


def _outcome(verdict: Verdict) -> tuple[str, list[str]]:
    return verdict.sentiment, verdict.flags
