"""A run plans its chunks, analyses them, and then summarises."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.models import UNFINISHED, Chunk, Run, Semester, State, User
from analysis.pipeline.dispatch import announce


@dataclass(frozen=True, slots=True)
class Progress:
    state: str
    stage: str  # blank once the run has ended
    done: int  # distinct texts, as are the next two
    total: int
    failed: int
    errors: list[str]

    def __str__(self) -> str:
        if self.stage == Chunk.Stage.ANALYSE:
            return _("正在分析：%(done)d / %(total)d") % {"done": self.done, "total": self.total}
        return _("正在整理评语…") if self.stage == Chunk.Stage.PLAN else _("正在汇总…")


def add_chunk(run: Run, stage: str, **fields: Any) -> Chunk:
    chunk = Chunk.objects.create(run=run, stage=stage, **fields)
    announce([chunk])
    return chunk


@transaction.atomic
def start_run(semester: Semester, user: User | None = None, *, again: bool = False) -> Run:
    """Queue what is not yet analysed, or with `again` everything. A run under way takes it on."""
    semester.lock()
    run = semester.runs.get_or_create(state=State.RUNNING, defaults={"created_by": user})[0]
    # Being asked again is a fresh start for what was interrupted, and planning takes up the rest.
    run.chunks.filter(state__in=UNFINISHED).update(attempts=0)
    run.chunks.filter(state=State.FAILED).update(state=State.CANCELLED)
    add_chunk(run, Chunk.Stage.PLAN, again=again)
    return run


@transaction.atomic
def cancel_run(run: Run) -> None:
    """Verdicts already made are kept, and reach the draft with the next run."""
    run.semester.lock()
    ended = {"state": State.CANCELLED, "finished_at": timezone.now()}
    run.chunks.filter(state__in=UNFINISHED).update(**ended)
    Run.objects.filter(pk=run.pk, state=State.RUNNING).update(**ended)


def advance(run: Run) -> None:
    """Take the next step if every chunk has ended. Call it with the semester locked."""
    if run.chunks.filter(state__in=UNFINISHED).exists():
        return
    if run.chunks.latest("pk").stage != Chunk.Stage.SUMMARISE:
        add_chunk(run, Chunk.Stage.SUMMARISE)
        return
    state = State.FAILED if run.chunks.filter(state=State.FAILED).exists() else State.DONE
    Run.objects.filter(pk=run.pk).update(state=state, finished_at=timezone.now())


def progress(run: Run) -> Progress:
    run.refresh_from_db(fields=["state", "finished_at"])
    chunks = list(run.chunks.order_by("pk"))
    failed = [chunk for chunk in chunks if chunk.state == State.FAILED]
    return Progress(
        state=run.state,
        stage=next((chunk.stage for chunk in chunks if chunk.state in UNFINISHED), ""),
        done=sum(chunk.size for chunk in chunks if chunk.state == State.DONE),
        total=sum(chunk.size for chunk in chunks if chunk.state != State.CANCELLED),
        failed=sum(chunk.failures for chunk in chunks) + sum(chunk.size for chunk in failed),
        errors=sorted({_(chunk.error) for chunk in failed}),
    )
