"""Making sure that each welfare and misconduct case reaches a person."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from analysis import access
from analysis.accounts.roles import administrators
from analysis.labels import FLAG_NAMES
from analysis.models import CASES, Referral, Semester, User
from analysis.review import outbox
from analysis.review.rights import not_own, reviewers_of, taught_by


def announce_cases(semester: Semester, queue: str, class_ids: Collection[int]) -> None:
    """Mail the named reviewers, and the administrators of any case that none of them may read."""
    if not settings.EMAIL_HOST:
        return
    cases = semester.referrals.filter(queue=queue, teaching_class__in=class_ids)
    reviewers = list(reviewers_of(queue))
    unattended = cases.filter(_beyond(reviewers))
    with outbox.site_language():
        about = {"semester": semester, "kind": FLAG_NAMES[queue]}
        outbox.post(
            [user for user in reviewers if cases.filter(not_own(user)).exists()],
            semester,
            queue,
            _("有新的“%(kind)s”评语等待处理") % about,
            _("学期 %(semester)s 发现了可能涉及“%(kind)s”的评语，请尽快登录处理。") % about,
            reverse("review-queue", args=[semester.name, queue]),
        )
        outbox.post(
            [user for user in administrators() if unattended.filter(not_own(user)).exists()],
            semester,
            f"no-{queue}",
            _("“%(kind)s”评语无人处理") % about,
            _("学期 %(semester)s 有“%(kind)s”评语没有审核人可以查看，请尽快指定审核人。") % about,
            reverse("review"),
        )


def _beyond(reviewers: Collection[User]) -> Q:
    """The classes that none of them may review, which is every class if there are none."""
    teachers = {access.own_teacher(user) for user in reviewers}
    if None in teachers:
        return Q(pk__in=[])
    return Q(*(taught_by(teacher) for teacher in teachers if teacher))


def staffing_warnings(administrator: User | None = None) -> list[str]:
    """Where cases can reach nobody. Counts leave out the administrator's own classes."""
    cases = Referral.objects.filter(not_own(administrator) if administrator else Q())
    cases = cases.exclude(status=Referral.Status.DONE)
    warnings = []
    for queue in CASES:
        reviewers = list(reviewers_of(queue))
        count = cases.filter(_beyond(reviewers), queue=queue).count()
        teachers = {access.own_teacher(user) for user in reviewers}
        if not reviewers and count:
            message = _(
                "尚未指定“%(kind)s”审核人：已有 %(count)d 条此类评语被扣留，却没有人能看到。"
            )
        elif not reviewers:
            message = _("尚未指定“%(kind)s”审核人：此类评语会被扣留，却没有人能看到。")
        elif count:
            message = _("有 %(count)d 条“%(kind)s”评语出自审核人本人的教学班，需要另一位审核人。")
        elif len(teachers) == 1 and None not in teachers:
            message = _(
                "“%(kind)s”只有一位审核人，且本人授课：其教学班的此类评语需要另一位审核人。"
            )
        else:
            continue
        warnings.append(message % {"kind": FLAG_NAMES[queue], "count": count})
    return warnings
