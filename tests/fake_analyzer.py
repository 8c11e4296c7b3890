"""A stand-in for the models, steered by words in the text.

好 praises attitude and 差 faults skill; 建议 suggests something about method; a flag's name in
brackets, like [abuse], raises it; [unreadable] is that mark; [crash] makes the batch fail.
An opinion's theme is its indicator.
"""

from ml.labels import FLAGS, SENTIMENTS
from ml.verdict import Opinion, Verdict

CUES = {
    "好": ("attitude", "positive"),
    "差": ("skill", "negative"),
    "建议": ("method", "suggestion"),
}
SENTIMENT = {(1, 0): "positive", (0, 1): "negative", (1, 1): "mixed", (0, 0): "neutral"}


class FakeAnalyzer:
    def __init__(self):
        self.name = "fake"
        self.read = []
        self.flags = {}  # by text, overriding its brackets

    def analyze(self, texts):
        if any("[crash]" in text for text in texts):
            raise ValueError(f"cannot read {texts}")
        self.read += texts
        return [self.verdict(text) for text in texts]

    def verdict(self, text):
        sentiment = SENTIMENT["好" in text, "差" in text]
        flags = self.flags.get(text, [flag for flag in FLAGS if f"[{flag}]" in text])
        found = {cue: (text.find(cue), text.find(cue) + len(cue)) for cue in CUES if cue in text}
        return Verdict(
            text,
            sentiment,
            {name: 0.85 if name == sentiment else 0.05 for name in SENTIMENTS},
            flags,
            {flag: 0.9 if flag in flags else 0.01 for flag in FLAGS},
            [
                Opinion(*CUES[cue], (0, len(text)), term, CUES[cue][0])
                for cue, term in found.items()
            ],
            marks=["unreadable"] if "[unreadable]" in text else [],
            attended=list(found.values()),
        )
