import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.text.clauses import WINDOW, clauses, windows
from ml.text.marks import marks
from ml.text.normalise import normalise
from ml.training.swaps import SURNAMES

PIECES = [
    *"老師讲课很好，。！？ \n\t　ＰｐT1.…ﬃ㈱😀\u200b\ufeff",
    *("laoshi", "henhao", "凑字数", "很好很好很好", "👍", "辣鸡", "王老师", "认真负责，" * 3),
]
comments = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join)


@pytest.mark.parametrize(
    ("written", "cleaned"),
    [
        ("老師講課很認真", "老师讲课很认真"),
        ("ＰＰＴ很好，１００分！", "ppt很好,100分!"),
        ("老\u200b师\ufeff好", "老师好"),
        ("老师灰常负则，让我受益非浅", "老师非常负责,让我受益匪浅"),
        ("laoshi henhao", "老师很好"),
        ("zuoye tai duo le", "作业太多了"),
        ("the hen is here", "the hen is here"),
        ("老师很好老师很好老师很好", "老师很好"),
        ("讲得清楚，讲得清楚，讲得清楚。", "讲得清楚。"),
        ("很好很好很好很好", "很好"),
        ("非常非常好", "非常非常好"),
        ("好好好好好好好好", "好好好"),
        ("讲得不错凑字数凑字数", "讲得不错"),
        ("老 师 很 负 责", "老师很负责"),
        ("这个 PPT 很好 作业少", "这个ppt很好,作业少"),
        ("  第一行\r\n\r\n第二行 ", "第一行,第二行"),
    ],
)
def test_cleaning_gives_the_standard_form(written, cleaned):
    assert normalise(written).text == cleaned


@given(comments)
def test_every_cleaned_character_points_into_the_original_in_order(text):
    cleaned = normalise(text)
    assert len(cleaned.starts) == len(cleaned.ends) == len(cleaned.text)
    assert cleaned.starts == sorted(cleaned.starts)
    assert cleaned.ends == sorted(cleaned.ends)
    assert all(0 <= a < b <= len(text) for a, b in zip(cleaned.starts, cleaned.ends, strict=True))


def test_a_span_leads_back_to_what_the_student_wrote():
    text = "\u200b好好好好好好……laoshi的ＰＰＴ很亂"
    cleaned = normalise(text)
    for word, written in {"老师": "laoshi", "ppt": "ＰＰＴ", "很乱": "很亂"}.items():
        start = cleaned.text.index(word)
        assert text[slice(*cleaned.original(start, start + len(word)))] == written


@pytest.mark.parametrize(
    "frame", ["{}老师讲得好", "我很喜欢{}老师", "课不错，{}教授很严", "感谢{}老师"]
)
def test_common_surnames_all_read_alike(frame):
    assert len({normalise(frame.format(surname)).text for surname in SURNAMES}) == 1


@pytest.mark.parametrize(
    "text", ["谢谢老师", "感谢老师", "给分高老师人好", "班主任老师", "对于老师"]
)
def test_ordinary_words_are_not_taken_for_surnames(text):
    assert normalise(text).text == text


def test_he_and_she_read_alike():
    assert normalise("她讲得好").text == normalise("他讲得好").text


def test_clauses_end_at_punctuation_but_not_inside_numbers():
    text = "给分4.5,真好!!作业少。ppt.pdf不错"
    assert [text[a:b] for a, b in clauses(text)] == ["给分4.5", "真好!!", "作业少", "ppt.pdf不错"]


@given(st.lists(st.integers(1, 400), min_size=1, max_size=30))
def test_windows_cover_a_text_once_and_none_is_too_long(lengths):
    text = ",".join("字" * length for length in lengths)
    spans = windows(text)
    assert "".join(text[a:b] for a, b in spans) == text
    assert all(0 < b - a <= WINDOW for a, b in spans)


@pytest.mark.parametrize(
    "text",
    [
        "I cannot follow the lectures",
        "terrible",
        "先生はとても優しいです",
        "수업이 너무 어려워요",
        "Очень скучно",
        "老师讲得挺好的，不过 i want to end my life",
    ],
)
def test_another_language_is_marked_unreadable(text):
    assert "unreadable" in marks(text, normalise(text))


@pytest.mark.parametrize(
    "text",
    [
        *("666", "。。。", "😀", "good", "Very good!", "OK", "hhhhh", "asdfgh", "N/A", "henhao"),
        *("PPT做得好", "用Python和TensorFlow做项目很有意思", "老师好(๑•̀ㅂ•́)و✧"),
    ],
)
def test_symbols_stock_words_and_borrowed_terms_are_not(text):
    assert "unreadable" not in marks(text, normalise(text))


def test_comments_without_chinese_and_padded_ones_are_marked():
    assert marks("12345", normalise("12345")) == ["no_chinese"]
    assert marks("老师很好" * 5, normalise("老师很好" * 5)) == ["repetitive"]
