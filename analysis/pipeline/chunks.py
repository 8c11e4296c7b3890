"""The one function that does a chunk, for Celery and the embedded worker alike."""

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from analysis.models import UNFINISHED, Chunk, State
from analysis.pipeline.dispatch import announce
from analysis.pipeline.leases import MOST_ATTEMPTS, claim, record, renewing
from analysis.pipeline.runs import advance
from analysis.pipeline.stages import STAGES, Writes
from ml.errors import ModelError


def do_chunk(chunk_id: int) -> bool:
    """False if it is finished already or someone else has it; doing it twice changes nothing."""
    chunk = claim(Chunk, chunk_id)
    if chunk is None:
        return False
    if chunk.attempts > MOST_ATTEMPTS:
        _end(chunk, State.FAILED, error=gettext_noop("处理这一批时，工作进程多次意外退出。"))
        return True
    try:
        with renewing(chunk):
            _end(chunk, State.DONE, STAGES[chunk.stage](chunk))
    except (InterfaceError, OperationalError):
        raise  # The database is away, which is not the chunk's fault; its lease will lapse.
    except Exception as error:
        retry = chunk.attempts < MOST_ATTEMPTS and not isinstance(error, ModelError)
        _end(chunk, State.WAITING if retry else State.FAILED, error=record(error))
    return True


@transaction.atomic
def _end(chunk: Chunk, state: State, write: Writes | None = None, error: str = "") -> None:
    chunk.run.semester.lock()
    finished_at = None if state == State.WAITING else timezone.now()
    # Nothing is written if it was cancelled, or if a second worker finished it first.
    unfinished = Chunk.objects.filter(pk=chunk.pk, state__in=UNFINISHED)
    if unfinished.update(state=state, finished_at=finished_at, error=error):
        if write:
            write()
        if state == State.WAITING:
            announce([chunk])
        advance(chunk.run)
