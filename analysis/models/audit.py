from typing import Any

from django.db import models

from analysis.models.accounts import User
from analysis.models.catalogue import Teacher

__all__ = ["AuditEntry", "audit"]


class AuditEntry(models.Model):
    at = models.DateTimeField(auto_now_add=True)
    # Names, not keys: an entry outlives the account and the semester. No actor means the
    # command line or the schedule.
    actor = models.CharField(max_length=150, blank=True)
    semester = models.CharField(max_length=20, blank=True)
    action = models.CharField(max_length=40, db_index=True)
    details = models.JSONField(default=dict)
    # Like |3||17|: the teachers of the classes concerned, from whom the entry is hidden.
    teachers = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]


def audit(user: User | None, action: str, semester: object = "", **details: Any) -> None:
    """Every administrator reads the details, so they never include a comment's text or row.

    `classes` lists the ids of the classes concerned, and hides the entry from their teachers.
    """
    concerned = Teacher.objects.filter(classes__in=details.get("classes", [])).distinct()
    AuditEntry.objects.create(
        actor=user.username if user else "",
        action=action,
        semester=str(semester),
        details=details,
        teachers="".join(f"|{pk}|" for pk in concerned.values_list("pk", flat=True)),
    )
