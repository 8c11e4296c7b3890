"""What readers call the labels of ml.labels."""

from django.utils.translation import gettext_lazy as _

INDICATOR_NAMES = {
    "attitude": _("教学态度"),
    "content": _("教学内容"),
    "method": _("教学方法"),
    "skill": _("教学技能"),
    "gain": _("学习收获"),
    "assessment": _("考核评价"),
    "workload": _("课业负担"),
    "conditions": _("教学条件"),
    "overall": _("总体评价"),
}
SENTIMENT_NAMES = {
    "positive": _("正面"),
    "negative": _("负面"),
    "mixed": _("有褒有贬"),
    "neutral": _("中性"),
}
POLARITY_NAMES = {
    "positive": _("肯定"),
    "negative": _("批评"),
    "neutral": _("中性"),
    "suggestion": _("建议"),
}
EMOTION_NAMES = {
    "none": _("无明显情绪"),
    "like": _("喜爱"),
    "happiness": _("高兴"),
    "sadness": _("失落"),
    "anger": _("愤怒"),
    "disgust": _("反感"),
    "fear": _("担忧"),
    "surprise": _("惊讶"),
}
FLAG_NAMES = {
    "abuse": _("辱骂攻击"),
    "misconduct": _("师德问题反映"),
    "welfare": _("学生身心状况"),
    "noise": _("无实质内容"),
}
STATUS_NAMES = {
    "counted": _("计入统计"),
    "noise": _("无实质内容"),
    "boilerplate": _("重复套话"),
    "held": _("暂缓显示"),
}
