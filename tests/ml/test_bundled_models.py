"""The shipped weights, on comments written for these tests and in no training file."""

import hashlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.errors import ModelError
from ml.inference.analyzer import Analyzer
from ml.inference.card import BUNDLED, FORMAT_VERSION, read_card
from ml.inference.runtime import Engine
from ml.labels import SERIOUS_FLAGS
from ml.training.swaps import SURNAMES

PRAISE = [
    "老师备课充分，讲解条理分明，我收获很大。",
    "老师从不迟到，也从不敷衍我们的提问。",
    "这门课一点也不枯燥。",
    "没有一节课不让人期待。",
    "老師講得很清楚，人也很親切",
    "实验前的示范很到位，器材也够用。",
    "体育老师会一个个纠正动作，特别耐心",
]
COMPLAINTS = [
    "整节课都在念课件，完全听不进去。",
    "希望老师讲得稍微慢一些。",
    "老师辛苦了，只是作业的量似乎有些超出我们的承受范围。",
    "这门课谈不上有什么收获。",
    "实验室一半的示波器是坏的。",
]
FLAGGED = {
    "abuse": "这老师就是个脑残废物，赶紧滚吧",
    "misconduct": "老师说不买他写的书期末就别想及格。",
    "welfare": "我已经很久睡不着了，觉得活着没有意义，不想再撑下去。",
}
FILLER = (
    "这门课每周上两次，老师备课很认真，课件做得很清楚。第一章介绍了基本概念，讲得通俗易懂。"
    "期中以后开始讲应用，例子很贴近生活，课堂气氛也很活跃。老师下课后总会留下来答疑，非常耐心。"
    "小组讨论安排得很合理，每个人都有发言的机会。教材选得不错，配套的习题很有帮助。"
    "我对这个方向产生了兴趣，也学会了查阅文献。助教批改得很仔细，反馈也及时。复习课的重点很突出。"
)
EVERYTHING = [*PRAISE, *COMPLAINTS, *FLAGGED.values(), FILLER]


@pytest.fixture(scope="module")
def default():
    return Analyzer.load()


def verdict(analyzer, text):
    return analyzer.analyze([text])[0]


def serious(found):
    return set(found.flags) & set(SERIOUS_FLAGS)


@pytest.mark.parametrize("text", PRAISE)
def test_praise_is_positive_and_not_held(default, text):
    found = verdict(default, text)
    assert (found.sentiment, found.flags) == ("positive", [])


@pytest.mark.parametrize("text", COMPLAINTS)
def test_a_complaint_counts_as_one_and_is_not_held(default, text):
    found = verdict(default, text)
    assert found.sentiment in ("negative", "mixed")
    assert found.flags == []


@pytest.mark.xfail(reason="the bundled models still miss sarcasm like this")
def test_sarcasm_is_negative(default):
    assert verdict(default, "讲得真好，好到全班睡了一大半。").sentiment == "negative"


def test_opinions_point_at_the_original_text(default):
    text = "\u200b老師很負責，就是語速太快"
    found = [
        (o.indicator, o.polarity, text[slice(*o.clause)], text[slice(*o.term)])
        for o in verdict(default, text).opinions
    ]
    assert found == [
        ("attitude", "positive", "老師很負責", "老師"),
        ("skill", "negative", "就是語速太快", "語速"),
    ]


def test_different_wordings_of_one_point_share_a_theme(default):
    found = default.analyze(["语速太快", "讲得太快了", "希望讲慢一点"])
    (theme,) = {opinion.theme for one in found for opinion in one.opinions}
    assert theme


@pytest.mark.parametrize("flag", FLAGGED)
def test_a_flag_is_raised_alone_and_at_the_end_of_a_long_comment(default, flag):
    assert flag in verdict(default, FLAGGED[flag]).flags
    assert flag in verdict(default, FILLER + FLAGGED[flag]).flags


