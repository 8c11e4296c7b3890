import json
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from analysis.pipeline.analyzer import current_analyzer
from ml.errors import ModelError

LINES = ["老师很负责，就是语速太快", "", "第一行\u2028第二行\x0c", "👍"]


def predict(*arguments):
    output = StringIO()
    call_command("predict", *map(str, arguments), stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("gb18030", "\r\n"), ("utf-16", "\r")],
)
def test_each_line_gets_one_object_however_the_file_was_saved(db, tmp_path, encoding, newline):
    (tmp_path / "in.txt").write_bytes((newline.join(LINES) + newline).encode(encoding))
    rows = predict(tmp_path / "in.txt")
    assert [row["text"] for row in rows] == LINES
    assert list(rows[0]["scores"]) == ["positive", "negative", "mixed", "neutral"]
    assert {"sentiment", "emotion", "flags"} <= rows[0].keys()
    assert rows[0]["opinions"][1]["term"] == [8, 10]


def test_an_empty_file_gives_nothing(db, tmp_path):
    (tmp_path / "in.txt").touch()
    assert predict(tmp_path / "in.txt") == []


def test_an_unknown_model_is_answered_with_the_known_ones(db, tmp_path):
    with pytest.raises(CommandError, match="at-bilstm, bert-bigru-mha"):
        predict(tmp_path / "in.txt", "--model", "gpt")


def test_a_missing_file_is_named(db, tmp_path):
    with pytest.raises(CommandError, match=r"absent\.txt"):
        predict(tmp_path / "absent.txt")


def test_a_model_that_cannot_screen_never_analyses_a_semester(db, settings):
    settings.EVALSITE_MODEL = "at-bilstm"
    with pytest.raises(ModelError, match="不能筛查"):
        current_analyzer()


def test_the_output_is_utf_8_under_any_locale(tmp_path):
    environment = {"EVALSITE_HOME": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "evalsite", "predict"]
    done = subprocess.run(command, input="很好".encode(), env=environment, capture_output=True)
    assert json.loads(done.stdout)["text"] == "很好"
