"""What reviewers call the queues, and what can be done in them."""

from django.utils.translation import gettext_lazy as _

from analysis.labels import FLAG_NAMES, SENTIMENT_NAMES

QUEUE_NAMES = {
    **{flag: FLAG_NAMES[flag] for flag in ("welfare", "misconduct", "abuse")},
    "unreadable": _("无法识读"),
    "contact": _("含号码或联系方式"),
    "doubt": _("模型拿不准"),
    "manual": _("手动处理"),
}
QUEUE_HINTS = {
    "welfare": _("学生可能处于困境或危险之中。只有指定的审核人能看到，放行前教师和院长看不到。"),
    "misconduct": _("反映教师可能有严重失当行为。只有指定的审核人能看到，放行前教师和院长看不到。"),
    "abuse": _("可能含有辱骂或人身攻击，放行前教师和院长看不到。"),
    "unreadable": _("使用了模型不懂的语言，或未能筛查，放行前教师和院长看不到。"),
    "contact": _("可能含有电话、学号、邮箱或聊天账号。不处理也会显示，但号码已用星号遮盖。"),
    "doubt": _("模型之间有分歧或把握不大。不处理则沿用模型的判断。"),
    "manual": _("没有被模型标记，而由管理员扣留或涂黑的评语。"),
}
TAB_NAMES = {"waiting": _("待处理"), "following": _("跟进中"), "done": _("已处理")}
STATUS_NAMES = {**TAB_NAMES, "done": _("已结案")}
ACTION_NAMES = {
    **SENTIMENT_NAMES,
    "release": _("放行"),
    "withhold": _("扣留"),
    "redact": _("涂黑后放行"),
    "unmask": _("不遮盖，原样放行"),
}
CONTACT_ACTION_NAMES = {**ACTION_NAMES, "release": _("遮盖后放行")}
CASE_ACTION_NAMES = {
    "release": _("放行并结案"),
    "withhold": _("扣留并结案"),
    "redact": _("涂黑放行并结案"),
    "follow": _("跟进"),
}
OUTCOME_NAMES = {
    **SENTIMENT_NAMES,
    "release": _("已放行"),
    "withhold": _("已扣留"),
    "redact": _("已涂黑"),
    "unmask": _("已原样放行"),
}
