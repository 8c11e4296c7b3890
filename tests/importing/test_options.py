import pytest

from tests.importing.files import HEADER, ITEMS, assert_is_the_sample, rated, scores


def worded(options):
    return rated(lambda value: options.split("|")[value - 1])


@pytest.mark.parametrize(
    "options",
    [
        "E（差）|D（较差）|C（中等）|B（良好）|A（优秀）",
        "【E】很不满意|【D】不满意|【C】一般|【B】满意|【A】很满意",
        "很不满意-E|不满意-D|一般-C|满意-B|很满意-A",
        "很不满意：1|不满意：2|一般：3|满意：4|很满意：5",
        "1 (Poor)|2|3|4|5 (Excellent)",
        "很差 Very poor|差 Poor|一般 Average|好 Good|很好 Very good",
        "非常不同意|不同意|既不同意也不反对|同意|非常同意",
        "非常不满|不满|一般|满意|非常满意",
        "一星|二星|三星|四星|五星",
        "Unsatisfactory|Below average|Average|Above average|Outstanding",
    ],
)
def test_an_option_counts_by_rank_however_it_is_dressed(load, options):
    load([HEADER, *worded(options)])
    assert_is_the_sample()


def test_a_large_survey_with_only_its_ends_worded_needs_no_answer(load):
    load([HEADER, *worded("很不满意|2|3|4|很满意") * 10])
    assert 70 < min(scores()) < max(scores()) < 90


@pytest.mark.parametrize(
    ("legend", "convert"),
    [
        ("（1=非常满意，5=非常不满意）", lambda value: 6 - value),
        (" (1 = strongly disagree, 5 = strongly agree)", lambda value: value),
    ],
)
def test_a_header_can_say_which_end_is_good(load, legend, convert):
    load([[*HEADER[:8], *(item + legend for item in ITEMS), HEADER[15]], *rated(convert)])
    assert_is_the_sample()


def test_numbered_options_are_asked_about_and_can_be_answered(load, refusal):
    rows = [HEADER, *rated(lambda value: f"选项{6 - value}")]
    assert '--points "1=5,2=4,3=3,4=2,5=1"' in refusal(rows)
    load(rows, columns={"*": {"points": {str(n): 6 - n for n in range(1, 6)}}})
    assert_is_the_sample()
