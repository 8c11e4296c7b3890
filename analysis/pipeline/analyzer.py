"""The models as this installation sets them up. Their libraries are imported only when needed."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.translation import gettext as _

from analysis.models import LexiconWord
from ml.errors import ModelError

if TYPE_CHECKING:
    from ml.inference.analyzer import Analyzer
    from ml.text.segmenter import Segmenter


def current_analyzer() -> "Analyzer":
    analyzer = load_analyzer(settings.EVALSITE_MODEL)
    if not analyzer.screens:
        message = _("模型 %(name)s 不能筛查评语，不能用作 EVALSITE_MODEL。")
        raise ModelError(message % {"name": settings.EVALSITE_MODEL})
    return analyzer


def load_analyzer(model: str | None) -> "Analyzer":
    return _analyzer(model, settings.EVALSITE_THREADS, current_segmenter())


def current_segmenter() -> "Segmenter":
    words = LexiconWord.objects.order_by("word").values_list("word", flat=True)
    return _segmenter(settings.EVALSITE_LTP, tuple(words))


@lru_cache(maxsize=1)
def _analyzer(model: str | None, threads: int | None, segmenter: "Segmenter") -> "Analyzer":
    from ml.inference.analyzer import Analyzer
    from ml.inference.runtime import Engine

    return Analyzer.load(model, Engine.best(threads), segmenter)


@lru_cache(maxsize=1)
def _segmenter(folder: str | None, words: tuple[str, ...]) -> "Segmenter":
    from ml.text.segmenter import Segmenter

    return Segmenter(Path(folder) if folder else None, words)
