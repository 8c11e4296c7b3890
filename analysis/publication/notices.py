"""The mail that tells teachers of a release."""

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from analysis.models import Edition, Unit, User
from analysis.review import outbox

TOPIC = "release"


def announce_release(release: Edition, replaced: Edition | None) -> None:
    """Only to teachers who have something to see that `replaced` did not show them."""
    if not settings.EMAIL_HOST:
        return
    units = Unit.objects.filter(placements__edition=release)
    if replaced:
        units = units.exclude(placements__edition=replaced)
    taught = Unit.teachers.through.objects.filter(unit__in=units)
    teachers = taught.values("teacher_id")
    users = User.objects.filter(Q(teacher__in=teachers) | Q(teacher__merged_into__in=teachers))
    about = {"semester": release.semester}
    with outbox.site_language():
        subject = _("%(semester)s 学期的评教结果已发布") % about
        if replaced:
            subject = _("%(semester)s 学期的评教结果已更新") % about
        text = _("您可以登录查看本人在 %(semester)s 学期的评教结果。") % about
        outbox.post(users, release.semester, TOPIC, subject, text, "/")


def cancel_notices(release: Edition) -> None:
    release.semester.mails.filter(topic=TOPIC, due_at__isnull=False).delete()
