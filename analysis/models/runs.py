"""The record of work: runs and their chunks, what the models read, and background jobs."""

import hashlib

from django.db import models

from analysis.models.accounts import User
from analysis.models.catalogue import Semester

__all__ = ["UNFINISHED", "Chunk", "Job", "Reading", "Run", "State", "digest_of"]


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (State.WAITING, State.RUNNING)


class Work(models.Model):
    """Something that one worker at a time takes on lease."""

    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.TextField(blank=True)
    leased_until = models.DateTimeField(null=True, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)  # to Celery
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        abstract = True


class Run(models.Model):
    semester = models.ForeignKey(Semester, models.CASCADE, related_name="runs")
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["semester"], condition=models.Q(state="running"), name="one_run_at_a_time"
            )
        ]


class Chunk(Work):
    class Stage(models.TextChoices):
        PLAN = "plan"
        ANALYSE = "analyse"
        SUMMARISE = "summarise"

    run = models.ForeignKey(Run, models.CASCADE, related_name="chunks")
    stage = models.CharField(max_length=10, choices=Stage)
    again = models.BooleanField(default=False)  # plan the texts that have a verdict too
    size = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)  # texts that the models could not read


class Reading(models.Model):
    """A distinct text of a semester, with the models' verdict once there is one."""

    semester = models.ForeignKey(Semester, models.CASCADE, related_name="readings", db_index=False)
    digest = models.CharField(max_length=32)
    text = models.TextField()
    # The last chunk it was given to. Runs can be deleted without a visit to every reading.
    chunk = models.ForeignKey(
        Chunk, models.DO_NOTHING, null=True, db_constraint=False, related_name="readings"
    )
    model = models.TextField(db_default="")  # blank until screened
    sentiment = models.CharField(max_length=10, db_default="")
    emotion = models.CharField(max_length=10, db_default="")
    confidence = models.FloatField(db_default=0)
    disputed = models.BooleanField(db_default=False)
    # These three are words with spaces between. `holds` gathers every reason ever found to hold it.
    flags = models.TextField(db_default="")
    holds = models.TextField(db_default="")
    marks = models.TextField(db_default="")
    boilerplate = models.BooleanField(db_default=False)
    abuse_score = models.FloatField(db_default=0)
    misconduct_score = models.FloatField(db_default=0)
    welfare_score = models.FloatField(db_default=0)
    # [indicator, polarity, clause span, term span or null, theme or ""] for each opinion.
    opinions = models.JSONField(null=True)
    attended = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["semester", "digest"], name="one_reading")]
        indexes = [
            models.Index(fields=["semester"], condition=models.Q(holds__gt=""), name="flagged")
        ]


class Job(Work):
    """A function call for the web host's worker: reading an upload, or making reports."""

    function = models.TextField()
    arguments = models.JSONField(default=dict)
    language = models.CharField(max_length=10)
    created_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    result = models.JSONField(null=True, blank=True)
