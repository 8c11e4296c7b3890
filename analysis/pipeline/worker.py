"""The embedded worker: loops that take their work from the database."""

import time
from collections.abc import Callable
from typing import NoReturn

from django.db import connection

from analysis.models import Chunk, Job, Run
from analysis.pipeline.chunks import do_chunk
from analysis.pipeline.jobs import do_job
from analysis.pipeline.leases import free_work, record


def next_chunk(run: Run | None = None) -> bool:
    """Do one chunk, of any run unless one is given. False if none is free."""
    free = free_work(Chunk)
    return any(do_chunk(chunk.pk) for chunk in free if run is None or chunk.run_id == run.pk)


def next_job() -> bool:
    return any(do_job(job.pk) for job in free_work(Job))


def drain() -> None:
    """Do all the waiting work in this thread."""
    while next_job() or next_chunk():
        pass


def repeat(step: Callable[[], object], pause: float) -> NoReturn:
    """Pause whenever the step finds nothing to do, and outlast a restart of the database."""
    while True:
        try:
            if step():
                continue
        except Exception as error:
            record(error)
            connection.close()
            time.sleep(2)
        time.sleep(pause)
