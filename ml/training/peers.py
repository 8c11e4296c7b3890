"""What a university could use instead, scored on the same comments."""

from collections.abc import Callable, Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from snownlp import SnowNLP

from ml.labels import SENTIMENTS
from ml.verdict import Verdict

Peer = Callable[[Sequence[str]], list[Verdict]]


def tf_idf(labelled: Sequence[Verdict]) -> Peer:
    model = make_pipeline(
        TfidfVectorizer(analyzer="char", ngram_range=(1, 3), min_df=2, sublinear_tf=True),
        LogisticRegression(C=10, max_iter=1000),
    ).fit([row.text for row in labelled], [row.sentiment for row in labelled])

    def analyze(texts: Sequence[str]) -> list[Verdict]:
        rows = zip(texts, model.predict_proba(texts).tolist(), strict=True)
        return [_verdict(text, dict(zip(model.classes_, row, strict=True))) for text, row in rows]

    return analyze


def snow_nlp(texts: Sequence[str]) -> list[Verdict]:
    leanings = ((text, SnowNLP(text).sentiments) for text in texts)
    return [_verdict(text, {"positive": lean, "negative": 1 - lean}) for text, lean in leanings]


def _verdict(text: str, scores: dict[str, float]) -> Verdict:
    scores = dict.fromkeys(SENTIMENTS, 0.0) | scores
    return Verdict(text, max(scores, key=scores.__getitem__), scores)
