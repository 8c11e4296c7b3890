"""Marks text that was pasted into the classes of many teachers, word for word or nearly."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping

from django.db import transaction

from analysis.bulk import slices
from analysis.models import Item, Response, Semester, digest_of
from analysis.review.near_duplicates import bigrams, similar_pairs
from ml.text.normalise import fold

# Students do write the same short praise unprompted, but not the same twenty characters.
LONG = 20
# The questionnaire's wording is there to be copied, so less of it is enough.
LONG_FOR_AN_ITEM = 8
MANY_TEACHERS = 5

_NOT_WORDS = re.compile(r"[\W_]+")
_LATIN_WORD = re.compile(r"[a-z0-9]+")

# A team, and the class that it taught. Each teacher of one class may be evaluated apart.
Place = tuple[Hashable, Hashable]


def mark_boilerplate(semester: Semester) -> None:
    if not semester.readings.exists():
        return
    classes = semester.classes.values_list("pk", "team", "course_id", "code")
    place_of = {pk: (team, (course, code)) for pk, team, course, code in classes}
    responses = Response.objects.filter(teaching_class__semester=semester).exclude(comment="")
    places: dict[str, list[Place]] = defaultdict(list)
    for class_id, text in responses.values_list("teaching_class_id", "comment").iterator(10_000):
        if class_id in place_of:  # or an import has just added it, and will summarise again
            places[text].append(place_of[class_id])
    items = Item.objects.filter(questionnaire__semester=semester).values_list("text", flat=True)
    found = {digest_of(text) for text in find_boilerplate(places, set(items))}
    with transaction.atomic():
        semester.lock()
        marked = set(semester.readings.filter(boilerplate=True).values_list("digest", flat=True))
        for digests, value in ((found - marked, True), (marked - found, False)):
            for some in slices(sorted(digests), 5000):
                semester.readings.filter(digest__in=some).update(boilerplate=value)


def find_boilerplate(places: Mapping[str, Collection[Place]], items: Collection[str]) -> set[str]:
    """`places` says where each text was written; `items` is the questionnaire's wording."""
    texts: dict[str, list[str]] = defaultdict(list)
    long = set()
    for text in places:
        if len(text) >= LONG_FOR_AN_ITEM:
            folded = fold(text)
            words = _NOT_WORDS.sub("", folded)
            texts[words].append(text)
            if _is_long(folded, words):
                long.add(words)

    def is_widespread(group: Iterable[str]) -> bool:
        where = {place for words in group for text in texts[words] for place in places[text]}
        return len(where) >= MANY_TEACHERS and all(
            len(set(side)) >= MANY_TEACHERS for side in zip(*where, strict=True)
        )

    # The commonest first, since the others are compared with it.
    ranked = sorted(long, key=lambda w: (-sum(len(places[t]) for t in texts[w]), len(w), w))
    alike = defaultdict(list)
    for first, second in similar_pairs(ranked):
        alike[first].append(second)
        alike[second].append(first)
    # A group is a text and those like it, never those like them: chains would join honest praise.
    groups = [[words, *alike.get(words, ())] for words in ranked]
    groups.append(_copies_of(items, texts))
    pasted = {words for group in groups if is_widespread(group) for words in group}
    return {text for words in pasted for text in texts[words]}


def _is_long(folded: str, words: str) -> bool:
    """An English word counts as one character, and repetition (很好很好很好) adds nothing."""
    return (
        len(words) >= LONG
        and len(set(words)) > LONG // 2
        and len(_NOT_WORDS.sub("", _LATIN_WORD.sub("a", folded))) >= LONG
    )


def _copies_of(items: Collection[str], candidates: Iterable[str]) -> list[str]:
    """Those that have most of an item and little besides the questionnaire's words."""
    wordings = [_NOT_WORDS.sub("", fold(item)) for item in items]
    # An item's heading, as in 教学态度：备课充分, may be left out.
    bodies = [_NOT_WORDS.sub("", fold(item).rpartition(":")[2]) for item in items]
    parts = [bigrams(body) for body in set(bodies) if len(body) >= LONG_FOR_AN_ITEM]
    known, characters = set().union(*map(bigrams, wordings)), set("".join(wordings))
    copies = []
    for words in candidates:
        if len(words) >= LONG_FOR_AN_ITEM and not characters.isdisjoint(words[2:5]):
            own = bigrams(words)
            if len(own & known) >= 0.8 * len(own) and any(
                len(own & part) >= 0.9 * len(part) for part in parts
            ):
                copies.append(words)
    return copies
