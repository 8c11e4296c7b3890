from django.urls import reverse

from analysis.models import Teacher
from tests import factories as make
from tests.pages.campus import FAST, LAST, THIS, taught
from tests.pages.reading import department_url, opened, section, words


def test_a_dean_reads_who_needs_attention_and_why(client, campus):
    client.force_login(make.user(dean_of=["数学学院"]))
    page = opened(client, "/")

    listed = [words(entry) for entry in page.get_element_by_id("attention").iter("li")]
    by_teacher = {n: entry for entry in listed for n in ("001", "002", "003") if n in entry}
    assert len(listed) == 3
    assert "提到“讲得太快”的评语占 38%" in by_teacher["001"]
    assert "得分从 2024-2025-2 学期的" in by_teacher["002"]
    assert "负面评语却占 50%" in by_teacher["003"]
    assert "教师004" in section(page, "standouts")
    assert "教师001" not in section(page, "standouts")
    assert "高等数学 2 个班" in section(page, "sections")
    weakest = page.get_element_by_id("heat").find(".//tbody/tr")
    assert "教师002" in words(weakest)
    assert weakest.xpath("td/@data-heat") == ["-3", "-3"]


def test_last_semesters_list_says_what_became_of_each_class(client, campus):
    later = "2025-2026-2"
    taught(later, "001", "高等数学", 4.5)
    taught(later, "002", "高等数学", 3.2, FAST)
    for number in ("004", "005", "006"):
        taught(later, number, "概率论", 4.5)
    make.release(later)
    client.force_login(make.user(dean_of=["数学学院"]))

    page = opened(client, department_url(term=later))

    entries = [words(entry) for entry in page.get_element_by_id("followed").iter("li")]
    for number, verdict in (("001", "已有改善"), ("002", "仍需关注"), ("003", "本学期无结果")):
        assert [verdict in entry for entry in entries if f"教师{number}" in entry] == [True]


def test_a_fall_is_seen_across_a_merge_and_in_a_course_that_runs_once_a_year(client, themed):
    taught("2024-2025-1", "009", "高等数学", 4.8)
    taught(LAST, "009", "线性代数", 3.5)
    make.release("2024-2025-1")
    make.release(LAST)
    Teacher.objects.filter(number="009").update(merged_into=make.teacher("001"))
    taught(THIS, "001", "高等数学", 3.5)
    make.release()
    client.force_login(make.user(dean_of=["数学学院"]))

    assert "得分从 2024-2025-1 学期的" in section(opened(client, "/"), "attention")


def test_withholding_the_complaints_takes_a_class_off_the_list(client, themed):
    faulted = taught(THIS, "001", "高等数学", said=["语速太快"] * 9)
    taught(THIS, "002", "高等数学", size=60)
    make.release()
    client.force_login(make.user(dean_of=["数学学院"]))
    assert "讲得太快" in section(opened(client, "/"), "attention")

    make.decide(faulted, "语速太快", "withhold")

    assert "本学期没有需要特别关注的教学班" in section(opened(client, "/"), "attention")


def test_the_office_reads_how_the_university_did(client, campus):
    client.force_login(make.administrator())
    page = opened(client, "/")

    assert "物理学院" in section(page, "departments")
    assert "86%96/112" in section(page, "departments")
    assert "选修" in section(page, "course-types")
    assert "设备器材旧或不足" in section(page, "rising")
    assert "作业和任务多" not in section(page, "rising")
    assert "物理学院 17%16/96" in section(page, "facilities")
    top_band = page.get_element_by_id("bands").xpath(".//tr[th='≥ 95']//a/@href")[0]
    assert "教师004" in words(opened(client, top_band))
    assert "教师002" not in words(opened(client, top_band))


def test_ranks_stay_within_a_questionnaire_and_need_ten_responses(client, themed):
    taught(THIS, "001", "高等数学", 4.0)
    taught(THIS, "002", "高等数学", 3.0)
    taught(THIS, "003", "高等数学", 5.0, size=9)
    taught(THIS, "004", "篮球", 5.0, form="体育课")
    taught(THIS, "005", "篮球", 4.5, form="体育课")
    make.analyse()
    client.force_login(make.administrator())

    rows = opened(client, reverse("teachers", args=[THIS])).xpath("//tbody/tr")

    assert [(words(row[0][0]), words(row[-1]), words(row[1])) for row in rows] == [
        ("教师001", "理论课", "1/2"),
        ("教师002", "理论课", "2/2"),
        ("教师003", "理论课", "不参加排名"),
        ("教师004", "体育课", "1/2"),
        ("教师005", "体育课", "2/2"),
    ]
