from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.api.base import Endpoint, Input, checked, described
from analysis.api.prediction import predict
from analysis.api.shapes import Opinion, SpanField
from ml.labels import EMOTIONS, FLAGS, SENTIMENTS

MOST_TEXTS = 100
LONGEST_TEXT = 2000
MOST_CHARACTERS = 20_000


class TextField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class TextsField(serializers.ListField):
    def to_internal_value(self, data: Any) -> list[Any]:
        # DRF would check every item before it counted them.
        if isinstance(data, list) and len(data) > MOST_TEXTS:
            self.fail("max_length", max_length=MOST_TEXTS)
        return super().to_internal_value(data)


class Texts(Input):
    texts = TextsField(
        child=TextField(max_length=LONGEST_TEXT, allow_blank=True, trim_whitespace=False),
        min_length=1,
        max_length=MOST_TEXTS,
    )

    def validate_texts(self, texts: list[str]) -> list[str]:
        if sum(map(len, texts)) > MOST_CHARACTERS:
            message = _("一次最多预测 %(limit)d 个字。") % {"limit": MOST_CHARACTERS}
            raise serializers.ValidationError(message)
        return texts


class Verdict(serializers.Serializer[Any]):
    text = serializers.CharField()
    sentiment = serializers.ChoiceField(SENTIMENTS)
    scores = serializers.DictField(child=serializers.FloatField(), help_text=_("各情感的概率"))
    emotion = serializers.ChoiceField(EMOTIONS, allow_null=True)
    flags = serializers.ListField(child=serializers.ChoiceField(FLAGS))
    flag_scores = serializers.DictField(child=serializers.FloatField())
    marks = serializers.ListField(child=serializers.CharField())
    opinions = Opinion(many=True)
    attended = serializers.ListField(child=SpanField())


class Prediction(serializers.Serializer[Any]):
    model = serializers.CharField()
    results = Verdict(many=True)


class Predict(Endpoint):
    post_rate = "predict"

    @described(
        "predict",
        _("分析任意文本，文本不会保存"),
        Prediction,
        request=Texts,
        refusals=(413, 415, 503),
    )
    def post(self, request: Request) -> Response:
        return Response(Prediction(predict(checked(Texts, request.data)["texts"])).data)
