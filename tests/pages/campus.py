"""A small university with a story in it, and a stand-in for the models that knows its clauses."""

import random
import re

from ml.themes.catalogue import THEMES
from ml.verdict import Opinion
from tests import factories as make
from tests.fake_analyzer import SENTIMENT, FakeAnalyzer

LAST, THIS = "2024-2025-2", "2025-2026-1"
CLAUSES = {
    "老师讲得很清楚": ("clear", "positive"),
    "难点也能讲明白": ("clear", "positive"),
    "对学生很有耐心": ("patient", "positive"),
    "例子贴近生活": ("examples", "positive"),
    "语速太快": ("fast_speech", "negative"),
    "讲得太快了": ("fast_speech", "negative"),
    "希望慢一点": ("fast_speech", "suggestion"),
    "作业实在太多": ("heavy", "negative"),
    "整节课都在念课件": ("reads_slides", "negative"),
    "建议多安排讨论": ("no_interaction", "suggestion"),
    "教室的投影仪很暗": ("poor_equipment", "negative"),
}
PRAISE = list(CLAUSES)[:4]
FAST = ["语速太快，老师讲得很清楚", "讲得太快了", "对学生很有耐心，希望慢一点"]


class ThemedAnalyzer(FakeAnalyzer):
    def verdict(self, text):
        verdict = super().verdict(text)
        verdict.opinions = []
        for found in re.finditer("|".join(CLAUSES), text):
            key, polarity = CLAUSES[found[0]]
            term = found.start(), found.start() + 2
            verdict.opinions.append(
                Opinion(THEMES[key].indicator, polarity, found.span(), term, key)
            )
            verdict.attended.append((found.end() - 2, found.end()))
        said = {opinion.polarity for opinion in verdict.opinions}
        verdict.sentiment = SENTIMENT["positive" in said, "negative" in said]
        verdict.emotion = "disgust" if "negative" in said else "like"
        return verdict


def taught(term, number, course, centre=4.5, said=(), size=24, section=1, **fields):
    rng = random.Random(f"{term}{number}{section}")
    ratings = [
        [min(5, max(1, round(rng.gauss(centre, 0.5)))) for _ in range(2)] for _ in range(size)
    ]
    comments = [*said, *("，".join(rng.sample(PRAISE, 2)) for _ in range(size))][:size]
    fields = {"course_type": "必修", "enrolled": size + 4, **fields}
    return make.teaching_class(
        f"{number}-{section}",
        ratings,
        comments,
        teachers=[number],
        course=course,
        term=term,
        **fields,
    )


def build():
    """001 cut the homework but speaks fast; 002 fell; 003 is rated well yet faulted; 004 shines."""
    for term in (LAST, THIS):
        now = term == THIS
        said = FAST * 3 + ["建议多安排讨论"] * 2 + ["教室的投影仪很暗"]
        taught(term, "001", "高等数学", said=said if now else ["作业实在太多"] * 10)
        taught(term, "002", "高等数学", 3.2 if now else 4.5)
        taught(term, "003", "线性代数", 4.8, ["整节课都在念课件"] * (12 if now else 0))
        taught(term, "004", "概率论", 5.4, size=40)
        for number in ("005", "006", "007", "008"):
            said = ["教室的投影仪很暗"] * (4 if now else 0)
            taught(term, number, "大学物理", 4.4, said, offered_by="物理学院", course_type="选修")
        make.release(term)
