from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.importing.problems import Refused
from analysis.importing.teachers import find_teacher, merge_teachers, rename_teacher
from analysis.management.base import EvalsiteCommand


class Command(EvalsiteCommand):
    help = "Rename a teacher, or merge one into another."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("teacher", help="a staff number, or the name of one who has none")
        change = parser.add_mutually_exclusive_group(required=True)
        change.add_argument("--rename", metavar="NAME")
        change.add_argument("--merge-into", metavar="TEACHER")

    def handle(self, *args: Any, teacher: str, **options: Any) -> None:
        try:
            if options["merge_into"] is None:
                rename_teacher(find_teacher(teacher), options["rename"])
            else:
                merge_teachers(find_teacher(teacher), find_teacher(options["merge_into"]))
        except Refused as error:
            raise CommandError(str(error)) from None
        self.stdout.write(_("已修改，汇总结果已更新。"))
