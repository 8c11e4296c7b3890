import re

import pytest
from django.urls import reverse
from lxml import html

from tests import factories as make
from tests.language.source import CHINESE
from tests.pages.campus import CLAUSES, THIS
from tests.privacy import planted
from tests.privacy.contents import text_of
from tests.privacy.routes import routes

# What the tests' own universities wrote, which no language changes; and the way back to Chinese.
NAMES = r"教师0\d\d|[数物][学理]学院|高等数学|线性代数|概率论|大学物理|力学|数论|[必选]修|理论课"
WORDS = r"第\d题|教学态度|讲解清楚|态度|好|讲得|差|建议|改进|我是|电话|，"
DATA = re.compile("|".join([*CLAUSES, NAMES, WORDS, "中文"]))
# These have the headers of files, or the Chinese names of fonts in a workbook.
SKIPPED = {"import-template", "import-upload", "api-import", "accounts-template"}


def chinese_in(response):
    text = text_of(response)
    if "html" in response.get("Content-Type", "") and response.content:
        page = html.fromstring(response.text)
        text = " ".join([page.text_content(), *page.xpath("//@*")])
    # Charts are JSON, and a PDF's lines break anywhere.
    text = re.sub(r"\\u(\w{4})", lambda escape: chr(int(escape[1], 16)), text)
    return CHINESE.findall(DATA.sub("", re.sub(r"[\s\u200b]", "", text)))


def test_no_route_has_chinese_of_its_own(english, analyzer, tmp_path):
    users = planted.plant(tmp_path)
    found = {}
    for role in ("officer", "welfare reviewer"):
        english.force_login(users[role])
        for name, route in routes().items():
            if name not in SKIPPED and (role == "officer") == ("officer" in route.audience):
                path, query = route.requests[0]
                response = english.get(f"{reverse(name, args=path)}?{query}", follow=True)
                found[name] = chinese_in(response)

    assert {name: words for name, words in found.items() if words} == {}
    assert {"overview", "review-case", "audit", "api-schema"} <= found.keys()


@pytest.mark.parametrize(
    ("role", "report", "says"),
    [
        ({"teaches": "001"}, "report-teacher", "What became of last semester's problems"),
        ({"dean_of": ["数学学院"]}, "report-department", "Classes that need attention"),
        ({"is_administrator": True}, "report-university", "Departments compared"),
    ],
)
def test_first_pages_and_reports_are_english(english, campus, role, report, says):
    english.force_login(make.user(**role))
    subject = {"report-teacher": [make.teacher().pk], "report-department": [make.department().pk]}

    page = english.get("/", follow=True)
    pdf = english.get(reverse(report, args=[THIS, *subject.get(report, [])]))

    assert says in page.text
    assert pdf["Content-Type"] == "application/pdf"
    assert chinese_in(page) == chinese_in(pdf) == []
