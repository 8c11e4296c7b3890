import pytest

from ml.text.normalise import normalise


def theme(classifier, text, indicator, polarity):
    return classifier.classify([(normalise(text).text, indicator, polarity)])[0]


@pytest.mark.parametrize(
    ("key", "indicator", "complaint", "wish"),
    [
        ("fast_speech", "skill", "王老师语速实在太快了", "希望您以后讲慢一点"),
        ("slow_speech", "skill", "王老师语速实在太慢了", "希望您以后讲快一点"),
        ("rushed", "method", "这学期进度快了些", "建议把进度放慢一些"),
        ("drags", "method", "这学期进度慢了些", "建议把进度加快一些"),
        ("too_hard", "content", "后半段的内容难了点", "希望能把难度降低些"),
        ("too_easy", "content", "后半段的内容浅了点", "希望能把难度提高些"),
        ("hard_exams", "assessment", "这次考试未免太难", "希望下次考试简单一些"),
        ("easy_exams", "assessment", "这次考试未免太简单", "希望下次考试难一些"),
        ("heavy", "workload", "每周的作业太多", "希望以后作业少一点"),
        ("no_practice", "workload", "每周的作业太少", "希望以后作业多一点"),
        ("crammed", "content", "每章的内容偏多", "建议内容精简一些"),
        ("thin", "content", "每章的内容偏少", "建议内容丰富一些"),
        ("quiet", "skill", "講課聲音太小", "麻烦声音再大些"),
        ("poor_equipment", "conditions", "实验室仪器太旧", "建议学校更新实验仪器"),
        ("no_guidance", "method", "体育老师很少示范", "希望多给我们示范动作"),
    ],
)
def test_a_complaint_and_the_wish_that_would_fix_it_share_a_theme(
    classifier, key, indicator, complaint, wish
):
    assert theme(classifier, complaint, indicator, "negative") == key
    assert theme(classifier, wish, indicator, "suggestion") == key


@pytest.mark.parametrize(
    ("text", "indicator", "key"),
    [
        ("该教师备课十分充分", "attitude", "prepared"),
        ("PPT做得特别清楚", "skill", "good_slides"),
        ("板书写得特别清楚", "skill", "good_board"),
        ("原理讲得特别清楚", "skill", "clear"),
        ("课后作业一点也不多", "workload", "light"),
        ("打分相当公平", "assessment", "fair"),
    ],
)
def test_praise_is_told_apart_by_what_it_praises(classifier, text, indicator, key):
    assert theme(classifier, text, indicator, "positive") == key


@pytest.mark.parametrize("indicator", ["skill", "method", "content"])
def test_the_words_outweigh_a_stray_indicator(classifier, indicator):
    assert theme(classifier, "语速太快了", indicator, "negative") == "fast_speech"


@pytest.mark.parametrize(
    ("text", "indicator", "polarity"),
    [
        ("好老师", "overall", "positive"),
        ("快跑", "overall", "negative"),
        ("快跑", "skill", "negative"),
        ("李老师课讲得真好", "skill", "positive"),
        ("教得实在不怎么样", "skill", "negative"),
        ("希望学院能改进一下", "method", "suggestion"),
        ("语速还行", "skill", "neutral"),
    ],
)
def test_an_opinion_that_makes_no_point_has_no_theme(classifier, text, indicator, polarity):
    assert theme(classifier, text, indicator, polarity) == ""
