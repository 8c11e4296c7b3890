from django.contrib.auth.models import AbstractUser
from django.db import models

from analysis.models.catalogue import Department, Teacher

__all__ = ["User"]


class User(AbstractUser):
    """Roles combine: `teacher` makes a teacher, and any `departments` a dean."""

    name = models.CharField(max_length=150, blank=True)
    # Protected, since an officer who lost it would have the office's rights on their own classes.
    teacher = models.ForeignKey(
        Teacher, models.PROTECT, null=True, blank=True, related_name="users"
    )
    departments = models.ManyToManyField(Department, blank=True, related_name="deans")
    is_administrator = models.BooleanField(default=False)
    # The named reviewers, to whom welfare and misconduct comments go.
    reviews_welfare = models.BooleanField(default=False)
    reviews_misconduct = models.BooleanField(default=False)
    # Set while a one-time link is open. The link is derived from it, and is stored nowhere.
    link_expires = models.DateTimeField(null=True, blank=True, editable=False)
    link_mailed = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.name or self.username
