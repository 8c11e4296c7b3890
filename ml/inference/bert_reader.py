from collections.abc import Sequence
from pathlib import Path

from ml.inference.card import read_card
from ml.inference.decoder import decode
from ml.inference.reading import Reading
from ml.inference.runtime import Array, Engine, load_runtime
from ml.inference.subwords import SubwordEncoder, Subwords


class BertReader:
    def __init__(self, folder: Path, engine: Engine) -> None:
        self.card = read_card(folder)
        self.encoder = SubwordEncoder(folder)
        self.runtime = load_runtime(folder, engine)

    def logits(self, encoded: Sequence[Subwords]) -> list[list[Array]]:
        return self.runtime.run(encoded, ("comment", "terms", "opinions"))

    def read(self, passages: Sequence[str]) -> list[Reading]:
        encoded = self.encoder.encode(passages)
        return decode(encoded, *self.logits(encoded))
