"""The worker processes that `serve` keeps beside itself."""

import subprocess
import sys
import threading
import time
from typing import NoReturn

# A process each, so that a long run never delays an upload or a report.
LANES = ("jobs", "models")


def start_workers() -> None:
    for lane in LANES:
        threading.Thread(target=_keep_running, args=[lane], daemon=True).start()


def _keep_running(lane: str) -> NoReturn:
    command = [sys.executable, "-P", "-m", "evalsite", "worker", lane, "--until-input-ends"]
    while True:
        # The pipe closes however this process ends, even if killed, and the worker then exits.
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
            worker.wait()
        time.sleep(2)
