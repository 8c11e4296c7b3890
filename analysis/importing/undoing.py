from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.importing.problems import Refused
from analysis.importing.service import import_lock
from analysis.importing.storing import DETAILS, move
from analysis.models import ClassChange, Import, Response, Semester, User, audit
from analysis.stats.draft import summarise

# A class keeps the teachers it has now, who may have been merged since.
_RESTORED = [detail for detail in DETAILS if detail != "team"]


def undo(batch: Import, user: User | None = None) -> None:
    """Removes an import's responses from the draft, and brings back those that it replaced."""
    semesters = list(Semester.objects.filter(name__in=batch.semesters).order_by("name"))
    with import_lock(), transaction.atomic():
        for semester in semesters:
            semester.lock()
        batch.refresh_from_db()
        _check(batch)
        batch.responses.all().delete()
        for change in batch.changes.filter(before__isnull=False).select_related("teaching_class"):
            _restore(change)
        move(batch.replaced.all(), Response)
        batch.changes.all().delete()
        batch.undone_at = timezone.now()
        batch.save()
        for semester in semesters:
            audit(user, "undo_import", semester, batch=batch.pk, files=batch.files)
    for semester in semesters:
        summarise(semester)


def _check(batch: Import) -> None:
    if batch.undone_at:
        raise Refused(_("第 %(number)d 次导入已经撤销过了。") % {"number": batch.pk})
    later = ClassChange.objects.filter(
        batch__gt=batch.pk, teaching_class__in=batch.changes.values("teaching_class")
    ).order_by("batch")
    if change := later.last():
        message = _("之后的第 %(number)d 次导入也改动了这些教学班，请先撤销它。")
        raise Refused(message % {"number": change.batch_id})


def _restore(change: ClassChange) -> None:
    row, before = change.teaching_class, change.before or {}
    if all(getattr(row, detail) == before[detail] for detail in _RESTORED):
        return
    if row.questionnaire_id != before["questionnaire_id"] and row.responses.exists():
        message = _("教学班 %(code)s 在这次导入之后并入了别的答卷，无法恢复原来的问卷。")
        raise Refused(message % {"code": row.code})
    for detail in _RESTORED:
        setattr(row, detail, before[detail])
    row.save(update_fields=_RESTORED)
