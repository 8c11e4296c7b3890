import io
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.bulk import slices
from analysis.management.model_command import ModelCommand
from analysis.pipeline.analyzer import load_analyzer

LINES_AT_ONCE = 2000


class Command(ModelCommand):
    help = "Reads one comment a line, and writes one JSON object a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="default: standard input")
        self.add_model_argument(parser)

    def handle(self, *args: Any, file: str, model: str | None, **options: Any) -> None:
        analyzer = load_analyzer(model)
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        text = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1.0).best()
        if text is None:
            raise CommandError(_("输入不是文本。请使用 UTF-8 编码，每行一条评语。"))
        lines = io.StringIO(str(text).removeprefix("\ufeff"), newline=None)
        for some in slices([line.removesuffix("\n") for line in lines], LINES_AT_ONCE):
            for verdict in analyzer.analyze(some):
                self.print_json(asdict(verdict))
