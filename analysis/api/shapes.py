"""The shapes of the answers. They name and round what access and insights give, and no more."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from analysis.stats.shares import Share
from ml.labels import EMOTIONS, INDICATORS, POLARITIES, SENTIMENTS

Shape = s.Serializer[Any]


def _pair(kind: str) -> dict[str, Any]:
    return {"type": "array", "items": {"type": kind}, "minItems": 2, "maxItems": 2}


@extend_schema_field(
    _pair("integer") | {"description": _("在原文中的起止位置，按字符计，不含终点")}
)
class SpanField(s.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Any) -> list[int]:
        return list(value)


@extend_schema_field(
    {
        "type": "object",
        "properties": {
            "count": {"type": "integer"},
            "n": {"type": "integer"},
            "value": {"type": "number", "nullable": True},
            "interval": _pair("number") | {"description": _("95% 区间")},
        },
        "required": ["count", "n", "value", "interval"],
    },
    component_name="Share",
)
class ShareField(s.Field[Any, Any, Any, Any]):
    def to_representation(self, value: Share) -> dict[str, Any]:
        return {
            "count": value.count,
            "n": value.n,
            "value": value.value and round(value.value, 4),
            "interval": [round(end, 4) for end in value.interval],
        }


class ScoreField(s.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def to_representation(self, value: float) -> Any:
        return round(value, 2)


class Named(Shape):
    id = s.IntegerField(source="key")
    name = s.CharField()


class Teacher(Named):
    staff_number = s.CharField(source="code")


class Indicator(Shape):
    score = ScoreField()
    mentions = s.IntegerField()
    polarities = s.DictField(child=ShareField())


class Figures(Shape):
    classes = s.IntegerField()
    responses = s.IntegerField()
    response_rate = ShareField()
    score = ScoreField(help_text=_("评教得分，满分 100"))
    comments = s.IntegerField()
    left_out = s.DictField(child=s.IntegerField(), help_text=_("未计入比例的评语"))
    sentiments = s.DictField(child=ShareField())
    indicators = s.DictField(child=Indicator())


class Item(Shape):
    questionnaire = s.IntegerField(source="item.questionnaire_id")
    text = s.CharField(source="item.text")
    indicator = s.CharField(source="item.indicator")
    answers = s.IntegerField()
    score = ScoreField()
    distribution = s.DictField(child=s.IntegerField())


class FullFigures(Figures):
    rated = s.IntegerField(help_text=_("有总分的答卷"))
    dropped = s.IntegerField(help_text=_("计算得分时去掉的最高和最低总分"))
    items = Item(many=True)
    emotions = s.DictField(child=ShareField())


class Summary(Shape):
    semester = s.CharField()
    release = s.IntegerField(allow_null=True, help_text=_("发布的版次；草稿为 null"))
    figures = FullFigures()
    department = Figures(allow_null=True, help_text=_("所选学院的整体结果"))
    university = Figures(allow_null=True)


class Semester(Shape):
    semester = s.CharField(source="name")


class Term(Shape):
    semester = s.CharField()
    figures = Figures()


class TeacherResult(Teacher):
    figures = Figures()


class CourseResult(Named):
    code = s.CharField()
    figures = Figures()


class DepartmentResult(Named):
    figures = Figures()


class CourseTypeResult(Shape):
    name = s.CharField()
    figures = Figures()


class TeachingClass(Shape):
    unit = s.CharField(source="key")
    class_id = s.CharField(source="code")
    pooled = s.BooleanField(help_text=_("是否由几个小班合并而成"))
    course = s.CharField(source="name")
    course_id = s.IntegerField(allow_null=True)
    course_type = s.CharField()
    questionnaire = s.IntegerField(source="questionnaire_id")
    department = Named()
    teachers = Teacher(many=True)
    responses = s.IntegerField()
    score = ScoreField()


class ClassResult(TeachingClass):
    figures = Figures()


class Opinion(Shape):
    indicator = s.ChoiceField(INDICATORS)
    polarity = s.ChoiceField(POLARITIES)
    clause = SpanField()
    term = SpanField(allow_null=True)
    theme = s.CharField()


class Comment(Shape):
    unit = s.CharField()
    text = s.CharField()
    status = s.CharField()
    sentiment = s.ChoiceField(SENTIMENTS, allow_null=True)
    emotion = s.ChoiceField(EMOTIONS, allow_null=True)
    corrected = s.BooleanField()
    opinions = Opinion(many=True)
    attended = s.ListField(child=SpanField())


class Point(Shape):
    theme = s.CharField(source="key")
    title = s.CharField()
    polarity = s.ChoiceField(POLARITIES)
    share = ShareField()
    quotes = s.ListField(child=s.CharField())


class Themes(Shape):
    strengths = Point(many=True)
    problems = Point(many=True)
    suggestions = Point(many=True)
    conditions = Point(many=True)


class Reason(Shape):
    kind = s.CharField()
    words = s.CharField()
    filters = s.DictField(child=s.CharField(), help_text=_("用来查出相关评语的参数"))


class Concern(Shape):
    result = TeachingClass()
    reasons = Reason(many=True)


class Outcome(Shape):
    concern = Concern()
    verdict = s.CharField()
    words = s.CharField()


class Rank(Shape):
    teacher = Teacher(source="group")
    questionnaire = Named()
    responses = s.IntegerField(source="group.responses")
    score = ScoreField(source="group.score")
    adjusted = ScoreField(help_text=_("向平均分收缩后的得分，排名以它为准"))
    interval = s.ListField(child=ScoreField(), allow_null=True)
    rank = s.IntegerField(allow_null=True, help_text=_("答卷不足时为 null"))
    of = s.IntegerField()
