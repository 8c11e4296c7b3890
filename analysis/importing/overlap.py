"""Compares the classes in the files with those already stored."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from analysis.bulk import slices
from analysis.importing.classes import ClassDraft
from analysis.importing.parts import item_key
from analysis.importing.responses import class_rows, fingerprint
from analysis.importing.staff import name_key
from analysis.models import Import, Item, Response, TeachingClass

Content = tuple[tuple[float | None, ...], str]


@dataclass
class Overlap:
    draft: ClassDraft
    stored: TeachingClass
    stored_count: int
    shared_count: int
    unchanged: bool
    repeats: bool  # some of the file's responses are surely the stored ones
    fits: bool  # the stored questionnaire has the file's items


def match_stored(classes: list[ClassDraft]) -> dict[ClassDraft, TeachingClass]:
    by_code = defaultdict(list)
    semesters = {draft.semester for draft in classes}
    for stored in TeachingClass.objects.filter(semester__name__in=semesters).select_related(
        "semester", "course", "department", "questionnaire"
    ):
        by_code[stored.semester.name, stored.code].append(stored)
    matches = {}
    for draft in classes:
        candidates = by_code[draft.semester, draft.code]
        # A class that was stored from a file without staff numbers is still the same class.
        bare = "|".join(sorted(f"name:{name_key(teacher.name)}" for teacher in draft.teachers))
        for team in (draft.team, bare):
            fitting = (c for c in candidates if c.team == team and _same_course(c, draft))
            if match := next(fitting, None):
                matches[draft] = match
                candidates.remove(match)
                break
    return matches


def _same_course(stored: TeachingClass, draft: ClassDraft) -> bool:
    codes = {stored.course.code.lstrip("0"), draft.course_code.lstrip("0")} - {""}
    return len(codes) < 2


def stored_items(questionnaires: set[int]) -> dict[int, dict[str, Item]]:
    items: dict[int, dict[str, Item]] = {pk: {} for pk in questionnaires}
    for item in Item.objects.filter(questionnaire__in=questionnaires):
        items[item.questionnaire_id][item_key(item.text)] = item
    return items


def find_overlaps(matches: dict[ClassDraft, TeachingClass], digest: str) -> list[Overlap]:
    """`digest` is this import's, or blank if having stored the same files is not to count."""
    items = stored_items({stored.questionnaire_id for stored in matches.values()})
    same_files = set(Import.objects.filter(digest=digest).values_list("pk", flat=True))
    overlaps = []
    for pairs in slices(list(matches.items()), 200):
        contents: defaultdict[int, Counter[Content]] = defaultdict(Counter)
        from_same_files = set()
        responses = Response.objects.filter(teaching_class__in=[stored for _d, stored in pairs])
        for pk, batch, ratings, comment in responses.values_list(
            "teaching_class", "batch", "ratings", "comment"
        ):
            contents[pk][tuple(ratings), comment] += 1
            if digest and batch in same_files:
                from_same_files.add(pk)
        for draft, stored in pairs:
            if stored.pk in contents:
                overlap = _compare(
                    draft, stored, contents[stored.pk], items[stored.questionnaire_id]
                )
                overlap.unchanged |= stored.pk in from_same_files
                overlaps.append(overlap)
    return overlaps


@lru_cache(maxsize=50_000)
def _ratings(text: str) -> tuple[float | None, ...]:
    return tuple(json.loads(text))


def _compare(
    draft: ClassDraft, stored: TeachingClass, old: Counter[Content], items: dict[str, Item]
) -> Overlap:
    new = Counter((_ratings(row.ratings), row.comment) for row in class_rows(draft, list(items)))
    same_details = stored.team == draft.team and all(
        not given or given == kept
        for given, kept in (
            (draft.department, stored.department.name),
            (draft.course, stored.course.name),
            (draft.course_code, stored.course.code),
            (draft.course_type, stored.course_type),
            (draft.enrolled, stored.enrolled),
        )
    )
    same_items = stored.questionnaire.fingerprint == fingerprint(draft.items)
    fits = all(
        (kept := items.get(item_key(item.text))) and kept.maximum == item.maximum
        for item in draft.items
    )
    unchanged = old == new and same_details and same_items
    return Overlap(
        draft, stored, old.total(), (old & new).total(), unchanged, _repeats(old, new), fits
    )


def _repeats(old: Counter[Content], new: Counter[Content]) -> bool:
    """Nothing identifies a stored student, and two can answer alike, so it takes a pattern."""

    def telling(contents: Counter[Content]) -> set[Content]:
        return {c for c in contents if len(c[1]) >= 6 or len(set(c[0]) - {None}) > 1}

    shared = telling(old & new)
    is_written = any(len(comment) >= 6 for _ratings, comment in shared)
    if old == new and (shared or old.total() > 2):
        return True
    if (new <= old or old <= new) and (is_written or len(shared) > 2):
        return True
    written = Counter(comment for _ratings, comment in (old + new).elements())
    if any(len(comment) >= 25 and written[comment] == 2 for _ratings, comment in shared):
        return True
    return len(shared) > 2 and len(shared) * 2 >= min(len(telling(old)), len(telling(new)))


def obstacle_to_appending(overlaps: list[Overlap]) -> str:
    for overlap in overlaps:
        about = {"code": overlap.draft.title, "count": overlap.shared_count}
        if overlap.repeats or overlap.unchanged:
            message = _(
                "教学班 %(code)s 有 %(count)d 份答卷已经导入过，追加会重复计数。"
                "如果文件里是这个班的全部答卷，请改用替换。"
            )
            return message % about
        if not overlap.fits:
            message = _("教学班 %(code)s 已导入的问卷题目或分制与文件不同，不能追加。请改用替换。")
            return message % about
    return ""
