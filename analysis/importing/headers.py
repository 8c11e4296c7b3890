"""What a header says: the column's role, or an item's text, indicator, scale and weight."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from analysis.importing.choices import ColumnChoice
from ml.text.normalise import fold

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
# Joins the rows of a header, and comes before the count of a repeated one.
LEVEL, REPEAT = "｜", " #"

_NUMBERING = re.compile(
    r"^[\s*]*(?:第\d+题[.、:：]?|[(（\[]\d+[)）\]]|(?:[Qq]?\d+(?:[._-]\d+)*|[一二三四五六七八九十]+)"
    r"(?:[.、．:：)）_\s]+(?!\d)|(?=[\u4e00-\u9fff]{4})))\s*"
)
_BRACKETED = re.compile(r"[(（\[【][^()（）\[\]【】]*[)）\]】]")
_ASKING = re.compile(
    r"^请?(?:选择|填写|输入|问)?[您你]?(?:本次|本学期)?所?要?(?:(?:评价|评教|评|修读?|选修?|上)?的)?"
    r"|[是为]?(?:谁|什么|哪一?[位门个])?$"
)
_NUMBER = r"(\d+(?:\.\d+)?)"
_RANGE = re.compile(r"[(\[【,]\s*([01])\s*[-~–—至到]\s*(\d+)\s*分?\s*[)\]】,]|([01])[-~](\d+)分")
_MAXIMUM = re.compile(
    rf"满分[为:\s]*{_NUMBER}|(\d+)\s*分制|out of (\d+)"
    rf"|[(\[【,]\s*{_NUMBER}\s*(?:分|points|pts)\s*[)\]】,]"
)
_WEIGHT = re.compile(rf"(?:权重|weight)[为:=\s]*{_NUMBER}(%?)|[(\[【]\s*{_NUMBER}(%)\s*[)\]】]")


@cache
def _role_patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(role, re.compile(p)) for role, patterns in WORDS["headers"].items() for p in patterns]


def squeeze(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def _levels(label: str) -> list[str]:
    parts = re.split(rf"{LEVEL}|(?<=\S)—+(?=\S{{2}})", re.sub(rf"{REPEAT}\d+$", "", label))
    return [_NUMBERING.sub("", part).strip() or part for part in parts]


@lru_cache(maxsize=4096)
def recognise(label: str) -> tuple[str, int]:
    """The role that a header names ("" for none), and its rank among headers: low is sure."""
    if len(label) > 80:
        return "", 0
    if label == "#":
        return "ignore", 0
    levels = [re.sub("#$", "no", level) for level in _levels(label)]
    joined = "".join(re.sub("(基本)?信息$", "", level) for level in levels[-2:])
    spellings = [squeeze(joined), squeeze(levels[-1]), squeeze(_BRACKETED.sub("", levels[-1]))]
    bare = spellings[-1]
    spellings.append(_ASKING.sub("", bare))
    if bilingual := re.fullmatch(r"([^a-z\d]+)[a-z]{2,}|[a-z]{2,}([^a-z\d]+)", bare):
        spellings.append(bilingual[1] or bilingual[2])
    if len(levels) > 1 and levels[-1].isascii() and not levels[-1][:1].isdigit():
        spellings.append(squeeze(levels[-2]))
    for spelling in dict.fromkeys(spellings):
        for rank, (role, pattern) in enumerate(_role_patterns()):
            if pattern.fullmatch(spelling):
                return role, rank
    # 教师1 and 教师2 are the members of a team.
    if (member := re.sub(r"\d", "", bare)) != bare and len(bare) - len(member) == 1:
        role, rank = recognise(member)
        if role in ("teacher", "teacher_id"):
            return role, rank
    return "", 0


def header_score(cells: list[str]) -> int:
    """How many different roles a row's cells name."""
    return len({recognise(cell)[0] for cell in cells if cell and not cell.isdigit()} - {""})


def hints(label: str, kind: str) -> bool:
    text = fold(label) if kind == "reversed" else squeeze(label)
    return bool(re.search(WORDS["hints"][kind], text))


def item_text(label: str) -> str:
    levels = _levels(label)
    short = len(_BRACKETED.sub("", levels[-1])) < 4
    return ("：".join(levels) if short else levels[-1]).rstrip(":：")


def indicator_of(label: str) -> str:
    text = squeeze(label)
    named = [
        (found.start(), indicator)
        for indicator, pattern in WORDS["indicator_names"].items()
        if (found := re.search(pattern, text))
    ]
    if named:
        return min(named)[1]
    text = squeeze(_levels(label)[-1])
    return next((name for name, p in WORDS["indicator_words"].items() if re.search(p, text)), "")


def declared(label: str) -> ColumnChoice:
    """What a header such as 讲课清楚（10分，权重20%） says of its item; it may give no minimum."""
    text = fold(label)
    said: ColumnChoice = {}
    if found := _RANGE.search(text):
        said["scale"] = [float(number) for number in found.groups() if number]
    elif found := _MAXIMUM.search(text):
        said["scale"] = [float(next(filter(None, found.groups())))]
    if "scale" in said and said["scale"][-1] <= 1:
        del said["scale"]
    if (found := _WEIGHT.search(text)) and (weight := float(found[1] or found[3])):
        said["weight"] = weight / 100 if found[2] or found[4] else weight
    if hints(label, "reversed"):
        said["reversed"] = True
    return said


def refers_to(name: str, label: str) -> bool:
    """Whether `name` is a way to write this header on the command line."""
    if name == label or REPEAT in label:
        return name == label
    return squeeze(name) in {squeeze(label), squeeze(item_text(label))} - {""}
