from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from analysis.management.model_command import ModelCommand
from analysis.pipeline.analyzer import load_analyzer


class Command(ModelCommand):
    help = "Scores a model on labelled comments, and writes one JSON object a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="JSON lines")
        self.add_model_argument(parser)

    def handle(self, *args: Any, files: list[Path], model: str | None, **options: Any) -> None:
        from ml.training.data import read_labelled
        from ml.training.evaluation import evaluate

        analyzer = load_analyzer(model)
        for path in files:
            figures = evaluate(analyzer, read_labelled([path]))
            self.print_json({"file": path.name, "model": analyzer.name, **figures})
