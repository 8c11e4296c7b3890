import json

import numpy as np
import pytest
from django.apps import apps
from hypothesis import given
from hypothesis import strategies as st

from analysis.importing.masking import mask
from analysis.importing.problems import Refused
from analysis.models import Response
from tests.importing.files import HEADER, ROWS, comments, small

STUDENT = ["3229000111", "赵小雨", "13800001111", "192.0.2.77", "2026-01-05 10:01:07"]
COLUMNS = ["学号", "姓名", "手机号", "来自IP", "提交时间"]


def everything_stored():
    models = apps.get_app_config("analysis").get_models()
    return str([list(model.objects.values()) for model in models])


def test_nothing_of_a_students_is_stored_or_previewed(load):
    said = "我是赵 小雨（３２２９０００１１１），电话138-0000-1111。第12周的课很好"
    outcome = load(small([5, *STUDENT, said], items=["讲课清楚", *COLUMNS, "评语"]))
    assert comments() == ["我是***（***），电话***。第12周的课很好"]
    seen = everything_stored() + json.dumps(outcome.preview, ensure_ascii=False)
    assert not [cell for cell in STUDENT if cell in seen]


@pytest.mark.parametrize("header", ["某列", "意见提出者", "如需反馈请留下联系方式", "评价"])
@pytest.mark.parametrize("cell", STUDENT[:3])
def test_identifiers_under_an_unknown_header_are_not_taken_for_comments(load, header, cell):
    load(small([5, cell], [4, cell], items=["讲课清楚", header]))
    assert cell not in everything_stored()


def test_unknown_prose_is_asked_about_without_being_shown(load, refusal):
    rows = small([5, "住在三号楼，是班长"], [4, "转专业来的，坐第一排"], items=["讲课清楚", "其他"])
    message = refusal(rows)
    assert '--column "其他=comment|ignore"' in message
    assert "班长" not in message
    load(rows, columns={"其他": {"role": "comment"}})
    assert len(comments()) == 2


@pytest.mark.parametrize("cell", STUDENT[:2])
def test_a_shifted_row_does_not_put_a_student_in_the_message(load, cell):
    with pytest.raises(Refused) as raised:
        load([HEADER, *ROWS, [*ROWS[0][:8], cell, *ROWS[0][9:]]])
    assert cell not in f"{raised.value} {raised.value.preview}"


def test_a_file_without_a_header_does_not_show_its_first_student(refusal):
    assert ROWS[0][7] not in refusal(ROWS)


def test_a_student_column_cannot_be_mapped_into_the_database(refusal):
    assert "学生的身份信息" in refusal([HEADER, *ROWS], columns={"学号": {"role": "comment"}})


def test_ids_do_not_follow_the_order_of_the_file(load):
    load(small(*[(5, 4)] * 400))
    rows = list(Response.objects.order_by("pk").values_list("source_row", flat=True))
    assert sorted(rows) == list(range(2, 402))
    assert abs(np.corrcoef(rows, range(400))[0, 1]) < 0.35


@given(st.text("好课，。 aZ１9\n", max_size=12), st.text("好课，。 ", max_size=12))
def test_masking_changes_only_the_name_and_number(before, after):
    assert mask(before + after, STUDENT[:2]) == before + after
    assert mask(f"{before}赵小雨{after}3229000111", STUDENT[:2]) == f"{before}***{after}***"


@pytest.mark.parametrize(
    ("header", "own", "said"),
    [
        ("昵称", "小雨点", "我是小雨点"),
        ("学生姓名", "赵小雨", "我是趙小雨"),
        ("学生姓名", "赵小雨", "我是赵\u200b小雨"),
        ("学生", "赵小雨(3229000111)", "我是赵小雨"),
        ("学号/姓名", "3229000111 赵小雨", "我是3229000111"),
    ],
)
def test_a_students_name_is_masked_however_it_is_given(load, header, own, said):
    load(small([5, own, said], items=["讲课清楚", header, "评语"]))
    assert comments() == ["我是***"]


@pytest.mark.parametrize("header", ["意見提供者", "Feedback from"])
@pytest.mark.parametrize("name", ["陳小雨", "Alice Smith", "上官小雨"])
def test_names_in_any_script_are_not_taken_for_comments(load, header, name):
    load(small([5, name], [4, name], items=["讲课清楚", header]))
    assert name not in everything_stored()
