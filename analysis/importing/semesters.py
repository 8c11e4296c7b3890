"""Semesters in their usual spellings, as canonical names like 2025-2026-1."""

import re

from ml.text.normalise import fold

_TERMS = {
    1: "0?1|一|上|秋[季冬]?|fall|autumn|first|1st|i",
    2: "0?2|二|下|春[季夏]?|spring|second|2nd|ii|12",  # 正方 codes the terms as 3, 12 and 16
    3: "0?3|三|夏季?|暑期?|短|小|summer|third|3rd|16",
}
_TERM = "|".join(f"(?P<t{number}>{words})" for number, words in _TERMS.items())
_YEARS = r"(?P<start>(?:20)?\d\d)年?[-~/_至到.]*(?P<end>(?:20)?\d\d)(?:学年度?|年度?)?"
_SEASON = r"(?P<season>秋|春|夏|fall|autumn|spring|summer|上半年|下半年)[季冬夏]?"
_NAMED_TERM = rf"[-_/(,.]*(?:第|semester|term|sem|s)?(?:{_TERM})"
_ACADEMIC = [
    # URP adds a fourth part, and 强智 the season.
    rf"{_YEARS}{_NAMED_TERM}(?:学期|semester|term)?\)?(?:-\d|\(.*\)|[秋春夏]季?)*",
    rf"(?P<start>20\d\d|1[01]\d)学年度?{_NAMED_TERM}(?:学期)?\)?",
    rf"(?:semester|term)?(?:{_TERM})(?:semester|term)?[-,]?(?=20\d\d[-/]){_YEARS}",
]
_CALENDAR = [
    rf"(?P<year>(?:20)?\d\d)年?[-_/]?{_SEASON}(?:学期|semester|term)?",
    rf"{_SEASON}(?:学期|semester|term)?[-_,']?(?P<year>(?:20)?\d\d)",
]
_IN_TEXT = re.compile(
    r"(?<!\d)20\d\d\s*[-~–—－至]\s*20\d\d\s*(?:[-_][123](?!\d)|(?:学年度?)?[\s(]*"
    r"(?:第?[123一二三上下]学期|[秋春夏]))"
    r"|(?<!\d)20\d\d\s*年?[秋春夏]|(?:fall|autumn|spring) 20\d\d"
)


def parse_semester(text: str) -> str | None:
    """None also for spellings such as 20251, which systems number in different ways."""
    text = re.sub(r"(?<=\d)\s+(?=\d)|[–—−‐]", "-", fold(text).strip("'=\" "))
    text = re.sub(r"\s+|^ay|\.0$", "", text)
    for pattern in _ACADEMIC:
        if found := re.fullmatch(pattern, text):
            start, end = _year(found["start"]), found.groupdict().get("end")
            if end is None or _year(end) == start + 1:
                term = next(number for number in _TERMS if found[f"t{number}"])
                return f"{start}-{start + 1}-{term}"
    for pattern in _CALENDAR:
        if found := re.fullmatch(pattern, text):
            season = found["season"].replace("上半年", "春").replace("下半年", "秋")
            term = next(n for n, words in _TERMS.items() if re.fullmatch(words, season))
            start = _year(found["year"]) - (term > 1)
            return f"{start}-{start + 1}-{term}"
    return None


def _year(digits: str) -> int:
    # Three digits count from 1912, as in Taiwan.
    return int(digits) + {2: 2000, 3: 1911, 4: 0}[len(digits)]


def join_semester(year: str, term: str, academic: bool = True) -> str | None:
    """From a year column and a term column, either of which may hold it all."""
    joined = f"{year}{'学年' if academic and '年' not in year else ''}-{term}"
    return parse_semester(term) or (parse_semester(joined) if term else parse_semester(year))


def semester_in(title: str, term: str = "") -> str | None:
    """The one semester that a title or file name mentions; `term` completes a bare year."""
    title = fold(title)
    if term:
        years = re.search(r"20\d\d\s*[-~–—至]\s*20\d\d", title)
        return join_semester(years[0], term) if years else None
    named = {parse_semester(mention) for mention in _IN_TEXT.findall(title)}
    return named.pop() if len(named) == 1 else None
