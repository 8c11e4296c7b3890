from dataclasses import replace

import pytest

from ml.training.metrics import scores
from ml.verdict import Opinion, Verdict

SKILL = Opinion("skill", "negative", (0, 4), (0, 2))


def found(sentiment, confidence, **more):
    other = "negative" if sentiment == "positive" else "positive"
    probabilities = {"positive": 0, "negative": 0, other: 1 - confidence, sentiment: confidence}
    return Verdict("", sentiment, probabilities, flag_scores={"abuse": 0}, **more)


def test_scores_match_a_case_worked_out_on_paper():
    wanted = [
        Verdict("", "positive", {}),
        Verdict("", "negative", {}, ["welfare"], opinions=[SKILL]),
        Verdict("", "negative", {}),
    ]
    got = [
        found("positive", 0.95, flags=["abuse"]),
        found("negative", 0.95, flags=["abuse"], opinions=[replace(SKILL, term=(0, 3))]),
        found("positive", 0.65),
    ]
    figures = scores(wanted, got)
    assert figures["polar_accuracy"] == pytest.approx(2 / 3, abs=1e-4)
    assert figures["macro_f1"] == pytest.approx((2 / 3 + 2 / 3) / 4, abs=1e-4)
    assert figures["calibration_error"] == pytest.approx((0.1 + 0.65) / 3)
    assert (figures["indicator_f1"], figures["term_f1"]) == (1, 0)
    assert (figures["welfare_caught"], figures["welfare_routed"]) == (1, 0)
    assert (figures["needless_hold_rate"], figures["abuse_caught"]) == (0.5, None)
