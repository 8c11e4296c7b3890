"""A model is a folder: card.json, model.onnx and the files of its tokenizer."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ml.errors import ModelError
from ml.labels import SENTIMENTS

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent.parent / "bundled"
DEFAULT, WORDS = "default", "at-bilstm"
LARGE, SMALL = "bert-bigru-mha", "bert-bigru-mha-small"
NAMES = (DEFAULT, WORDS, LARGE, SMALL)
CARD = "card.json"
WEIGHTS = "model.onnx"


@dataclass
class Card:
    name: str
    # The paper whose network this is.
    architecture: str
    # The arguments that build the network.
    settings: dict[str, Any] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)
    # Set on dev data: what is added to the sentiments' logits, what they are then divided by,
    # and where each flag is raised.
    sentiment_bias: list[float] = field(default_factory=lambda: [0.0] * len(SENTIMENTS))
    temperature: float = 1.0
    flag_thresholds: dict[str, float] = field(default_factory=dict)
    weights_sha256: str = ""
    data: list[str] = field(default_factory=list)
    licence: str = ""
    limits: list[str] = field(default_factory=list)
    scores: dict[str, dict[str, float | None]] = field(default_factory=dict)
    peers: dict[str, dict[str, float | None]] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, indent=2)
        (folder / CARD).write_text(text + "\n", encoding="utf-8")


def find_folder(name_or_folder: str | Path) -> Path:
    folder = BUNDLED / name_or_folder if name_or_folder in NAMES else Path(name_or_folder)
    if not (folder / CARD).is_file():
        raise ModelError(
            f"{name_or_folder} is neither a folder with a {CARD} "
            f"nor a bundled model ({', '.join(NAMES)})."
        )
    return folder


def read_card(folder: Path) -> Card:
    try:
        fields = json.loads((folder / CARD).read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise ModelError(f"{folder} was made by a later Evalsite. Upgrade to use it.")
        return Card(**fields)
    except (KeyError, TypeError, ValueError) as fault:
        raise ModelError(f"{folder / CARD} is not a model card ({fault}).") from fault
