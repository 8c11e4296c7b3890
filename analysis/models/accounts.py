from django.contrib.auth.models import AbstractUser
from django.db import models

from analysis.models.catalogue import Department, Teacher

__all__ = ["User"]


class User(AbstractUser):
    """Roles combine: `teacher` makes a teacher, and any `departments` a dean."""

    name = models.CharField(max_length=150, blank=True)
    teacher = models.ForeignKey(
        Teacher, models.SET_NULL, null=True, blank=True, related_name="users"
    )
    departments = models.ManyToManyField(Department, blank=True, related_name="deans")
    is_administrator = models.BooleanField(default=False)
    # The named reviewers, to whom welfare and misconduct comments go.
    reviews_welfare = models.BooleanField(default=False)
    reviews_misconduct = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name or self.username
