import os

import pytest

from analysis.api import prediction
from analysis.models import Job
from analysis.pipeline.worker import drain
from tests import factories as make


@pytest.fixture
def predict(api, worker):
    client = api(make.user())
    return lambda body: client.post("/api/predict/", body, content_type="application/json")


def test_verdicts_come_in_order_with_offsets_into_the_text_as_sent(predict):
    first, second = predict({"texts": [" 😀很好", ""]}).json()["results"]
    assert (first["text"], first["sentiment"], second["text"]) == (" 😀很好", "positive", "")
    assert first["opinions"][0]["term"] == [3, 4]


def test_the_texts_never_reach_the_database_and_are_not_kept(predict, monkeypatch, tmp_path):
    stored = []
    monkeypatch.setattr(
        prediction, "sleep", lambda _: (drain(), stored.extend(Job.objects.values()))
    )
    assert predict({"texts": ["私下的话"]}).status_code == 200
    assert stored and "私下" not in str(stored)
    assert not Job.objects.exists() and not list(tmp_path.glob("predictions/*"))


def test_a_failing_model_or_missing_worker_is_a_503(predict, monkeypatch, tmp_path):
    assert predict({"texts": ["[crash]"]}).status_code == 503
    monkeypatch.setitem(prediction.PATIENCE, "waiting", -1)
    response = predict({"texts": ["好"]})
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert not Job.objects.exists() and not list(tmp_path.glob("predictions/*"))


def test_texts_left_by_a_killed_server_are_swept(tmp_path):
    (tmp_path / "predictions").mkdir()
    for name in ("old", "new"):
        (tmp_path / "predictions" / f"{name}.json").touch()
    os.utime(tmp_path / "predictions" / "old.json", (0, 0))
    prediction.sweep()
    assert [path.stem for path in tmp_path.glob("predictions/*")] == ["new"]


BAD = {
    "too many": {"texts": ["好"] * 101},
    "too long": {"texts": ["好" * 2001]},
    "too long together": {"texts": ["好" * 2000] * 11},
    "not a list": {"texts": "好"},
    "not text": {"texts": [1]},
    "half a character": '{"texts": ["\\ud83d"]}',
    "half a character in a key": '{"\\ud83d": 1}',
    "nested deeply": "[" * 100_000,
    "not UTF-8": '{"texts": ["好"]}'.encode("gbk"),
    "null": "null",
}


@pytest.mark.parametrize("body", BAD.values(), ids=BAD)
def test_bad_input_is_refused(predict, body):
    assert predict(body).status_code == 400


def test_a_huge_body_is_refused(predict):
    assert predict(" " * 3_000_000).status_code == 413
