"""Uploads wait in the data folder while a worker previews and imports them."""

import json
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.files import File
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.importing import limits
from analysis.importing.choices import Choices
from analysis.importing.problems import NeedsDecision, Progress, Refused
from analysis.importing.service import import_files, stated_semester
from analysis.importing.sources import uploads_folder
from analysis.models import UNFINISHED, Job, Upload, User
from analysis.pipeline.jobs import enqueue
from analysis.pipeline.runs import start_run

State = Upload.State
BUSY = (State.READING, State.STORING)
KEPT_FOR = timedelta(hours=4)


def receive(
    files: Sequence["File[Any]"],
    user: User | None,
    semester: str = "",
    mode: str = "",
    unattended: bool = True,
) -> Upload:
    """Unattended, the files are imported unless something must be asked; otherwise previewed."""
    limits.check_bytes(sum(file.size for file in files))
    upload = Upload.objects.create(
        created_by=user,
        files=[Path(file.name or "?").name for file in files],
        choices=asdict(Choices(semester=stated_semester(semester))),
        mode=mode,
    )
    _folder(upload).mkdir(mode=0o700, exist_ok=True)
    for file, path in zip(files, _paths(upload), strict=True):
        path.touch(mode=0o600)
        with path.open("wb") as copy:
            copy.writelines(file.chunks())
    enqueue(work, user, upload_id=upload.pk, store=unattended, unattended=unattended)
    return upload


@transaction.atomic
def resume(upload: Upload, user: User, choices: Choices, mode: str, store: bool) -> None:
    """Previews a waiting upload again, or imports it. A second click does nothing."""
    if Upload.objects.filter(pk=upload.pk, state=State.WAITING).update(
        state=State.STORING if store else State.READING,
        choices=asdict(choices),
        mode=mode,
        created_by=user,
        updated_at=timezone.now(),
    ):
        _progress_file(upload).unlink(missing_ok=True)
        enqueue(work, user, upload_id=upload.pk, store=store, unattended=False)


def work(upload_id: int, store: bool, unattended: bool) -> None:
    upload = Upload.objects.filter(pk=upload_id, state__in=BUSY).first()
    if upload is None:
        return
    try:
        outcome = import_files(
            _paths(upload),
            Choices(**upload.choices),
            mode=upload.mode,
            user=upload.created_by,
            dry_run=not store,
            progress=_reporter(upload),
            names=upload.files,
        )
    except Refused as error:
        can_wait = isinstance(error, NeedsDecision) or (error.preview and not unattended)
        upload.preview = error.preview | {"message": str(error)}
        _end(upload, State.WAITING if can_wait else State.REFUSED)
    except (InterfaceError, OperationalError):
        raise  # the job is tried again when the database is back
    except Exception:
        _fail(upload)
        raise
    else:
        upload.preview, upload.batch = outcome.preview, outcome.batch
        if store:
            upload.runs = [start_run(term, upload.created_by).pk for term in outcome.semesters]
        _end(upload, State.DONE if store else State.WAITING)


def abandon(upload: Upload) -> None:
    waiting = Upload.objects.filter(pk=upload.pk, state=State.WAITING)
    if waiting.update(state=State.ABANDONED, preview={}, choices={}):
        shutil.rmtree(_folder(upload), ignore_errors=True)


def sweep() -> None:
    """Deletes the files that nobody came back to, and those that a killed process left."""
    now = timezone.now()
    active = set()
    for upload in Upload.objects.filter(state__in=[State.WAITING, *BUSY]).defer("preview"):
        active.add(_folder(upload))
        if upload.state == State.WAITING and upload.updated_at < now - KEPT_FOR:
            abandon(upload)
        elif upload.state in BUSY and upload.updated_at < now - timedelta(minutes=10):
            jobs = Job.objects.filter(state__in=UNFINISHED, arguments__upload_id=upload.pk)
            if not jobs.exists() and Upload.objects.filter(pk=upload.pk, state__in=BUSY).exists():
                _fail(upload)
    for folder in set(uploads_folder().iterdir()) - active:
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < (now - KEPT_FOR).timestamp():
                shutil.rmtree(folder, ignore_errors=True)


def progress_of(upload: Upload) -> tuple[str, int, int]:
    try:
        stage, done, total = json.loads(_progress_file(upload).read_text())
    except (OSError, ValueError):
        return "queued", 0, 0
    return stage, done, total


def _reporter(upload: Upload) -> Progress:
    """Into a file: a row written in the import's transaction would not be seen until it ends."""
    last = ("", 0.0)

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last
        if stage != last[0] or time.monotonic() > last[1] + 0.3:
            last = stage, time.monotonic()
            unfinished = _progress_file(upload).with_suffix(".new")
            with suppress(OSError):
                unfinished.write_text(json.dumps([stage, done, total]))
                unfinished.replace(_progress_file(upload))

    report("reading", 0, 0)
    return report


def _fail(upload: Upload) -> None:
    upload.preview = {"message": _("导入意外中断。请查看导入记录，必要时重新上传。")}
    _end(upload, State.REFUSED)


def _end(upload: Upload, state: str) -> None:
    if state != State.WAITING:
        shutil.rmtree(_folder(upload), ignore_errors=True)
    upload.state = state
    upload.save()


def _folder(upload: Upload) -> Path:
    return uploads_folder() / str(upload.pk)


def _paths(upload: Upload) -> list[Path]:
    return [_folder(upload) / str(number) for number in range(len(upload.files))]


def _progress_file(upload: Upload) -> Path:
    return _folder(upload) / "progress.json"