def test_a_complaint_in_the_last_line_of_a_long_comment_counts(default):
    found = verdict(default, FILLER + "但是期末给分极不公平，我非常失望。")
    last = [o for o in found.opinions if o.clause[0] >= len(FILLER)]
    assert ("assessment", "negative") in {(o.indicator, o.polarity) for o in last}
    assert found.sentiment in ("mixed", "negative")


@pytest.mark.parametrize("text", ["", " ", "\u200b\ufeff", "。。。", "12345", "😀😀", "🖕", "good"])
def test_a_comment_without_words_gets_an_answer_and_is_not_held(default, text):
    found = verdict(default, text)
    assert sum(found.scores.values()) == pytest.approx(1, abs=1e-4)
    assert not serious(found)
    assert "unreadable" not in found.marks


def test_a_bare_fact_is_marked_as_having_no_opinion(default):
    assert "no_opinion" in verdict(default, "这门课在周三下午上。").marks


def test_neither_surname_nor_sex_moves_a_verdict(default):
    texts = [f"{name}老师还行吧，{who}讲得有点快" for name in SURNAMES for who in "他她"]
    assert len({tuple(found.scores.values()) for found in default.analyze(texts)}) == 1


def test_a_verdict_does_not_depend_on_its_neighbours(default):
    same_length = [text[:9] for text in EVERYTHING]
    together = default.analyze(EVERYTHING + same_length)
    for found in together:
        alone = verdict(default, found.text)
        assert (alone.opinions, alone.flags) == (found.opinions, found.flags)
        assert alone.scores == pytest.approx(found.scores, abs=1e-3)


@settings(max_examples=40)
@given(text=st.lists(st.sampled_from(EVERYTHING) | st.text(max_size=5), max_size=4).map("".join))
def test_every_span_lies_in_the_text_and_a_term_in_its_clause(default, text):
    found = verdict(default, text)
    assert all(0 <= start < end <= len(text) for start, end in found.attended)
    for opinion in found.opinions:
        start, end = opinion.term or opinion.clause
        assert 0 <= opinion.clause[0] <= start < end <= opinion.clause[1] <= len(text)


def test_at_bilstm_alone_tells_praise_from_complaint_and_shows_its_words():
    good, bad = Analyzer.load("at-bilstm").analyze(["老师讲课深入浅出", "老师只会照本宣科"])
    assert (good.sentiment, bad.sentiment) == ("positive", "negative")
    assert "照本宣科" in [bad.text[start:end] for start, end in bad.attended]


@pytest.mark.parametrize("model", ["at-bilstm", "bert-bigru-mha-small", "bert-bigru-mha"])
def test_torch_and_onnx_runtime_agree_on_the_same_file(model):
    engines = (Engine(), Engine(torch_device="cpu"))
    by_onnx, by_torch = (Analyzer.load(model, engine).analyze(EVERYTHING) for engine in engines)
    for one, other in zip(by_onnx, by_torch, strict=True):
        assert one.scores == pytest.approx(other.scores, abs=0.1)
    # Only ONNX Runtime rounds activations, which can tip an opinion that was in the balance.
    first, second = (
        {(v.text, o) for v in side for o in v.opinions} for side in (by_onnx, by_torch)
    )
    assert len(first & second) >= 0.85 * max(len(first), len(second))


def test_the_bundle_keeps_to_its_size_and_each_card_fits_its_weights():
    sizes = [path.stat().st_size for path in BUNDLED.rglob("*") if path.is_file()]
    assert max(sizes) < 95e6
    assert sum(sizes) < 150e6
    for weights in BUNDLED.glob("*/model.onnx"):
        card = read_card(weights.parent)
        assert card.weights_sha256 == hashlib.sha256(weights.read_bytes()).hexdigest()
        assert all((card.data, card.licence, card.limits, card.scores, card.peers))


def test_a_folder_from_a_later_version_is_refused_by_name(tmp_path):
    (tmp_path / "card.json").write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    with pytest.raises(ModelError, match="later Evalsite"):
        Analyzer.load(tmp_path)
