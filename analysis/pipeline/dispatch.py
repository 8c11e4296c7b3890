"""Telling Celery of work. A message is only a nudge: if it is lost, upkeep sends another."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from analysis.models import Chunk, Job
from analysis.pipeline.leases import free_work

RESEND_AFTER = timedelta(seconds=30)

log = logging.getLogger(__name__)


def announce(work: Sequence[Chunk | Job]) -> None:
    if settings.REDIS_URL and work:
        transaction.on_commit(lambda: _send(work))


def announce_forgotten() -> None:
    if settings.REDIS_URL:
        long_ago = timezone.now() - RESEND_AFTER
        free: list[Chunk | Job] = [*free_work(Job), *free_work(Chunk)]
        announce([work for work in free if not work.sent_at or work.sent_at < long_ago])


def _send(work: Sequence[Chunk | Job]) -> None:
    from celery import current_app
    from kombu.exceptions import OperationalError

    for one in work:
        task, queue = ("job", "web") if isinstance(one, Job) else ("chunk", "models")
        type(one).objects.filter(pk=one.pk).update(sent_at=timezone.now())
        try:
            name = f"analysis.pipeline.tasks.{task}"
            current_app.send_task(name, [one.pk], queue=queue, retry=False, ignore_result=True)
        except OperationalError:
            log.warning("Redis cannot be reached; the work will be sent when it is back.")
            return
