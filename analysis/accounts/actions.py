"""What the audit page calls each action, and the keys and values of its details."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from analysis.reports.headings import TITLES
from analysis.review.wording import OUTCOME_NAMES, QUEUE_NAMES, STATUS_NAMES

ACTIONS: dict[str, Any] = {
    "create_account": _("新建账号"),
    "change_account": _("修改账号或角色"),
    "staff_list": _("导入教职工名单"),
    "issue_link": _("生成一次性链接"),
    "download_links": _("下载激活链接"),
    "mail_links": _("发送链接邮件"),
    "use_link": _("通过链接设置密码"),
    "forgotten_password": _("申请重设密码"),
    "change_password": _("修改密码"),
    "import": _("导入"),
    "undo_import": _("撤销导入"),
    "rename_teacher": _("教师改名"),
    "merge_teachers": _("合并教师"),
    "token_create": _("创建 API 令牌"),
    "token_revoke": _("撤销 API 令牌"),
    "export": _("导出"),
    "report": _("下载报告"),
    "report_archive": _("下载全部教师报告"),
    "publish": _("发布"),
    "withdraw": _("撤回发布"),
    "schedule": _("定时发布"),
    "change_settings": _("修改学期设置"),
    "start_analysis": _("开始分析"),
    "cancel_analysis": _("取消分析"),
    "view_held": _("查看暂扣的评论"),
    "decide": _("审核决定"),
    "undo_decision": _("撤销审核决定"),
    "correct": _("更正"),
    "undo_correction": _("撤销更正"),
    "case_update": _("更新处理状态"),
    "reveal_source": _("查看评论的来源行"),
    "erase_comment": _("永久删除评论"),
    "erase_semester": _("永久删除学期"),
    "draw_sample": _("抽取样本"),
    "spot_check": _("抽查"),
}

DETAILS: dict[str, Any] = {
    "account": _("账号"),
    "name": _("名称"),
    "email": _("邮箱"),
    "teacher": _("教师"),
    "departments": _("学院"),
    "administrator": _("管理员"),
    "welfare": _("学生关怀审核人"),
    "misconduct": _("师德问题审核人"),
    "active": _("允许登录"),
    "address": _("网络地址"),
    "created": _("新建"),
    "changed": _("更新"),
    "count": _("数量"),
    "classes": pgettext_lazy("several", "教学班"),
    "release": _("版本"),
    "by": _("汇总方式"),
    "format": _("格式"),
    "queue": _("队列"),
    "decision": _("决定"),
    "sentiment": _("情感"),
    "status": _("状态"),
    "subject": _("对象"),
    "batch": _("导入编号"),
    "files": _("文件"),
    "mode": _("方式"),
    "duplicate": _("重复的教师"),
    "kept": _("保留"),
    "accepted": _("仍然更新"),
    "at": _("时间"),
    "again": _("全部重新分析"),
    "days": _("有效天数"),
    "may_import": _("允许导入"),
    "min_responses": _("显示所需的答卷数"),
    "min_ranked": _("排名所需的答卷数"),
    "comment": _("评论编号"),
    "comments": _("评论编号"),
}

VALUES: dict[str, Any] = {
    f"{detail}={key}": name
    for detail, names in {
        "queue": QUEUE_NAMES,
        "decision": OUTCOME_NAMES,
        "sentiment": OUTCOME_NAMES,
        "status": STATUS_NAMES,
        "by": TITLES,
        "subject": {"university": _("全校")},
        "mode": {"replace": _("替换"), "append": _("追加")},
    }.items()
    for key, name in names.items()
}
