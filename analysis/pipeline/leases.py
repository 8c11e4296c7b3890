"""Who is doing a chunk or job. A lease ends when its worker dies or stops renewing it."""

import logging
import os
import socket
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TypeVar

import psutil
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import F
from django.utils import timezone

from analysis.models import UNFINISHED, Chunk, Job, State
from ml.errors import ModelError

W = TypeVar("W", Chunk, Job)
LEASE = timedelta(seconds=30)
MOST_ATTEMPTS = 5

log = logging.getLogger(__name__)


def worker_name() -> str:
    return f"{socket.gethostname()} {os.getpid()} {threading.get_native_id()}"


def _has_gone(worker: str) -> bool:
    """On this machine there is no need to wait for the lease to run out."""
    host, pid, _ = worker.rsplit(" ", 2)
    if host != socket.gethostname():
        return False
    try:
        # A thread does one thing at a time, so if it asks about its own work it has dropped it.
        return worker == worker_name() or psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_free(work: W) -> bool:
    if work.state != State.RUNNING:
        return work.state == State.WAITING
    return not work.leased_until or work.leased_until < timezone.now() or _has_gone(work.worker)


def free_work(model: type[W]) -> list[W]:
    unfinished = model.objects.filter(state__in=UNFINISHED).order_by("pk")
    return [work for work in unfinished if is_free(work)]


def claim(model: type[W], pk: int) -> W | None:
    """Of several workers who ask at once, one gets it."""
    row = model.objects.filter(pk=pk)
    work = row.first()
    if work is None or not is_free(work):
        return None
    now = timezone.now()
    won = row.filter(state=work.state, leased_until=work.leased_until).update(
        state=State.RUNNING,
        worker=worker_name(),
        leased_until=now + LEASE,
        started_at=now,
        sent_at=None,
        attempts=F("attempts") + 1,
    )
    return row.first() if won else None


@contextmanager
def renewing(work: W) -> Iterator[None]:
    finished = threading.Event()
    ours = type(work).objects.filter(pk=work.pk, state=State.RUNNING, worker=work.worker)

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 4):
            # If the database is away, the lease may lapse, and the work be harmlessly done twice.
            with suppress(DatabaseError):
                ours.update(leased_until=timezone.now() + LEASE)
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def record(error: Exception) -> str:
    """Log an error and name it. Most messages are left out, since they can quote a comment."""
    name = type(error).__name__
    if isinstance(error, ModelError):
        log.error("%s", error)
        return str(error)
    if isinstance(error, OSError | ImportError):
        name = f"{name}: {error}"
    log.error("%s\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
    return name
