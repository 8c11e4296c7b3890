"""Where a semester stands: imported, analysed, published or withdrawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from analysis.models import Edition, Run, Semester, State


@dataclass(frozen=True, slots=True)
class Standing:
    semester: Semester
    draft: Edition | None
    release: Edition | None  # the last, withdrawn or not
    analysing: bool

    @property
    def published(self) -> bool:
        return self.release is not None and self.release.state == Edition.State.PUBLISHED

    @property
    def analysed(self) -> bool:
        return self.draft is not None and not self.draft.unanalysed

    @property
    def state(self) -> str:
        if self.release:
            return self.release.state
        return "analysing" if self.analysing else "analysed" if self.analysed else "imported"

    @property
    def label(self) -> str:
        return {
            "imported": _("已导入"),
            "analysing": _("正在分析"),
            "analysed": _("已分析"),
            "published": _("已发布"),
            "withdrawn": _("已撤回"),
        }[self.state]


def standings(semesters: Sequence[Semester]) -> list[Standing]:
    current = Q(state__in=[Edition.State.DRAFT, Edition.State.PUBLISHED, Edition.State.WITHDRAWN])
    editions = Edition.objects.filter(current, semester__in=semesters).order_by("pk")
    latest = {(edition.semester_id, bool(edition.number)): edition for edition in editions}
    running = set(Run.objects.filter(state=State.RUNNING).values_list("semester_id", flat=True))
    return [
        Standing(one, latest.get((one.pk, False)), latest.get((one.pk, True)), one.pk in running)
        for one in semesters
    ]
