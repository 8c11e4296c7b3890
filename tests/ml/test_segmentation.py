import pickle
from io import StringIO
from shutil import copytree

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from analysis.pipeline.analyzer import current_segmenter
from ml.errors import ModelError
from ml.text.idioms import read_word_list
from ml.text.segmenter import BUNDLED, Segmenter


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter()


def words(segmenter, text):
    return [text[start:end] for start, end in segmenter.segment([text])[0]]


def lexicon(*arguments):
    output = StringIO()
    call_command("lexicon", *arguments, stdout=output)
    return output.getvalue().strip()


def test_idioms_and_campus_words_stay_whole(segmenter):
    found = words(segmenter, "老师讲课深入浅出,板书工整,从不照本宣科")
    assert {"老师", "深入浅出", "板书", "照本宣科"} <= set(found)


def test_words_get_ltp_tags(segmenter):
    assert segmenter.tag([["学生", "很", "喜欢", "。"], []]) == [["n", "d", "v", "wp"], []]


@given(text=st.text("老师深入浅出好 ab1,😀𠮷", max_size=30))
def test_each_character_but_spaces_is_in_one_word(segmenter, text):
    assert "".join(words(segmenter, text)).replace(" ", "") == text.replace(" ", "")


def test_a_word_list_cannot_run_code():
    with pytest.raises(pickle.UnpicklingError):
        read_word_list(pickle.dumps(print))


def test_a_setting_names_other_ltp_weights(db, settings, tmp_path):
    settings.EVALSITE_LTP = str(tmp_path)
    with pytest.raises(ModelError, match=r"cws_model\.bin"):
        current_segmenter()
    copytree(BUNDLED, tmp_path, dirs_exist_ok=True)
    assert words(current_segmenter(), "老师认真") == ["老师", "认真"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_universitys_own_words_are_kept_whole_until_removed(db, tmp_path, encoding):
    text = "求是创新讲堂很好"
    path = tmp_path / "words.txt"
    path.write_text("求是创新讲堂\r\n\r\n雨課堂\r\n", encoding=encoding)
    lexicon(path)
    assert lexicon("--list").split() == ["求是创新讲堂", "雨课堂"]
    assert lexicon("--segment", text).startswith("求是创新讲堂/")
    lexicon("--remove", "求是创新讲堂")
    assert "求是创新讲堂" not in words(current_segmenter(), text)


def test_only_idioms_are_taken_from_a_dutir_workbook(db, tmp_path):
    book = Workbook()
    for row in (
        ["词语", "词性种类", "情感分类"],
        ["讲得飞起", "idiom", "PH"],
        ["师讲", "adj", "NN"],
    ):
        book.active.append(row)
    book.save(tmp_path / "dutir.xlsx")
    lexicon(tmp_path / "dutir.xlsx")
    assert words(current_segmenter(), "老师讲得飞起") == ["老师", "讲得飞起"]
    assert lexicon("--list") == ""


def test_a_file_without_words_is_refused(db, tmp_path):
    (tmp_path / "words.txt").write_text("词语\n")
    with pytest.raises(CommandError, match="没有找到词语"):
        lexicon(tmp_path / "words.txt")
