import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from analysis.management.base import EvalsiteCommand
from ml.errors import ModelError


class ModelCommand(EvalsiteCommand):
    """A command on model folders and data files, whose faults become plain messages."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (ModelError, OSError) as fault:
            raise CommandError(str(fault)) from fault

    def add_model_argument(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--model",
            metavar="NAME_OR_FOLDER",
            default=settings.EVALSITE_MODEL,
            help="a bundled model or a model folder (default: the one that `analyze` uses)",
        )

    def print_json(self, value: object) -> None:
        line = json.dumps(value, ensure_ascii=False)
        # Readers that split on every Unicode line break must still find one object a line.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        self.stdout.write(line)
