"""No sum or difference of the figures that one user ever sees comes down to a few responses.

Every response gives a rating that no other does, so a figure's distribution says exactly which
responses it is made of, and the question becomes one of linear algebra.
"""

from itertools import combinations, count

import numpy as np
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import access
from analysis.access import Scope
from analysis.publication.releases import PublicationError, publish
from analysis.stats.draft import summarise
from analysis.stats.sums import LEVELS
from tests import factories as make

CLASSES = st.fixed_dictionaries(
    {
        "teachers": st.sampled_from([["001"], ["001"], ["001"], ["002"], ["001", "002"]]),
        "course": st.sampled_from(["甲", "乙"]),
        "course_type": st.sampled_from(["必修", "选修"]),
        "offered_by": st.sampled_from(["数学学院", "数学学院", "数学学院", "物理学院"]),
    }
)
# For each class, how many responses it loses and gains before a release.
ROUND = st.lists(
    st.tuples(st.sampled_from([0, 0, 0, 1, 5, 99]), st.sampled_from([0, 0, 1, 2, 3, 3, 4, 5, 6])),
    min_size=5,
    max_size=5,
)


def visible_figures(results, classes):
    scopes = {Scope(), *(Scope(department=c.department_id) for c in classes)}
    scopes |= {Scope(course=c.course_id) for c in classes} | {Scope(teacher=make.teacher().pk)}
    figures = [read(scope) for scope in scopes for read in (results.total, results.benchmark)]
    figures += [row.figures for level in LEVELS for row in results.groups(level)]
    figures += [row.figures for row in results.classes()]
    return {frozenset(f.items[0].distribution) for f in figures if f}


def can_isolate_few(seen, among):
    """Whether some combination of the sets is not zero, yet is zero outside under 5 responses."""
    seen = list(seen)
    cells = {}
    for response in set().union(*seen):
        cells.setdefault(tuple(response in figure for figure in seen), []).append(response)
    small = [cell for cell, responses in cells.items() if len(responses) < 5]
    rank = np.linalg.matrix_rank(np.array(list(cells), dtype=float)) if cells else 0
    for size in range(1, 5):
        for chosen in combinations(small, size):
            responses = {response for cell in chosen for response in cells[cell]}
            rest = [cell for cell in cells if cell not in chosen] or [(False,) * len(seen)]
            is_few = len(responses) < 5 and responses & among
            if is_few and np.linalg.matrix_rank(np.array(rest, dtype=float)) < rank:
                return True
    return False


def test_the_check_itself_finds_a_leak():
    pool, rest = frozenset(range(9)), frozenset(range(6))
    assert can_isolate_few({pool, rest}, pool)
    assert not can_isolate_few({pool, frozenset(range(14))}, pool)


@settings(max_examples=25)
@given(st.lists(CLASSES, min_size=3, max_size=5), st.lists(ROUND, min_size=2, max_size=4))
def test_no_difference_of_visible_figures_yields_a_small_class(db, specs, rounds):
    with transaction.atomic():
        classes = [make.teaching_class(f"C{n}", 0, **spec) for n, spec in enumerate(specs)]
        # Between them these two hold every right: one sees all of every release, one the draft too.
        dean = make.user(teaches="001", dean_of=["数学学院", "物理学院"])
        officer = make.administrator(teaches="001")
        views = [(dean, False), (officer, False), (officer, True)]
        seen = {dean: set(), officer: set()}
        values, everyone, own = count(1), set(), set()
        for changes in rounds:
            for taught, spec, (lost, gained) in zip(classes, specs, changes, strict=False):
                taught.responses.filter(
                    pk__in=list(taught.responses.values_list("pk", flat=True)[:lost])
                ).delete()
                new = [next(values) for _ in range(gained)]
                make.respond(taught, [[value] for value in new])
                everyone.update(new)
                own.update(new if "001" in spec["teachers"] else ())
            summarise(make.semester())
            try:
                publish(make.semester())
            except PublicationError:
                continue
            for person, office in views:
                results = access.results(access.viewer_for(person, office=office), make.semester())
                seen[person] |= visible_figures(results, classes)
        transaction.set_rollback(True)
    assert not can_isolate_few(seen[dean], everyone)
    # The office knows everyone else's responses already, so only its own are left in each figure.
    assert not can_isolate_few({figure & own for figure in seen[officer]}, own)
