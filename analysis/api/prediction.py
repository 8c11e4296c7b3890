"""Ad-hoc prediction. The web process loads no model, so it hands the texts to a worker and waits.

They travel in a file that is deleted at once, and so never reach the database or its backups.
"""

import json
import secrets
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from time import monotonic, sleep, time
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from analysis.api.errors import Unavailable
from analysis.models import UNFINISHED, Job, State
from analysis.pipeline.analyzer import current_analyzer
from analysis.pipeline.jobs import enqueue

# Seconds. The second allows for loading the models.
PATIENCE = {State.WAITING: 15.0, State.RUNNING: 60.0}
# Each waits in one of the server's threads, and pages need the rest.
_places = threading.BoundedSemaphore(4)


def _folder() -> Path:
    return settings.EVALSITE_HOME / "predictions"


def predict(texts: list[str]) -> dict[str, Any]:
    if not _places.acquire(blocking=False):
        raise Unavailable(_("同时进行的预测太多，请稍后再试。"))
    path = _folder() / f"{secrets.token_hex(16)}.json"
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.write_text(json.dumps(texts))
        answer = _result_of(enqueue(read_texts, name=path.name))
    finally:
        _places.release()
        path.unlink(missing_ok=True)
    verdicts = zip(texts, answer["results"], strict=True)
    return answer | {"results": [verdict | {"text": text} for text, verdict in verdicts]}


def _result_of(job: Job) -> dict[str, Any]:
    start = monotonic()
    try:
        while job.state in UNFINISHED:
            if monotonic() - start > PATIENCE[State(job.state)]:
                raise Unavailable(_("工作进程正忙或没有运行，请稍后再试。"))
            sleep(0.02)
            job.refresh_from_db(fields=["state", "result", "error"])
    finally:
        job.delete()
    if job.state != State.DONE or job.result is None:
        raise Unavailable(_("模型未能完成预测：%(error)s") % {"error": job.error})
    return job.result


def read_texts(name: str) -> dict[str, Any]:
    """The worker's part."""
    texts = json.loads((_folder() / name).read_text())
    analyzer = current_analyzer()
    verdicts = [asdict(verdict) | {"text": ""} for verdict in analyzer.analyze(texts)]
    return {"model": analyzer.name, "results": verdicts}


def sweep() -> None:
    """Delete the texts of a web process that was killed as it waited."""
    for path in _folder().glob("*.json"):
        with suppress(FileNotFoundError):
            if time() - path.stat().st_mtime > 2 * PATIENCE[State.RUNNING]:
                path.unlink()
