"""What the next release would hold, and how it differs from the last."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from analysis.models import Edition, Placement, Unit
from analysis.stats.differencing import Signature, Version, gives_away
from analysis.stats.pools import shown_units


@dataclass(frozen=True, slots=True)
class Change:
    """A unit that differs. One that is `kept` stays as it was: it would give students away."""

    before: Unit | None
    after: Unit | None
    unit: Unit  # the newer of the two
    kept: bool

    @property
    def kind(self) -> Literal["added", "removed", "changed"]:
        return "changed" if self.before and self.after else "added" if self.after else "removed"


@dataclass(slots=True)
class Plan:
    units: list[tuple[Unit, list[Unit]]] = field(default_factory=list)  # new pools with members
    changes: list[Change] = field(default_factory=list)


def last_release(draft: Edition) -> Edition | None:
    """Withdrawn or not, since its readers remember it."""
    releases = Edition.objects.filter(semester_id=draft.semester_id, number__isnull=False)
    return releases.order_by("-number").first()


def make_plan(draft: Edition, accept: Collection[str] = ()) -> Plan:
    """`accept` has the keys of kept units that the administrator wants published all the same."""
    classes = list(Unit.objects.filter(placements__edition=draft))
    shown = shown_units(classes, draft.min_responses)
    members = {unit.key: pooled for unit, pooled in shown}
    released, latest = _released(draft, {unit.pk: unit for unit in classes})
    proposed = [unit for unit, _ in shown]

    plan = Plan()
    for new, history in _families(proposed, released):
        before = {unit.key: unit for unit in history if unit.pk in latest}
        after = {unit.key: unit for unit in new}
        keys = sorted(before.keys() | after.keys())
        kept = _is_risky(new, history, before.values()) and not any(k in accept for k in keys)
        plan.units += (
            [(unit, []) for unit in before.values()] if kept else [(u, members[u.key]) for u in new]
        )
        for key in keys:
            old, now = before.get(key), after.get(key)
            if not (old and now and old.fingerprint == now.fingerprint):
                plan.changes.append(Change(old, now, now or before[key], kept))
    return plan


def _released(draft: Edition, loaded: dict[int, Unit]) -> tuple[list[Unit], set[int]]:
    """The units of every release, and the ids of those in the last."""
    last = last_release(draft)
    if last is None:
        return [], set()
    placements = Placement.objects.filter(
        edition__semester_id=draft.semester_id, edition__number__isnull=False
    )
    ids = set(placements.values_list("unit_id", flat=True))
    units = loaded | Unit.objects.defer("tally", "outline").in_bulk(ids - loaded.keys())
    return [units[pk] for pk in ids], set(last.placements.values_list("unit_id", flat=True))


def _version(unit: Unit) -> Version:
    return {int(c): Signature(*signature) for c, signature in json.loads(unit.signatures).items()}


def _class_ids(unit: Unit) -> list[int]:
    return [unit.teaching_class_id] if unit.teaching_class_id else list(_version(unit))


def _families(new: list[Unit], released: list[Unit]) -> Iterable[tuple[list[Unit], list[Unit]]]:
    """New and released units, grouped where they share classes. A family moves as one."""
    parent: dict[int | str, int | str] = {}

    def root(node: int | str) -> int | str:
        while parent.setdefault(node, node) != node:
            node = parent[node]
        return node

    for unit in (*new, *released):
        for class_id in _class_ids(unit):
            parent[root(class_id)] = root(unit.key)
    families: dict[int | str, tuple[list[Unit], list[Unit]]] = defaultdict(lambda: ([], []))
    for side, units in enumerate((new, released)):
        for unit in units:
            families[root(unit.key)][side].append(unit)
    return families.values()


def _is_risky(new: list[Unit], history: list[Unit], latest: Iterable[Unit]) -> bool:
    unchanged = {unit.signatures for unit in latest}
    changed = [unit for unit in new if unit.signatures not in unchanged]
    if not changed or not history:
        return False
    distinct = {unit.signatures: unit for unit in history}.values()
    return gives_away([_version(unit) for unit in changed], [_version(unit) for unit in distinct])
