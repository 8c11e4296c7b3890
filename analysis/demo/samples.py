"""Writes the invented university's exports, the same on every run."""

import csv
import random
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent
UNIVERSITY = tomllib.loads((_HERE / "university.toml").read_text("utf-8"))
REMARKS = {
    kind: {point: text.split("\n")[:-1] for point, text in points.items()}
    for kind, points in tomllib.loads((_HERE / "remarks.toml").read_text("utf-8")).items()
}
SEMESTERS: list[str] = UNIVERSITY["semesters"]
LATE = "补交"
COLUMNS = [
    *("学年学期", "开课学院", "课程代码", "课程名称", "课程性质", "教学班"),
    *("教师工号", "教师姓名", "选课人数"),
]
DEFAULTS = {"questionnaire": "理论课", "problems": "exam", "complaining": 0.18, "comments": []}
EVERYDAY = "exam overrun homework hard few_examples dull no_feedback groups room"
# The item that a point pulls up or down has one of these words.
ITEM_WORDS = {
    "态度": "devoted patient answers kind late unprepared",
    "内容": "practical dated hard",
    "方法": "examples discussion hands_on coaching reading dull few_examples strenuous",
    "讲解": "clear ordered board fast quiet",
    "负担": "homework",
    "评分": "fair grading exam",
    "设备": "equipment",
    "场地": "court",
}

Story = dict[str, Any]


class Students:
    """One class's students. They go through a point's wordings before repeating one."""

    def __init__(self, story: Story, seed: str) -> None:
        self.story, self.random = story, random.Random(seed)
        self.wordings = {
            point: cycle(self.random.sample(lines, len(lines)))
            for points in REMARKS.values()
            for point, lines in points.items()
        }

    def response(self, items: list[str], comment: str = "") -> list[Any]:
        complains = self.random.random() < self.story["complaining"]
        mood = self.random.gauss(self.story["rating"] + 0.1, 0.35)
        mood -= 0.4 * (complains - self.story["complaining"])
        ratings = [self.random.gauss(mood + self._lean(item), 0.4) for item in items]
        return [*(min(5, max(1, round(r))) for r in ratings), comment or self._comment(complains)]

    def _lean(self, item: str) -> float:
        points = {p for word, names in ITEM_WORDS.items() if word in item for p in names.split()}
        praised = not points.isdisjoint(self.story["praise"].split())
        faulted = not points.isdisjoint(self.story["problems"].split())
        return 0.15 * praised - 0.9 * faulted * self.story["complaining"]

    def _comment(self, complains: bool) -> str:
        kinds = {"": 30, "empty": 7, "pasted": 3, "general": 4, "own": 56}
        [kind] = self.random.choices(list(kinds), list(kinds.values()))
        if kind != "own":
            return next(self.wordings[kind]) if kind else ""
        if complains:
            # Where few complain, they seldom agree on what.
            agrees = self.random.random() < 2 * self.story["complaining"]
            text = self._clauses(self.story["problems"]) if agrees else self._say(self._everyday())
            if self.random.random() < 0.7 * (1 - self.story["complaining"]):
                turn = self.random.choice(["，不过", "，但是", "，就是", "。另外"])
                text = self._say(self.story["praise"]) + turn + text
        else:
            text = self._clauses(f"{self.story['praise']} general")
        return text + self.random.choice(["。", "。", "", "！"])

    def _everyday(self) -> str:
        return EVERYDAY if self.story["questionnaire"] == "理论课" else self.story["problems"]

    def _clauses(self, points: str) -> str:
        chosen = dict.fromkeys(self.random.choices(points.split(), k=self.random.choice([1, 2])))
        return "，".join(map(self._say, chosen))

    def _say(self, points: str) -> str:
        return next(self.wordings[self.random.choice(points.split())])


def _stories(term: int) -> Iterator[Story]:
    for course in UNIVERSITY["courses"]:
        story = DEFAULTS | course
        for key in ("rating", "problems", "complaining"):
            story[key] = story[key][term] if isinstance(story[key], list) else story[key]
        if term == len(SEMESTERS) - 1:
            yield story
        elif not story.get("late"):
            yield story | {"comments": []}


def _rows(story: Story, semester: str, sections: Iterator[int]) -> Iterator[list[Any]]:
    code, name = story["course"].split()
    numbers, names = map(",".join, zip(*map(str.split, story["teachers"]), strict=True))
    items = UNIVERSITY["questionnaires"][story["questionnaire"]]
    written = list(story["comments"])
    for size in story["sizes"]:
        section = f"{code}-{next(sections):02}"
        students = Students(story, f"{semester} {section}")
        size += students.random.randint(-size // 10, size // 10) if size >= 10 else 0
        enrolled = round(size / students.random.uniform(0.72, 0.97))
        about = [semester, story["department"], code, name, story["type"], section]
        for _ in range(size):
            response = students.response(items, written.pop() if written else "")
            yield [*about, numbers, names, enrolled, *response]


def write_exports(semester: str, folder: Path) -> dict[str, Path]:
    """A file for each questionnaire, and in the last semester one named LATE."""
    tables: dict[str, list[list[Any]]] = {}
    sections: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    for story in _stories(SEMESTERS.index(semester)):
        header = [*COLUMNS, *UNIVERSITY["questionnaires"][story["questionnaire"]], "意见和建议"]
        table = tables.setdefault(LATE if story.get("late") else story["questionnaire"], [header])
        table.extend(_rows(story, semester, sections[story["course"]]))
    folder.mkdir(exist_ok=True)
    paths = {name: folder / f"{semester}-{name}.csv" for name in tables}
    for name, table in tables.items():
        with paths[name].open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(table)
    return paths
