import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.stats.screening import shown_text


@pytest.mark.parametrize(
    ("before", "contact", "after"),
    [
        ("有事打", "13800138000", "找我"),
        ("有事打", "138 0013 8000", ""),
        ("有事打", "+86 138-0013-8000", ""),
        ("有事打", "１３８００１３８０００", "。"),
        ("有事打", "1 3 8 0 0 1 3 8 0 0 0", ""),
        ("有事打", "138.0013.8000", ""),
        ("有事打", "138\u200b0013\u200b8000", ""),
        ("有事打", "幺三八零零一三八零零零", ""),
        ("有事打", "①③⑧00138000", ""),
        ("办公室", "0571-87951234", ""),
        ("我是", "2021010234", "，别挂我"),
        ("我是", "20210312", ""),
        ("我是", "2021 0102 34", ""),
        ("我是", "PB21030412", "同学"),
        ("我是", "11010520030101002X", ""),
        ("学号：", "2021-01-02", ""),
        ("加我QQ", "52013", ""),
        ("qq号是", "88888888", ""),
        ("微信：", "xiao_ming01", "，欢迎交流"),
        ("VX ", "Lily2003", ""),
        ("找", "wxid_8k2jd93", ""),
        ("发到", "li.ming@stu.example.edu.cn", "吧"),
        ("发到", "ｌｉ＠ｅｘａｍｐｌｅ．ｃｏｍ", ""),
    ],
)
def test_contact_details_are_masked_however_they_are_typed(before, contact, after):
    assert shown_text(before + contact + after, None) == before + "*" * len(contact) + after


@pytest.mark.parametrize(
    "text",
    [
        "2025-2026-1学期",
        "2025—2026学年",
        "2025-10-08那次课",
        "2025.10.08更新",
        "论文要3000-5000字",
        "论文8000-10000字",
        "老师66666666",
        "笑死23333333",
        "比别人好1000000倍",
        "几次小测是90 95 100 88",
        "第1 2 3 4 5 6 7 8周",
        "圆周率3.1415926",
        "在微信群里答疑，群里@他就回",
        "讲得一五一十，三三两两",
    ],
)
def test_ordinary_numbers_and_words_are_left_alone(text):
    assert shown_text(text, None) == text


@given(st.text("0123456789１３ -.@qwx微信学号好㈠ﬁİ²\n", max_size=40) | st.text(max_size=20))
def test_masking_keeps_every_other_character_in_its_place(text):
    shown = shown_text(text, None)
    assert all(new in (old, "*") for old, new in zip(text, shown, strict=True))
