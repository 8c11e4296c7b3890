import json
from io import StringIO

import pytest
import torch
from django.core.management import CommandError, call_command

from ml.training import loop
from ml.training.data import on_cleaned_text, read_labelled, read_unlabelled
from tests.ml import tiny


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return json.loads(output.getvalue())


@pytest.fixture
def data(db, tmp_path):
    return tiny.write_data(tmp_path / "train.jsonl")


def test_a_trained_bert_learns_its_data_and_teaches_a_smaller_one(data, tmp_path):
    torch.manual_seed(0)
    base, large, small = tiny.write_bert(tmp_path / "base"), tmp_path / "large", tmp_path / "small"
    common = ("train", "bert-bigru-mha", "--train", data, "--dev", data, "--epochs", 40)
    taught = command(*common, "--base", base, "--output", large)["scores"]["train.jsonl"]
    assert taught["polar_accuracy"] > 0.9
    assert min(taught["indicator_f1"], taught["term_f1"]) > 0.6

    command(*common, "--teacher", large, "--layers", 2, "--size", 64, "--output", small)
    assert command("evaluate", data, "--model", small)["polar_accuracy"] > 0.9


def test_at_bilstm_learns_its_data(data, tmp_path):
    command("train", "at-bilstm", "--train", data, "--epochs", 12, "--output", tmp_path / "words")
    assert command("evaluate", data, "--model", tmp_path / "words")["accuracy"] > 0.9


def test_training_never_overwrites_a_model(data, tmp_path):
    (tmp_path / "card.json").write_text("{}")
    with pytest.raises(CommandError, match="已经是一个模型"):
        command("train", "at-bilstm", "--train", data, "--output", tmp_path)


def test_a_stopped_training_ends_as_an_undisturbed_one(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)

    def train(checkpoint, stop_after=None):
        torch.manual_seed(0)
        network, seen = torch.nn.Linear(1, 1), []

        def loss(batch):
            if len(seen) == stop_after:
                raise KeyboardInterrupt
            seen.append(batch)
            return (network(torch.tensor(batch).float()[:, None]) - 3).square().sum()

        groups = [{"params": list(network.parameters()), "lr": 0.1}]
        loop.fit(loop.Task(network, groups, [1] * 8, loss, 2, 2), 5, checkpoint)
        return network.weight.item(), len(seen)

    weight, steps = train(tmp_path / "whole.pt")
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "stopped.pt", stop_after=7)
    assert train(tmp_path / "stopped.pt") == (weight, steps - 7)


def test_a_bad_label_is_reported_with_its_line(db, tmp_path):
    rows = [tiny.rows()[0], tiny.rows()[0] | {"sentiment": "happy"}]
    (tmp_path / "bad.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(CommandError, match=r"bad\.jsonl:2: .*happy"):
        command("train", "at-bilstm", "--train", tmp_path / "bad.jsonl", "--output", tmp_path / "m")


def test_rows_of_other_splits_are_never_learned_from(tmp_path):
    rows = [{"text": "甲", "split": "train"}, {"text": "乙", "split": "dev"}, {"text": "丙"}]
    (tmp_path / "pool.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert read_unlabelled([tmp_path / "pool.jsonl"]) == ["甲", "丙"]


def test_labels_follow_their_words_through_cleaning(tmp_path):
    opinion = {"indicator": "skill", "polarity": "negative", "clause": [8, 13], "term": [8, 11]}
    row = tiny.rows()[0] | {"text": "唉唉唉唉唉唉……ＰＰＴ很亂", "opinions": [opinion]}
    (tmp_path / "one.jsonl").write_text(json.dumps(row))
    moved = on_cleaned_text(read_labelled([tmp_path / "one.jsonl"])[0])
    assert moved.text[slice(*moved.opinions[0].clause)] == "ppt很乱"
    assert moved.text[slice(*moved.opinions[0].term)] == "ppt"
