import os
import sys
import threading
from argparse import ArgumentParser
from typing import Any

from analysis.management.base import EvalsiteCommand
from analysis.pipeline.embedded import LANES
from analysis.pipeline.upkeep import upkeep
from analysis.pipeline.worker import next_chunk, next_job, repeat


class Command(EvalsiteCommand):
    help = "Do queued work without Celery. `serve` starts one worker of each kind itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("lane", choices=LANES, help="jobs: imports, reports and the schedule")
        parser.add_argument(
            "--until-input-ends", action="store_true", help="exit when standard input closes"
        )

    def handle(self, *args: Any, lane: str, until_input_ends: bool, **options: Any) -> None:
        if lane == "models" and hasattr(os, "nice"):
            os.nice(5)  # pages come first
        # Two loops for jobs, so that a batch of reports does not hold up an upload's preview.
        jobs = [(next_job, 0.1), (next_job, 0.3), (upkeep, 10.0)]
        for loop in [(next_chunk, 0.5)] if lane == "models" else jobs:
            threading.Thread(target=repeat, args=loop, daemon=True).start()
        try:
            if until_input_ends:
                os.read(sys.stdin.fileno(), 1)
            else:
                threading.Event().wait()
        finally:
            # Work in hand is on lease and will be resumed; a normal exit can hang in a model.
            os._exit(0)
