import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis import access
from analysis.management.base import EvalsiteCommand, find_semester
from analysis.models import audit
from analysis.reports.exports import TABLES, export_table
from analysis.reports.tables import WRITERS


class Command(EvalsiteCommand):
    help = "Write the office's full view of a semester's draft, held comments included."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("semester", help="like 2025-2026-1")
        parser.add_argument("--by", choices=TABLES, default="class")
        parser.add_argument(
            "--format", choices=WRITERS, help="default: the output file's ending, or else json"
        )
        parser.add_argument("--output", "-o", type=Path, help="default: standard output")

    def handle(self, *args: Any, by: str, output: Path | None, **options: Any) -> None:
        semester = find_semester(options["semester"])
        results = access.results(access.COMMAND_LINE, semester)
        if results is None:
            message = _("学期 %(semester)s 还没有汇总结果。请先运行 evalsite analyze。")
            raise CommandError(message % {"semester": semester})
        ending = output.suffix.lower()[1:] if output else ""
        kind = options["format"] or (ending if ending in WRITERS else "json")
        if kind == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError(_("xlsx 不能显示在终端里。请用 --output 指定文件。"))
        table = export_table(results, by)
        audit(None, "export", semester, by=by, format=kind)
        if output is None:
            WRITERS[kind](table, sys.stdout.buffer)
            return
        try:
            with output.open("wb") as file:
                WRITERS[kind](table, file)
        except OSError as error:
            message = _("无法写入 %(path)s：%(reason)s")
            raise CommandError(message % {"path": output, "reason": error.strerror}) from error
