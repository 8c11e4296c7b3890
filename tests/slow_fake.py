"""For child processes: importing this swaps in the fake analyzer, with chunks of two texts.

While a file named `stall` is in the data folder, a chunk makes a file named `stalled` and waits.
Run as a module, it is the `evalsite` command.
"""

import time

import django
from django.conf import settings

from tests.fake_analyzer import FakeAnalyzer


class Stalling(FakeAnalyzer):
    def analyze(self, texts):
        while (settings.EVALSITE_HOME / "stall").exists():
            (settings.EVALSITE_HOME / "stalled").touch()
            time.sleep(0.05)
        return super().analyze(texts)


django.setup()

from analysis.pipeline import stages  # noqa: E402
from evalsite.cli import main  # noqa: E402

stages.current_analyzer = Stalling
stages.CHUNK_SIZE = 2

if __name__ == "__main__":
    main()
