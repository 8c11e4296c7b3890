from django.db import models

from analysis.models.catalogue import TeachingClass
from analysis.models.imports import Import

__all__ = ["ReplacedResponse", "Response"]


class Answers(models.Model):
    # As given (not yet reversed), by item position; null where unanswered.
    ratings = models.JSONField(default=list)
    comment = models.TextField(blank=True)
    source_file = models.TextField(blank=True)
    source_row = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class Response(Answers):
    """One student's answers. Nothing points at it, and no page reads it."""

    teaching_class = models.ForeignKey(TeachingClass, models.CASCADE, related_name="responses")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="responses")


class ReplacedResponse(Answers):
    """Kept aside in case the import that replaced it is undone."""

    teaching_class = models.ForeignKey(TeachingClass, models.CASCADE, related_name="+")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="+")
    replaced_by = models.ForeignKey(Import, models.CASCADE, related_name="replaced")
