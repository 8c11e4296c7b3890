"""The one way in, for previews and imports alike."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from filelock import FileLock

from analysis.importing import limits
from analysis.importing.choices import Choices
from analysis.importing.classes import find_classes
from analysis.importing.overlap import find_overlaps, match_stored
from analysis.importing.preview import Preview, describe, overlap_of, problems_of
from analysis.importing.problems import NeedsDecision, Progress, Refused, Report
from analysis.importing.reading import read_parts, remember
from analysis.importing.responses import assign_items, check_repeats
from analysis.importing.semesters import parse_semester
from analysis.importing.staff import Roster
from analysis.importing.storing import store
from analysis.models import Import, Semester, User, audit
from analysis.stats.draft import summarise


@dataclass
class Outcome:
    preview: Preview
    batch: Import | None = None  # None after a dry run, or if nothing changed
    semesters: list[Semester] = field(default_factory=list)


def import_lock() -> AbstractContextManager[Any]:
    """Imports, undoing and changes to teachers all happen on the web host, one at a time."""
    return FileLock(settings.EVALSITE_HOME / "import.lock")


def import_files(
    paths: Sequence[Path],
    choices: Choices | None = None,
    *,
    mode: str = "",
    user: User | None = None,
    dry_run: bool = False,
    progress: Progress | None = None,
    names: Sequence[str] = (),
) -> Outcome:
    """Stores all of it or raises Refused. `names` are the files' own, if the paths are copies."""
    choices, report = choices or Choices(), Report()
    progress = progress or (lambda stage, done, total: None)
    semester = stated_semester(choices.semester)
    files, contents = _distinct_files(paths, names, report)
    parts = read_parts(files, choices, report, progress)
    described = [sorted(contents), [part.chosen for part in parts], choices.skip_sheets]
    digest = hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
    with nullcontext() if dry_run else import_lock():
        roster = Roster(choices, report)
        classes = find_classes(parts, semester, roster, report)
        assign_items(classes)
        check_repeats(classes, report)
        matches = match_stored(classes)
        overlaps = find_overlaps(matches, "" if mode == "replace" else digest)
        preview = describe(report, parts, classes, overlaps)
        _check(preview, choices, mode)
        batch = None
        if not (dry_run or preview["unchanged"]):
            with transaction.atomic():
                batch = Import.objects.create(
                    created_by=user,
                    files=list(files.values()),
                    digest=digest,
                    semesters=preview["semesters"],
                    mode=mode if overlaps else "",
                    response_count=preview["responses"],
                    class_count=len(classes),
                )
                store(batch, classes, matches, overlaps, list(roster.changed.values()), progress)
                remember(parts)
                for name in batch.semesters:
                    audit(user, "import", name, batch=batch.pk, files=batch.files, mode=batch.mode)
    del parts, classes, matches, overlaps
    semesters = list(Semester.objects.filter(name__in=preview["semesters"]))
    # Also when nothing changed: an earlier attempt may have been killed before this step.
    for stored in [] if dry_run else semesters:
        progress("summarising", 0, 0)
        summarise(stored)
    return Outcome(preview, batch, semesters)


def stated_semester(text: str) -> str:
    name = parse_semester(text) if text.strip() else ""
    if name is None:
        raise Refused(_("看不懂学期“%(value)s”。请写成 2025-2026-1 这样。") % {"value": text})
    return name


def _distinct_files(
    paths: Sequence[Path], names: Sequence[str], report: Report
) -> tuple[dict[Path, str], list[str]]:
    """Each file's name, and the digests of their contents."""
    files: dict[Path, str] = {}
    digests: list[str] = []
    try:
        limits.check_bytes(sum(path.stat().st_size for path in paths))
        for path, name in zip(paths, names or [path.name for path in paths], strict=True):
            with path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            if digest in digests:
                report.note(_("%(file)s 与另一个文件完全相同，只导入一次。") % {"file": name})
                continue
            digests.append(digest)
            name = name.encode(errors="replace").decode()
            files[path] = f"{len(files) + 1}/{name}" if name in files.values() else name
    except OSError as error:
        message = _("无法读取 %(file)s：%(reason)s")
        raise Refused(message % {"file": error.filename, "reason": error.strerror}) from None
    return files, digests


def _check(preview: Preview, choices: Choices, mode: str) -> None:
    blocking = preview | {"faults": []} if choices.skip_faulty_rows else preview
    if blocking["faults"] or blocking["questions"]:
        error = Refused if blocking["faults"] else NeedsDecision
        raise error("\n".join(problems_of(blocking)), preview)
    if not preview["responses"]:
        raise Refused(_("文件里没有可以导入的答卷。"), preview)
    if mode == "append" and preview["overlap"]["obstacle"]:
        raise Refused(preview["overlap"]["obstacle"], preview)
    if preview["overlap"]["classes"] and not (mode or preview["unchanged"]):
        advice = _("请选择替换这些班的答卷（--replace），或追加（--append）。")
        raise NeedsDecision("\n".join([*overlap_of(preview), advice]), preview)
