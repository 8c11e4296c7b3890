import io

import pytest
from django.urls import reverse
from pypdf import PdfReader

from analysis import access
from analysis.insights.themes import Digest, Point
from analysis.models import AuditEntry, Teacher, TeachingClass
from analysis.publication.releases import withdraw
from analysis.reports import blocks, pdf, sections
from analysis.stats.shares import Share
from tests import factories as make
from tests.pages.campus import LAST, THIS
from tests.reports.reading import text_of


@pytest.fixture
def get(client):
    def report(user, subject=None, **query):
        client.force_login(user)
        kind = type(subject).__name__.lower() if subject else "university"
        return client.get(
            reverse(f"report-{kind}", args=[THIS, *([subject.pk] if subject else [])]), query
        )

    return report


def test_a_teacher_reads_their_score_themes_and_what_receded(campus, get):
    teacher = make.user(teaches="001")
    response = get(teacher, make.teacher("001"))
    score = access.results(access.viewer_for(teacher), make.semester()).total().score
    assert response["Content-Type"] == "application/pdf"
    text = text_of(response)
    for words in (
        "教师001",
        f"{score:.2f}",
        "讲得太快9条",
        "语速太快",
        "明显减少",
        "教室的投影仪很暗",
        "第1版",
    ):
        assert words in text
    assert "教师002" not in text
    assert AuditEntry.objects.get(action="report").actor == "someone"


def test_several_semesters_each_get_a_chapter(campus, get):
    teacher = make.user(teaches="001")
    assert "作业实在太多" not in text_of(get(teacher, make.teacher("001")))
    for since in (LAST, "all"):
        text = text_of(get(teacher, make.teacher("001"), since=since))
        assert "作业实在太多" in text and "语速太快" in text and "各学期一览" in text
    assert get(teacher, make.teacher("001"), since="去年").status_code == 400


def test_a_dean_reads_who_needs_help_and_why(campus, get):
    text = text_of(get(make.user(dean_of=["数学学院"]), make.department()))
    listed = text[text.index("需要关注的教学班") : text.index("学生怎么说")]
    assert "教师002" in listed and "得分下滑" in listed and "照本宣科" in listed
    assert "教师005" not in text


def test_the_universitys_report_names_no_teacher(campus, get):
    text = text_of(get(make.administrator()))
    assert "物理学院" in text and "选修" in text and "设备器材旧或不足" in text
    assert "教师00" not in text


def test_nobody_gets_a_report_that_is_not_theirs(campus, get):
    teacher, dean = make.user(teaches="001"), make.user("dean", dean_of=["物理学院"])
    for user, subject in [(teacher, make.teacher("002")), (dean, make.teacher("001"))]:
        assert get(user, subject).status_code == 404
        assert get(user, make.department()).status_code == 404
        assert get(user).status_code == 403
    assert get(dean, make.teacher("005")).status_code == 200
    withdraw(make.semester())
    assert get(teacher, make.teacher("001")).status_code == 404


def test_the_office_gets_the_teachers_own_report_and_no_small_class(campus, get):
    make.teaching_class("小班", 3, ["讲得太快了"], course="冷门课程")
    make.release()
    own = text_of(get(make.user(teaches="001"), make.teacher("001")))
    assert text_of(get(make.administrator(), make.teacher("001"))) == own
    assert "冷门课程" not in own


def test_a_withheld_comment_leaves_the_report_at_once(campus, get):
    teacher = make.user(teaches="001")
    taught = TeachingClass.objects.get(semester__name=THIS, code="001-1")
    make.decide(taught, "教室的投影仪很暗", "withhold")
    text = text_of(get(teacher, make.teacher("001")))
    assert "投影仪" not in text and "暂缓显示1条" in text


def test_an_officer_cannot_preview_their_own_classes(themed, get):
    make.teaching_class()
    make.analyse()
    assert "预览" in text_of(get(make.administrator(), make.teacher()))
    assert get(make.administrator("both", teaches="001"), make.teacher()).status_code == 404


@pytest.mark.parametrize("ratings", [[[]] * 5, [[1, 1]] * 5, [[5, None]] * 5], ids=str)
def test_odd_ratings_and_no_comments_still_give_reports(themed, get, ratings):
    make.teaching_class(responses=ratings)
    make.release()
    office = make.administrator()
    for subject in (make.teacher(), make.department(), None):
        assert "评语里没有提到" in text_of(get(office, subject))


def test_users_words_are_never_markup(themed, get):
    name = '#panic("x")$a_b$*c*<d>@e[f]\\'
    make.teaching_class(course=name, offered_by=name)
    Teacher.objects.update(name=f"{name}\x1b\n")
    make.release()
    response = get(make.administrator(), make.teacher())
    assert text_of(response).count(name) >= 3
    assert not set('\\$<>#"') & set(response["Content-Disposition"])


def test_an_emoji_in_a_quote_is_named_since_the_font_has_none():
    point = Point("clear", "讲解清楚", "positive", Share(1, 1), ["讲得好👍🏻❤️★"])
    (section,) = sections.conditions(Digest([], [], [], [point]))
    assert "“讲得好[表情]★”" in section["blocks"][0]["rows"][0]


def test_rare_and_traditional_characters_are_set_in_the_embedded_font():
    names = "王䶮李堃張喆劉犇陈㛃𬭚买买提·艾力José"
    content = pdf.render(pdf.Report("报告", names, "", "", "", "zh", [blocks.section("啰嗦", "")]))
    assert f"{names}啰嗦" in text_of(content)
    (page,) = PdfReader(io.BytesIO(content)).pages
    fonts = [font["/DescendantFonts"][0] for font in page["/Resources"]["/Font"].values()]
    assert all("NotoSansCJKsc" in font["/BaseFont"] for font in fonts)
    assert all("/FontFile3" in font["/FontDescriptor"] for font in fonts)
