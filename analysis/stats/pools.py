"""Small classes are shown only together: by teacher or team, department and questionnaire."""

import json
from collections import defaultdict
from collections.abc import Iterable

from analysis.models import Comment, Unit
from analysis.stats.outlines import outline_of
from analysis.stats.tally import compact_json, dump, load, score_of, summed
from analysis.stats.units import COMMENT_COLUMNS, NewUnit, fingerprint

POOL_SEPARATOR = "、"


def shown_units(classes: Iterable[Unit], min_responses: int) -> list[tuple[Unit, list[Unit]]]:
    """What teachers and deans may see of these classes: each unit, and if a pool, its members."""
    shown: list[tuple[Unit, list[Unit]]] = []
    small = defaultdict(list)
    for unit in classes:
        if unit.responses >= min_responses:
            shown.append((unit, []))
        else:
            small[unit.team, unit.department_id, unit.questionnaire_id].append(unit)
    for pooled_by, members in small.items():
        if sum(unit.responses for unit in members) >= min_responses:
            members.sort(key=lambda unit: (unit.title, unit.code, unit.key))
            shown.append((_pool(f"pool-{fingerprint(pooled_by)[:16]}", members), members))
    return shown


def _pool(key: str, members: list[Unit]) -> Unit:
    first = members[0]
    tally = summed(load(unit.tally) for unit in members)
    signatures = {c: s for unit in members for c, s in json.loads(unit.signatures).items()}
    # A pool counts towards a course or a type only whole, or subtraction would take it apart.
    one_course = len({unit.course_id for unit in members}) == 1
    one_type = len({unit.course_type for unit in members}) == 1
    return Unit(
        semester_id=first.semester_id,
        key=key,
        fingerprint=fingerprint([unit.fingerprint for unit in members]),
        course_id=first.course_id if one_course else None,
        course_type=first.course_type if one_type else "",
        department_id=first.department_id,
        questionnaire_id=first.questionnaire_id,
        team=first.team,
        code=POOL_SEPARATOR.join(dict.fromkeys(unit.code for unit in members)),
        title=POOL_SEPARATOR.join(dict.fromkeys(unit.title for unit in members)),
        responses=tally["responses"],
        score=score_of(tally),
        outline=outline_of(tally),
        # Sorted, because the order of the keys would tell which member had what.
        tally=dump(dict(sorted(tally.items()))),
        signatures=compact_json(signatures),
    )


def with_comments(pool: Unit, members: list[Unit]) -> NewUnit:
    """The pool with copies of its members' comments, mixed so that ids do not tell them apart."""
    comments = Comment.objects.filter(unit__in=members).order_by("position")
    rows = [
        tuple(compact_json(value) if isinstance(value, list) else value for value in row)
        for row in comments.values_list(*COMMENT_COLUMNS)
    ]
    return NewUnit(pool, rows)
