"""Long work for the web host, such as imports and reports. It never waits behind the models."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from analysis.models import Job, State, User
from analysis.pipeline.dispatch import announce
from analysis.pipeline.leases import MOST_ATTEMPTS, claim, record, renewing

_current: ContextVar[int | None] = ContextVar("job", default=None)


def enqueue(function: Callable[..., Any], user: User | None = None, /, **arguments: Any) -> Job:
    """Have a module's function called soon. Its arguments and result are JSON.

    It is called again if its worker dies, so it must be safe to repeat.
    """
    job = Job.objects.create(
        function=f"{function.__module__}.{function.__name__}",
        arguments=arguments,
        language=translation.get_language() or settings.LANGUAGE_CODE,
        created_by=user,
    )
    announce([job])
    return job


def report(done: int, total: int) -> None:
    """Record the progress of the job that is calling, if it is one."""
    if job_id := _current.get():
        Job.objects.filter(pk=job_id).update(done=done, total=total)


def do_job(job_id: int) -> bool:
    job = claim(Job, job_id)
    if job is None:
        return False
    if job.attempts > MOST_ATTEMPTS:
        with translation.override(job.language):
            _end(job, State.FAILED, error=_("执行这项任务时，工作进程多次意外退出。"))
        return True
    token = _current.set(job.pk)
    try:
        with renewing(job), translation.override(job.language):
            _end(job, State.DONE, result=import_string(job.function)(**job.arguments))
    except (InterfaceError, OperationalError):
        raise
    except Exception as error:
        _end(job, State.FAILED, error=record(error))
    finally:
        _current.reset(token)
    return True


def _end(job: Job, state: State, **fields: Any) -> None:
    running = Job.objects.filter(pk=job.pk, state=State.RUNNING)
    running.update(state=state, finished_at=timezone.now(), **fields)
