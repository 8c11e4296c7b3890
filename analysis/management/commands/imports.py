from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.importing.problems import Refused
from analysis.importing.undoing import undo
from analysis.lists import with_commas
from analysis.management.base import EvalsiteCommand
from analysis.models import Import


class Command(EvalsiteCommand):
    help = "List the imports, or undo one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--undo", metavar="NUMBER", type=int, help="remove it, and restore what it replaced"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["undo"] is not None:
            self._undo(options["undo"])
            return
        for batch in Import.objects.order_by("pk"):
            cells = [
                str(batch.pk),
                f"{timezone.localtime(batch.created_at):%Y-%m-%d %H:%M}",
                " ".join(batch.semesters),
                _("%(count)d 份答卷") % {"count": batch.response_count},
                with_commas(batch.files),
                _("已撤销") if batch.undone_at else "",
            ]
            self.stdout.write("\t".join(cells).rstrip())

    def _undo(self, number: int) -> None:
        batch = Import.objects.filter(pk=number).first()
        if batch is None:
            raise CommandError(_("没有第 %(number)d 次导入。") % {"number": number})
        try:
            undo(batch)
        except Refused as error:
            raise CommandError(str(error)) from None
        self.stdout.write(_("已撤销第 %(number)d 次导入。已发布的结果不变。") % {"number": number})
