import time
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.importing.choices import (
    EVERY_ITEM,
    Choices,
    parse_points,
    parse_scale,
    parse_weight,
)
from analysis.importing.labels import ROLE_NAMES, describe_item
from analysis.importing.preview import Preview, overlap_of
from analysis.importing.problems import Refused
from analysis.importing.roles import CHOOSABLE_ROLES
from analysis.importing.service import Outcome, import_files
from analysis.lists import with_commas
from analysis.management.base import EvalsiteCommand
from ml.labels import INDICATORS

ANSWERS = {
    "--column": ("HEADER=ROLE", f"what a column holds: {', '.join(CHOOSABLE_ROLES)}"),
    "--scale": ("[HEADER=]MIN-MAX", "the range of one numeric item, or of all"),
    "--points": ("[HEADER:]A=5,B=4,…", 'the points of options; "N=" means not answered'),
    "--weight": ("HEADER=WEIGHT", "an item's weight"),
    "--reverse": ("HEADER", "an item on which a low answer is good"),
    "--no-reverse": ("HEADER", "an item that only looks reversed"),
    "--indicator": ("HEADER=INDICATOR", f"an item's indicator: {', '.join(INDICATORS)}"),
    "--teacher": ("NAME[@CLASS]=NUMBER", "whom a name means, in a file without staff numbers"),
    "--name": ("NUMBER=NAME", "the right name for a staff number that has two"),
    "--skip-sheet": ("SHEET", "a sheet, or a file in a zip, to leave out"),
}


class Command(EvalsiteCommand):
    help = "Import evaluation exports. The files form one import: all of it is stored, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
        parser.add_argument("--semester", default="", help="for files that do not name theirs")
        parser.add_argument("--dry-run", action="store_true", help="show how the files are read")
        modes = parser.add_mutually_exclusive_group()
        for mode, meaning in (
            ("replace", "replace the stored responses of the classes in the files"),
            ("append", "add to them; responses that are already stored are refused"),
        ):
            modes.add_argument(
                f"--{mode}", dest="mode", action="store_const", const=mode, help=meaning
            )
        answers = parser.add_argument_group("answers to questions (each can be repeated)")
        for option, (form, meaning) in ANSWERS.items():
            answers.add_argument(option, metavar=form, help=meaning, action="append", default=[])
        parser.add_argument("--skip-faulty-rows", action="store_true", help="import the other rows")
        parser.add_argument(
            "--forget", action="store_true", help="drop the mapping remembered for these headers"
        )

    def handle(self, *args: Any, files: list[Path], dry_run: bool, **options: Any) -> None:
        self.told_at = time.monotonic()
        try:
            outcome = import_files(
                files,
                _choices(options),
                mode=options["mode"] or "",
                dry_run=dry_run,
                progress=self._progress,
            )
        except Refused as error:
            if dry_run and error.preview:
                self.stdout.write("\n".join(_mapping(error.preview)))
            raise CommandError(f"{error}\n" + _("没有导入任何数据。")) from None
        preview = outcome.preview
        if dry_run:
            self.stdout.write("\n".join(_mapping(preview)))
        else:
            for table in preview["tables"]:
                if ignored := [c["label"] for c in table["columns"] if c["role"] == "ignore"]:
                    self.tell(_("未使用的列：%(columns)s") % {"columns": with_commas(ignored)})
        for note in (*preview["notes"], *(fault["text"] for fault in preview["faults"])):
            self.tell(note)
        self.stdout.write("\n".join(_result(outcome, dry_run)))

    def _progress(self, stage: str, done: int, total: int) -> None:
        if total and time.monotonic() > self.told_at + 2:
            self.told_at = time.monotonic()
            text = (
                _("正在读取：%(done)d / %(total)d")
                if stage == "reading"
                else _("正在保存：%(done)d / %(total)d")
            )
            self.tell(text % {"done": done, "total": total})


def _pair(text: str, option: str, allowed: tuple[str, ...] = ()) -> tuple[str, str]:
    name, _equals, value = (part.strip() for part in text.rpartition("="))
    if not (name and value) or (allowed and value not in allowed):
        message = _("%(option)s 应写成 %(form)s，而不是“%(text)s”。")
        form = ANSWERS[option][0] + (f" ({' | '.join(allowed)})" if allowed else "")
        raise Refused(message % {"option": option, "form": form, "text": text})
    return name, value


def _choices(options: dict[str, Any]) -> Choices:
    columns: dict[str, Any] = {}

    def choose(header: str, **choice: Any) -> None:
        columns.setdefault(header or EVERY_ITEM, {}).update(choice)

    for text in options["column"]:
        header, role = _pair(text, "--column", CHOOSABLE_ROLES)
        choose(header, role=role)
    for text in options["indicator"]:
        header, indicator = _pair(text, "--indicator", INDICATORS)
        choose(header, indicator=indicator)
    for text in options["weight"]:
        header, weight = _pair(text, "--weight")
        choose(header, weight=parse_weight(weight))
    for text in options["scale"]:
        header, _equals, scale = text.rpartition("=")
        choose(header, scale=parse_scale(scale))
    for text in options["points"]:
        header, _colon, points = text.rpartition(":")
        earlier = columns.get(header or EVERY_ITEM, {}).get("points", {})
        choose(header, points=earlier | parse_points(points))
    for header in options["reverse"] + options["no_reverse"]:
        choose(header, reversed=header in options["reverse"])
    return Choices(
        semester=options["semester"],
        columns=columns,
        numbers=dict(_pair(text, "--teacher") for text in options["teacher"]),
        names=dict(_pair(text, "--name") for text in options["name"]),
        skip_sheets=options["skip_sheet"],
        skip_faulty_rows=options["skip_faulty_rows"],
        use_remembered=not options["forget"],
    )


def _mapping(preview: Preview) -> Iterator[str]:
    for table in preview["tables"]:
        yield table["title"]
        for column in table["columns"]:
            detail = describe_item(column) if "maximum" in column else column.get("sample", "")
            yield f"  {column['label']} → {ROLE_NAMES[column['role']]}  {detail}".rstrip()


def _result(outcome: Outcome, dry_run: bool) -> Iterator[str]:
    preview = outcome.preview
    yield _("读取 %(rows_read)d 行，跳过 %(rows_skipped)d 行，有错 %(rows_refused)d 行。") % preview
    text = _(
        "学期 %(semesters)s：%(responses)d 份答卷，%(classes)d 个教学班，%(teachers)d 位教师。"
    )
    yield text % (preview | {"semesters": with_commas(preview["semesters"])})
    if preview["unchanged"]:
        yield _("这些答卷都已导入过，没有任何改动。")
        return
    if preview["overlap"]["classes"]:
        yield from overlap_of(preview)
    if outcome.batch:
        text = _("已导入。如需撤销，请运行 evalsite imports --undo %(number)d")
        yield text % {"number": outcome.batch.pk}
    elif dry_run:
        yield _("这是试运行，没有保存任何数据。")
