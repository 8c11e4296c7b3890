"""The parameters that narrow results."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s

from analysis.api.base import Input, PageQuery
from ml.labels import EMOTIONS, INDICATORS, POLARITIES, SENTIMENTS

MOST_THEMES = 50


def _id(help_text: Any) -> s.IntegerField:
    return s.IntegerField(required=False, min_value=1, max_value=2**53, help_text=help_text)


def _words(help_text: Any) -> s.CharField:
    return s.CharField(required=False, max_length=200, trim_whitespace=False, help_text=help_text)


class RoleQuery(Input):
    role = s.ChoiceField(
        ["own"], required=False, help_text=_("管理员以本人的教师或院长身份查看已发布的结果")
    )


class SemesterQuery(PageQuery, RoleQuery):
    pass


class ScopeQuery(RoleQuery):
    teacher = _id(_("教师的 id"))
    staff_number = _words(_("教师的工号，可以代替 teacher"))
    course = _id(_("课程的 id"))
    department = _id(_("开课学院的 id"))
    questionnaire = _id(_("问卷的 id"))
    course_type = _words(_("课程类型"))
    unit = _words(_("教学班结果里的 unit"))


class ListQuery(PageQuery, ScopeQuery):
    pass


class CommentQuery(ListQuery):
    search = _words(_("评语须包含的词，用空格分开"))
    sentiment = s.ChoiceField(SENTIMENTS, required=False)
    indicator = s.ChoiceField(INDICATORS, required=False)
    polarity = s.ChoiceField(POLARITIES, required=False)
    theme = _words(_("主题结果里的 theme"))
    emotion = s.ChoiceField(EMOTIONS, required=False)
    status = s.ChoiceField(["counted", "noise", "boilerplate"], required=False)


class ThemeQuery(ScopeQuery):
    most = s.IntegerField(min_value=1, max_value=MOST_THEMES, default=5, help_text=_("每类几项"))
