import subprocess
import sys
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from analysis.models import Chunk, Reading, Run
from analysis.pipeline import jobs, leases, stages
from analysis.pipeline.chunks import do_chunk
from analysis.pipeline.runs import cancel_run, progress, start_run
from analysis.pipeline.worker import drain, next_chunk, next_job
from ml.errors import ModelError
from tests import factories as make
from tests.core import seeing

TEXTS = ["好一", "好二", "好三", "差一", "差二"]


@pytest.fixture(autouse=True)
def taught(analyzer, monkeypatch):
    monkeypatch.setattr(stages, "CHUNK_SIZE", 3)
    make.teaching_class("B", comments=TEXTS)
    return make.teaching_class("A", comments=TEXTS)


def planned():
    run = start_run(make.semester())
    next_chunk()
    return run, run.chunks.filter(stage="analyse").first()


def test_each_distinct_text_is_analysed_once_and_records_its_model(analyzer, taught):
    assert make.analyse().state == "done"
    make.respond(taught, 2, ["好一", "新的"])
    analyzer.name = "newer"
    make.analyse()
    assert sorted(analyzer.read) == sorted([*TEXTS, "新的"])
    models = {comment.text: comment.model for comment in seeing.office().comments()}
    assert (models["好一"], models["新的"]) == ("fake", "newer")


def test_a_chunk_delivered_twice_is_done_once(analyzer):
    _, chunk = planned()
    assert (do_chunk(chunk.pk), do_chunk(chunk.pk)) == (True, False)
    assert len(analyzer.read) == chunk.size


def test_two_runs_started_together_are_one(analyzer):
    first, second = planned()[0], start_run(make.semester())
    drain()
    assert first == second
    assert len(analyzer.read) == progress(first).done == progress(first).total == 5


def test_one_failing_comment_is_held_unlogged_and_fails_nothing_else(taught, caplog):
    make.respond(taught, 1, ["秘密[crash]"])
    run = make.analyse()
    assert (run.state, progress(run).failed) == ("done", 1)
    assert [c.hold for c in seeing.office().comments(status="held")] == ["unscreened"]
    assert seeing.office().total().counted == 10
    assert "ValueError" in caplog.text
    assert "秘密" not in caplog.text


@pytest.mark.parametrize("error", [RuntimeError("secret"), ModelError("no weights")])
def test_a_chunk_that_always_fails_is_reported_and_a_later_run_mends_it(monkeypatch, error):
    def broken():
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(stages, "current_analyzer", broken)
        with pytest.raises(CommandError, match=r"RuntimeError$|no weights"):
            call_command("analyze", "2025-2026-1")
    assert Run.objects.get().state == "failed"
    assert seeing.office().total().left_out["held"] == 10
    call_command("analyze", "2025-2026-1")
    assert seeing.office().total().counted == 10


def test_a_live_lease_is_respected_and_a_lapsed_one_taken_over():
    run, chunk = planned()
    row, later = Chunk.objects.filter(pk=chunk.pk), timezone.now() + timedelta(minutes=1)
    row.update(state="running", worker="elsewhere 1 1", leased_until=later)
    drain()
    assert progress(run).state == "running"
    row.update(leased_until=timezone.now())
    drain()
    assert progress(run).state == "done"


def test_a_dead_workers_chunk_is_resumed_without_waiting_for_its_lease():
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as dead:
        pass
    run, chunk = planned()
    leases.claim(Chunk, chunk.pk)
    host = leases.worker_name().split()[0]
    Chunk.objects.filter(pk=chunk.pk).update(worker=f"{host} {dead.pid} 1")
    drain()
    assert progress(run).state == "done"


def test_a_chunk_that_keeps_killing_its_worker_is_given_up():
    run, chunk = planned()
    for _ in range(leases.MOST_ATTEMPTS):
        leases.claim(Chunk, chunk.pk)
    drain()
    assert (progress(run).state, progress(run).failed) == ("failed", chunk.size)


def test_a_chunk_cancelled_midway_writes_nothing(analyzer, monkeypatch):
    run, _ = planned()
    analyze = analyzer.analyze
    monkeypatch.setattr(analyzer, "analyze", lambda texts: cancel_run(run) or analyze(texts))
    drain()
    assert progress(run).state == "cancelled"
    assert not Reading.objects.exclude(model="").exists()


def divide(number, by):
    jobs.report(1, 2)
    return number / by


def test_a_job_does_not_wait_for_the_models_and_reports_how_it_went():
    run, _ = planned()
    good, bad = jobs.enqueue(divide, number=6, by=3), jobs.enqueue(divide, number=6, by=0)
    assert [next_job() for _ in range(3)] == [True, True, False]
    good.refresh_from_db(), bad.refresh_from_db()
    assert (good.state, good.result, good.done, good.total) == ("done", 2, 1, 2)
    assert (bad.state, bad.error) == ("failed", "ZeroDivisionError")
    assert progress(run).done == 0
