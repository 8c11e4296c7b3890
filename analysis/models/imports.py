from django.conf import settings
from django.db import models

from analysis.models.catalogue import TeachingClass

__all__ = ["ClassChange", "Import", "RememberedMapping", "Upload"]


class Import(models.Model):
    created_at = models.DateTimeField(auto_now_add=True)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    files = models.JSONField(default=list)
    digest = models.CharField(max_length=64, blank=True)  # of the files and how they were read
    semesters = models.JSONField(default=list)
    mode = models.CharField(max_length=10, blank=True)
    response_count = models.PositiveIntegerField(default=0)
    class_count = models.PositiveIntegerField(default=0)
    undone_at = models.DateTimeField(null=True, blank=True)


class ClassChange(models.Model):
    """A class that an import wrote to."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="changes")
    teaching_class = models.ForeignKey(TeachingClass, models.CASCADE, related_name="+")
    before = models.JSONField(null=True)  # its details, for undoing; null if it was new


class RememberedMapping(models.Model):
    headers = models.CharField(max_length=64, unique=True)  # a digest of a table's headers
    columns = models.JSONField()  # as Choices.columns


class Upload(models.Model):
    """Files that wait in the data folder to be imported. They never enter the database."""

    class State(models.TextChoices):
        READING = "reading"
        WAITING = "waiting"
        STORING = "storing"
        DONE = "done"
        REFUSED = "refused"
        ABANDONED = "abandoned"

    updated_at = models.DateTimeField(auto_now=True)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    files = models.JSONField(default=list)
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    choices = models.JSONField(default=dict)
    mode = models.CharField(max_length=10, blank=True)
    preview = models.JSONField(default=dict)
    batch = models.ForeignKey(Import, models.SET_NULL, null=True, blank=True, related_name="+")
    runs = models.JSONField(default=list)  # the ids of the analyses that it started
