from celery import shared_task

from analysis.pipeline import upkeep as duties
from analysis.pipeline.chunks import do_chunk
from analysis.pipeline.jobs import do_job


@shared_task
def chunk(chunk_id: int) -> None:
    do_chunk(chunk_id)


@shared_task
def job(job_id: int) -> None:
    do_job(job_id)


@shared_task
def upkeep() -> None:
    duties.upkeep()
