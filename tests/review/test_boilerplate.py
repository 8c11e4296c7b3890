import random

import pytest

from analysis.review.boilerplate import find_boilerplate
from analysis.stats.draft import summarise
from tests import factories as make
from tests.core import seeing

PASTE = "老师备课非常充分，讲解条理清晰，课堂气氛活跃，使我受益匪浅，是一位难得的好老师"
ITEMS = ["教学态度：备课充分，按时上下课", "教学内容：重点突出，难点清楚"]


def spread(texts):
    """Each in a class of its own, with a teacher of its own."""
    places = {}
    for number, text in enumerate(texts):
        places.setdefault(text, []).append((f"teacher {number}", f"class {number}"))
    return places


def test_a_long_text_in_five_teachers_classes_is_boilerplate_but_not_in_four():
    assert find_boilerplate(spread([PASTE] * 5), ITEMS) == {PASTE}
    assert find_boilerplate(spread([PASTE] * 4), ITEMS) == set()


def test_variants_count_together_although_no_two_are_the_same():
    variants = [
        f"王{PASTE}",
        f"{PASTE}！！谢谢",
        PASTE.replace("，", " "),
        PASTE.replace("非常", "十分"),
        PASTE.replace("老师", "老師").replace("条理", "條理"),
        PASTE.removesuffix("，是一位难得的好老师"),
    ]
    own_words = "老师备课很充分，但是实验课的仪器经常坏，排队要等很久，希望能多买几台"
    assert find_boilerplate(spread([*variants, own_words]), ITEMS) == set(variants)


@pytest.mark.parametrize(
    "text",
    [
        "老师很好",
        "老师讲课认真负责，课堂氛围很好，收获很大",
        "很好" * 20,
        "very good teacher, thank you so much",
    ],
)
def test_short_honest_praise_is_not_boilerplate_however_common(text):
    assert find_boilerplate(spread([text] * 200), ITEMS) == set()


def test_many_copies_for_one_teacher_or_one_class_are_not_boilerplate():
    assert find_boilerplate({PASTE: [("teacher", n) for n in range(30)]}, ITEMS) == set()
    assert find_boilerplate({PASTE: [(n, "class") for n in range(30)]}, ITEMS) == set()


def test_the_questionnaires_own_wording_is_boilerplate_although_short():
    copies = [*ITEMS, "备课充分，按时上下课。", "重点突出 难点清楚", "；".join(ITEMS)]
    honest = ["备课充分", "备课不充分，不按时上下课", "重点突出，难点清楚，就是作业实在太多了"]
    assert find_boilerplate(spread(copies + honest), ITEMS) == set(copies)


def test_pastes_are_found_among_many_unrelated_comments():
    rng = random.Random(1)
    alphabet = [chr(code) for code in range(0x4E00, 0x4F00)]
    others = ["".join(rng.choices(alphabet, k=40)) for _ in range(1000)]
    edited = {PASTE[:at] + rng.choice(alphabet) + PASTE[at + 1 :] for at in range(len(PASTE))}
    assert find_boilerplate(spread([*others, *sorted(edited)]), ITEMS) == edited


def test_boilerplate_leaves_shares_and_themes_but_not_the_score(analyzer):
    classes = [make.teaching_class(f"C{n}", 5, [PASTE, "差"], teachers=[f"{n}"]) for n in "12345"]
    summarise(make.semester())
    score = seeing.office().total().score
    make.release()
    figures = seeing.teacher("1").total()
    assert (figures.left_out["boilerplate"], figures.counted) == (1, 1)
    assert figures.sentiments["positive"].count == figures.indicator("attitude").mentions == 0
    assert seeing.office().total().score == score

    make.correct(classes[0], PASTE, sentiment="positive")
    assert seeing.office().total().left_out["boilerplate"] == 4
    classes[1].responses.all().delete()
    summarise(make.semester())
    assert seeing.office().total().left_out["boilerplate"] == 0
