import os
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from analysis.models import Job, Run
from analysis.pipeline import jobs
from analysis.pipeline.runs import start_run
from tests import factories as make
from tests.core import seeing
from tests.processes import free_port, running, wait_for

pytestmark = pytest.mark.usefixtures("transactional_db")
TEXTS = ["好一", "好二", "好三", "差一", "差二"]


def sentiments():
    return [share.count for share in seeing.office().total().sentiments.values()]


def test_a_killed_analysis_resumes_and_loses_nothing(settings):
    make.teaching_class(comments=TEXTS)
    stall = settings.EVALSITE_HOME / "stall"
    stall.touch()
    with running("tests.slow_fake", "analyze", "2025-2026-1") as process:
        wait_for((settings.EVALSITE_HOME / "stalled").exists)
        process.kill()
    stall.unlink()
    (settings.EVALSITE_HOME / "stalled").unlink()
    with running("tests.slow_fake", "analyze", "2025-2026-1") as process:
        assert process.wait(60) == 0
    assert (Run.objects.get().state, sentiments()) == ("done", [3, 2, 0, 0])


def test_serve_keeps_workers_in_child_processes_that_end_with_it():
    make.teaching_class()
    start_run(make.semester())
    jobs.enqueue(os.getpid)
    port = free_port()
    with running("evalsite", "serve", "--port", str(port)) as server:
        job = wait_for(Job.objects.filter(state="done").first)
        wait_for(Run.objects.filter(state="done").exists)
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/login/") as page:
            assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        workers = psutil.Process(server.pid).children()
        assert job.result in [worker.pid for worker in workers]
        server.kill()

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(has_ended, workers)))


@pytest.mark.services
def test_celery_does_the_same_chunks_and_jobs(settings):
    settings.REDIS_URL = os.environ["REDIS_URL"]
    make.teaching_class(comments=TEXTS)
    worker = ("-A", "evalsite", "worker", "--concurrency", "2", "--include", "tests.slow_fake")
    with running("celery", *worker, celery=True):
        start_run(make.semester())
        jobs.enqueue(os.getpid)
        wait_for(Run.objects.filter(state="done").exists)
        wait_for(Job.objects.filter(state="done").exists)
    assert sentiments() == [3, 2, 0, 0]
