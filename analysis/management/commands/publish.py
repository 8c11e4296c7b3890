from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis import access
from analysis.management.base import EvalsiteCommand, find_semester
from analysis.models import FEWEST_RESPONSES, Semester, Unit
from analysis.publication.plan import Change
from analysis.publication.releases import PublicationError, publish, withdraw

LISTED = 20


class Command(EvalsiteCommand):
    help = "Open a semester's results to teachers and deans, as its next numbered release."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("semester", help="like 2025-2026-1")
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--dry-run", action="store_true", help="only show the difference")
        choice.add_argument(
            "--include-small-changes",
            action="store_true",
            help="also update classes whose responses changed by fewer than 5, "
            "although a teacher could then work out those students' answers",
        )
        choice.add_argument("--withdraw", action="store_true", help="close the results again")

    def handle(self, *args: Any, **options: Any) -> None:
        semester = find_semester(options["semester"])
        try:
            if options["withdraw"]:
                withdraw(semester)
                self.stdout.write(_("已撤回学期 %(semester)s 的发布。") % {"semester": semester})
            else:
                self._publish(semester, options["include_small_changes"], options["dry_run"])
        except PublicationError as error:
            raise CommandError(error) from error

    def _publish(self, semester: Semester, include_small: bool, dry_run: bool) -> None:
        changes, basis = access.difference(access.COMMAND_LINE, semester)
        self._show([change for change in changes if include_small or not change.kept])
        kept = [change for change in changes if change.kept]
        if kept and not include_small:
            warning = _(
                "警告：以下教学班的答卷变动不足 %(fewest)d 份，"
                "或与先前的发布对比会暴露少数学生的答卷，因此保持原样。"
                "确需更新时，请加上 --include-small-changes。"
            )
            self.tell("\n".join([warning % {"fewest": FEWEST_RESPONSES}, *map(_describe, kept)]))
        draft = access.results(access.COMMAND_LINE, semester)
        if draft and (total := draft.total()) and (held := total.left_out["held"]):
            message = _("有 %(count)d 条评语尚未筛查或暂被扣留，不会向教师和院长显示。")
            self.tell(message % {"count": held})
        if not dry_run:
            accept = {change.unit.key for change in kept if include_small}
            release = publish(semester, accept=accept, basis=basis)
            message = _("学期 %(semester)s 已发布，这是第 %(number)d 版。")
            self.stdout.write(message % {"semester": semester, "number": release.number})

    def _show(self, changes: list[Change]) -> None:
        message = _(
            "与上一版相比：新增 %(added)d 项结果，更新 %(changed)d 项，移除 %(removed)d 项。"
        )
        self.stdout.write(message % Counter(change.kind for change in changes))
        altered = [change for change in changes if change.before]
        for change in altered[:LISTED]:
            self.stdout.write(_describe(change))
        if len(altered) > LISTED:
            self.stdout.write(_("另有 %(count)d 项未列出。") % {"count": len(altered) - LISTED})


def _describe(change: Change) -> str:
    unit = change.unit
    return f"  {unit.code} {unit.title}: {_figures(change.before)} → {_figures(change.after)}"


def _figures(unit: Unit | None) -> str:
    if unit is None:
        return _("不显示")
    score = "—" if unit.score is None else f"{unit.score:.2f}"
    return _("%(responses)d 份答卷，%(score)s 分") % {"responses": unit.responses, "score": score}
