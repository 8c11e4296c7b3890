"""What people decide about comments. It outranks the models, and outlives runs and imports."""

from django.db import models

from analysis.models.accounts import User
from analysis.models.catalogue import TeachingClass

__all__ = ["Correction", "Decision"]


class Judgement(models.Model):
    """Attached to a text in a class, which stands for its semester and teacher too."""

    teaching_class = models.ForeignKey(TeachingClass, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32, db_index=True)
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    made_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["teaching_class", "digest"], name="one_%(class)s")
        ]


class Decision(Judgement):
    class Action(models.TextChoices):
        RELEASE = "release"
        WITHHOLD = "withhold"
        REDACT = "redact"

    action = models.CharField(max_length=10, choices=Action)
    # The [start, end) spans that a redaction blanks out.
    redacted = models.JSONField(default=list, blank=True)


class Correction(Judgement):
    # A blank sentiment, or null opinions, leaves the model's.
    sentiment = models.CharField(max_length=10, blank=True)
    opinions = models.JSONField(null=True, blank=True)  # shaped as Reading.opinions
