import logging
from argparse import ArgumentParser, ArgumentTypeError
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.management.model_command import ModelCommand
from analysis.pipeline.analyzer import current_segmenter
from ml.inference.card import find_folder, read_card


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("must be a whole number from 1")
    return int(text)


class Command(ModelCommand):
    help = "Trains a model folder. Run it again after a stop, and it resumes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kinds = parser.add_subparsers(dest="kind", required=True, metavar="MODEL")
        bert = kinds.add_parser("bert-bigru-mha", help="fine-tune a BERT, or distil a small one")
        words = kinds.add_parser("at-bilstm", help="train AT-BiLSTM")
        bundled = kinds.add_parser("bundled", help="rebuild every bundled model")
        files: dict[str, Any] = {"metavar": "FILE", "nargs": "+", "type": Path, "default": []}
        for kind in (bert, words):
            kind.add_argument("--train", **files, help="labelled comments, as JSON lines")
            kind.add_argument("--dev", **files, help="labelled comments to calibrate and score on")
            kind.add_argument("--teacher", metavar="NAME_OR_FOLDER", help="a model to learn from")
            kind.add_argument("--unlabelled", **files, help="comments for the teacher to label")
            kind.add_argument("--epochs", type=positive, default=3)
        bert.add_argument(
            "--base",
            default="google-bert/bert-base-chinese",
            help="a published BERT, or a model to go on from (default: %(default)s)",
        )
        bert.add_argument("--layers", type=positive, default=6, help="of a distilled model")
        bert.add_argument(
            "--size",
            type=int,
            choices=range(32, 769, 32),
            default=256,
            metavar="SIZE",
            help="its width, a multiple of 32",
        )
        bundled.add_argument("--data", type=Path, required=True, metavar="FOLDER")
        for kind in (bert, words, bundled):
            kind.add_argument("--output", type=Path, required=True, metavar="FOLDER")
            kind.add_argument("--work", type=Path, metavar="FOLDER", help="default: OUTPUT.work")

    def handle(
        self, *args: Any, kind: str, output: Path, work: Path | None, **options: Any
    ) -> None:
        if not all(map(find_spec, ("torch", "transformers", "onnx"))):
            raise CommandError(_('训练需要额外的组件。请在源码目录运行 pip install ".[train]"。'))
        progress = logging.getLogger("ml")
        progress.setLevel(logging.INFO)
        progress.handlers, progress.propagate = [logging.StreamHandler()], False

        output = output.resolve()
        work = work or output.with_name(f"{output.name}.work")
        if kind == "bundled":
            from ml.training.bundle import rebuild

            rebuild(options["data"], output, work)
        else:
            _train_one(kind, output, work, options)
            self.print_json({"model": str(output), "scores": read_card(output).scores})


def _train_one(kind: str, output: Path, work: Path, options: dict[str, Any]) -> None:
    from ml.training import data, recipes
    from ml.training.evaluation import calibrate

    teacher = options["teacher"] and find_folder(options["teacher"])
    if not options["train"] and not (teacher and options["unlabelled"]):
        raise CommandError(_("请用 --train 给出训练数据，或同时给出 --teacher 和 --unlabelled。"))
    if options["unlabelled"] and not teacher:
        raise CommandError(_("--unlabelled 需要 --teacher 来标注。"))
    if (output / "card.json").exists():
        raise CommandError(_("%(folder)s 已经是一个模型。请换一个 --output。") % {"folder": output})

    labelled = data.read_labelled(options["train"])
    dev = {path.name: data.read_labelled([path]) for path in options["dev"]}
    texts = [row.text for row in labelled] + data.read_unlabelled(options["unlabelled"])
    passages = data.passages(texts) if teacher else []
    sources = [path.name for path in options["train"] + options["unlabelled"]]
    order = recipes.Order(output, work, options["epochs"], labelled, teacher, passages, sources)
    if kind == "at-bilstm":
        recipes.train_at_bilstm(order, current_segmenter())
    elif teacher:
        recipes.distil_bert(order, options["layers"], options["size"])
    else:
        recipes.fine_tune_bert(order, options["base"])
    if dev:
        calibrate(output, dev, current_segmenter())
