"""What people decide about comments. It outranks the models, and outlives runs and imports."""

from django.db import models

from analysis.models.accounts import User
from analysis.models.catalogue import Semester, TeachingClass

__all__ = ["CASES", "CaseNote", "Correction", "Decision", "Mail", "Queue", "Referral", "SpotCheck"]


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
        UNMASK = "unmask"  # released with what was taken for a phone or student number
        RELEASE = "release"
        WITHHOLD = "withhold"
        REDACT = "redact"
        ERASE = "erase"  # all that is left of the comment, so that no import brings it back

    action = models.CharField(max_length=10, choices=Action)
    # The [start, end) spans that a redaction blanks out.
    redacted = models.JSONField(default=list, blank=True)


class Correction(Judgement):
    # A blank sentiment, or null opinions, leaves the model's.
    sentiment = models.CharField(max_length=10, blank=True)
    opinions = models.JSONField(null=True, blank=True)  # shaped as Reading.opinions


class SpotCheck(Judgement):
    """A comment drawn at random, and the sentiment that a person gave it unprompted."""

    sentiment = models.CharField(max_length=10, blank=True)


class Queue(models.TextChoices):
    WELFARE = "welfare"
    MISCONDUCT = "misconduct"
    ABUSE = "abuse"
    UNREADABLE = "unreadable"
    CONTACT = "contact"
    DOUBT = "doubt"
    MANUAL = "manual"  # decided from its own page, with no flag


# These go to named reviewers, and have a status and notes.
CASES = (Queue.WELFARE, Queue.MISCONDUCT)


class Referral(models.Model):
    """A text in a class that a person should read."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        FOLLOWING = "following"
        DONE = "done"

    semester = models.ForeignKey(Semester, models.CASCADE, related_name="referrals", db_index=False)
    teaching_class = models.ForeignKey(TeachingClass, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32)
    queue = models.CharField(max_length=10, choices=Queue)
    score = models.FloatField()  # the higher, the sooner it is offered
    # Of a case. Any other referral is done once it has a decision or correction.
    status = models.CharField(max_length=10, choices=Status, db_default=Status.WAITING)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["semester", "queue", "digest", "teaching_class"], name="one_referral"
            )
        ]
        indexes = [models.Index(fields=["queue", "status"], name="open_cases")]


class CaseNote(models.Model):
    referral = models.ForeignKey(Referral, models.CASCADE, related_name="notes")
    author = models.CharField(max_length=150)
    at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Referral.Status)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]


class Mail(models.Model):
    """The latest mail to someone on a topic. It never quotes a comment."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    semester = models.ForeignKey(Semester, models.CASCADE, related_name="mails")
    topic = models.CharField(max_length=20)
    subject = models.TextField()
    body = models.TextField()
    due_at = models.DateTimeField(null=True, db_index=True)  # null once sent or given up
    sent_at = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["semester", "topic", "user"], name="one_mail")
        ]
