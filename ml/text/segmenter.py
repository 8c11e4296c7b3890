"""Words and parts of speech from LTP's perceptrons, with split idioms merged again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from ltp_extension.perceptron import CWSModel, POSModel

from ml.errors import ModelError
from ml.text.idioms import installed_idioms
from ml.text.normalise import fold
from ml.verdict import Span

BUNDLED = Path(__file__).parent.parent / "bundled" / "ltp"
# The names that LTP gives its own legacy weights.
SEGMENTER_FILE = "cws_model.bin"
TAGGER_FILE = "pos_model.bin"


class Segmenter:
    def __init__(self, folder: Path | None = None, words: Iterable[str] = ()) -> None:
        """`words` are kept whole, as DUTIR's idioms are."""
        folder = folder or BUNDLED
        try:
            self._segmenter = CWSModel.load(str(folder / SEGMENTER_FILE))
            self._tagger = POSModel.load(str(folder / TAGGER_FILE))
        except (OSError, RuntimeError) as fault:
            message = f"{folder} does not hold LTP's {SEGMENTER_FILE} and {TAGGER_FILE}."
            raise ModelError(message) from fault
        self._by_opening = defaultdict(list)
        for word in sorted(installed_idioms().union(map(fold, words)), key=len, reverse=True):
            self._by_opening[word[:2]].append(word)

    def segment(self, texts: Sequence[str]) -> list[list[Span]]:
        """Spaces are left out; every other character is in exactly one word."""
        found = iter(self._segmenter.batch_predict([text for text in texts if text.strip()]))
        return [self._spans(text, next(found)) if text.strip() else [] for text in texts]

    def tag(self, segmented: Sequence[list[str]]) -> list[list[str]]:
        found = iter(self._tagger.batch_predict([words for words in segmented if words], True))
        return [next(found) if words else [] for words in segmented]

    def _spans(self, text: str, words: list[str]) -> list[Span]:
        # LTP keeps some spaces and drops others, so cuts are counted without any.
        places = [place for place, character in enumerate(text) if not character.isspace()]
        lengths = (len("".join(word.split())) for word in words)
        cuts = self._merged("".join(text.split()), set(accumulate(lengths, initial=0)))
        return [(places[start], places[end - 1] + 1) for start, end in pairwise(sorted(cuts))]

    def _merged(self, text: str, cuts: set[int]) -> set[int]:
        """A listed word that shares neither end with LTP's words is taken for a coincidence."""
        done = 0
        for start in range(len(text) - 1):
            if start >= done and (listed := self._by_opening.get(text[start : start + 2])):
                for word in listed:
                    end = start + len(word)
                    if text.startswith(word, start) and (start in cuts or end in cuts):
                        cuts = cuts.difference(range(start, end)) | {start, end}
                        done = end
                        break
        return cuts
