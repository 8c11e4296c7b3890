"""Real child processes on the test database. Tests that use them need `transactional_db`."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection


@contextmanager
def running(module, *arguments, celery=False):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "evalsite.settings",
        "EVALSITE_HOME": str(settings.EVALSITE_HOME),
        "PYTHONPATH": str(Path(__file__).parent.parent),
    }
    if not celery:
        environment.pop("REDIS_URL", None)
    if settings.DATABASE_URL:
        server = settings.DATABASE_URL.rpartition("/")[0]
        environment["DATABASE_URL"] = f"{server}/{connection.settings_dict['NAME']}"
    with subprocess.Popen([sys.executable, "-m", module, *arguments], env=environment) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", int(os.environ.get("TEST_WEB_PORT", 0)))) as server:
        return server.getsockname()[1]
