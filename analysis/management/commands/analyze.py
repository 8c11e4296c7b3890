import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.db import InterfaceError, OperationalError, connection
from django.utils.translation import gettext as _

from analysis.management.base import EvalsiteCommand, find_semester
from analysis.models import Run, State
from analysis.pipeline.runs import Progress, progress, start_run
from analysis.pipeline.worker import next_chunk
from analysis.review.alerts import staffing_warnings

WAIT_FOR_DATABASE = 60


class Command(EvalsiteCommand):
    help = "Analyse the comments that are not yet analysed, and return when summaries are ready."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("semester", help="like 2025-2026-1")
        parser.add_argument("--again", action="store_true", help="analyse every comment anew")

    def handle(self, *args: Any, semester: str, again: bool, **options: Any) -> None:
        end = self._work_through(start_run(find_semester(semester), again=again))
        if end.failed:
            message = _("有 %(count)d 条不同的评语未能分析；未经筛查的评语不会向教师和院长显示。")
            self.tell(message % {"count": end.failed})
        for warning in staffing_warnings():
            self.tell(warning)
        if end.state == State.CANCELLED:
            raise CommandError(_("分析已被取消。"))
        if end.state != State.DONE:
            raise CommandError(_("分析未能完成：%(reason)s") % {"reason": "; ".join(end.errors)})
        message = _("学期 %(semester)s 分析完毕，本次分析了 %(count)d 条不同的评语。")
        self.stdout.write(message % {"semester": semester, "count": end.done - end.failed})

    def _work_through(self, run: Run) -> Progress:
        """Work beside any other workers, so that it ends whether or not there are some."""
        told, outage = "", 0
        while True:
            try:
                now = progress(run)
                if now.state != State.RUNNING:
                    return now
                if (line := str(now)) != told:
                    self.tell(told := line)
                if not next_chunk(run):
                    time.sleep(0.3)
                outage = 0
            except (InterfaceError, OperationalError):
                if (outage := outage + 1) > WAIT_FOR_DATABASE:
                    raise
                connection.close()
                time.sleep(1)
