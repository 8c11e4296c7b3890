from argparse import ArgumentParser
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.importing.problems import Refused
from analysis.importing.sources import read_sheets
from analysis.management.model_command import ModelCommand
from analysis.models import LexiconWord
from analysis.pipeline.analyzer import current_segmenter
from ml.text.idioms import idioms_among
from ml.text.normalise import fold, normalise

WORD_HEADERS = {"词语", "词", "词汇", "词条", "word", "words"}
WORD_LENGTHS = range(2, 21)


class Command(ModelCommand):
    help = "Adds DUTIR's official file, or the university's own words, to what is kept whole."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            metavar="FILE",
            nargs="*",
            type=Path,
            help="DUTIR's workbook or CSV, or any table or text with a word first on each line",
        )
        parser.add_argument("--remove", metavar="WORD", nargs="+", default=[])
        parser.add_argument("--list", action="store_true", help="print the university's own words")
        parser.add_argument("--segment", metavar="TEXT", help="print a text's words and tags")

    def handle(self, *args: Any, files: list[Path], remove: list[str], **options: Any) -> None:
        try:
            added = [word for path in files for word in _read(path)]
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        LexiconWord.objects.bulk_create(added, ignore_conflicts=True)
        LexiconWord.objects.filter(word__in=[fold(word) for word in remove]).delete()

        own = LexiconWord.objects.filter(source=LexiconWord.Source.OWN).order_by("word")
        if options["list"]:
            for entry in own:
                self.stdout.write(entry.word)
        elif options["segment"] is not None:
            self.stdout.write(_segmented(options["segment"]))
        else:
            counts = {"own": own.count(), "dutir": LexiconWord.objects.count() - own.count()}
            self.stdout.write(_("已加入 DUTIR 成语 %(dutir)d 个、本校词语 %(own)d 个。") % counts)


def _read(path: Path) -> list[LexiconWord]:
    entries = []
    for sheet in read_sheets(path):
        rows = ([fold(cell).strip() for cell in row] for row in sheet.rows if "".join(row).strip())
        first = next(rows, [""])
        column = next((place for place, cell in enumerate(first) if cell in WORD_HEADERS), None)
        body = chain([first], rows) if column is None else rows
        cells = (cell for row in body for cell in row[column or 0 :][:1])
        words = {word for cell in cells for word in cell.split()[:1] if len(word) in WORD_LENGTHS}
        if "情感分类" in first:
            entries += [LexiconWord(word=word, source="dutir") for word in idioms_among(words)]
        else:
            entries += [LexiconWord(word=word, source="own") for word in words]
    if not entries:
        raise CommandError(_("%(file)s：没有找到词语。请每行写一个词。") % {"file": path.name})
    return entries


def _segmented(text: str) -> str:
    segmenter, cleaned = current_segmenter(), normalise(text).text
    words = [cleaned[start:end] for start, end in segmenter.segment([cleaned])[0]]
    return " ".join(map("{}/{}".format, words, segmenter.tag([words])[0]))
