"""The summary tables. analysis.stats writes them, and analysis.access alone reads them out."""

from django.db import models

from analysis.models.accounts import User
from analysis.models.catalogue import (
    Course,
    Department,
    Questionnaire,
    Semester,
    Teacher,
    TeachingClass,
)

__all__ = ["Comment", "Edition", "Placement", "Summary", "Touch", "Unit"]


class Edition(models.Model):
    """A set of units with their sums. A draft has every class; a release, only shown units."""

    class State(models.TextChoices):
        BUILDING = "building"
        DRAFT = "draft"
        PREVIEW = "preview"  # what publishing now would release
        DISCARDED = "discarded"  # a former draft or preview, kept a while for those reading it
        PUBLISHED = "published"
        SUPERSEDED = "superseded"
        WITHDRAWN = "withdrawn"

    semester = models.ForeignKey(Semester, models.CASCADE, related_name="editions")
    state = models.CharField(max_length=10, choices=State)
    number = models.PositiveIntegerField(null=True, blank=True)  # releases only
    revision = models.PositiveIntegerField(default=0)  # rises with each change in place
    basis = models.TextField(blank=True)  # what a preview or release was made from
    unanalysed = models.PositiveIntegerField(default=0)  # a draft's comments that await a run
    # The semester's settings and items as they were.
    min_responses = models.PositiveSmallIntegerField()
    min_ranked = models.PositiveSmallIntegerField()
    items = models.JSONField(default=list)
    changed_at = models.DateTimeField(auto_now=True)
    published_at = models.DateTimeField(null=True, blank=True)
    published_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["semester", "number"], name="one_release_a_number"),
            models.UniqueConstraint(
                fields=["semester", "state"],
                condition=models.Q(state__in=["draft", "preview", "published"]),
                name="one_current_edition",
            ),
        ]


class Unit(models.Model):
    """A class, or a pool of small ones. Editions share it; only withholding ever alters it."""

    semester = models.ForeignKey(Semester, models.CASCADE, related_name="units")
    key = models.CharField(max_length=40)  # the same from one edition to the next
    fingerprint = models.CharField(max_length=32, db_index=True)
    # Null in a pool, as are the course and its type unless all the classes share them.
    teaching_class = models.ForeignKey(TeachingClass, models.RESTRICT, null=True, related_name="+")
    course = models.ForeignKey(Course, models.PROTECT, null=True, related_name="+")
    course_type = models.TextField(blank=True)
    department = models.ForeignKey(Department, models.PROTECT, related_name="+")
    questionnaire = models.ForeignKey(Questionnaire, models.RESTRICT, related_name="+")
    teachers = models.ManyToManyField(Teacher, related_name="units")
    team = models.TextField()  # the same teachers' ids, with spaces between
    code = models.TextField()
    title = models.TextField()
    responses = models.PositiveIntegerField()
    score = models.FloatField(null=True)
    outline = models.TextField(default="{}")  # stats.outlines.outline_of(tally)
    tally = models.TextField()  # JSON, parsed only for the rows that a page shows
    # By class id, checksums of its ratings and of its comments, to tell how much has changed.
    signatures = models.TextField()

    @property
    def teacher_ids(self) -> list[int]:
        return [int(teacher) for teacher in self.team.split()]


class Placement(models.Model):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="placements", db_index=False)
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="placements")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "unit"], name="placed_once")]


class Summary(models.Model):
    """The sum of an edition's units for one teacher, course, department and so on."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="summaries", db_index=False)
    level = models.CharField(max_length=15)
    key = models.TextField()
    responses = models.PositiveIntegerField()
    score = models.FloatField(null=True)
    tally = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "level", "key"], name="one_summary")
        ]


class Comment(models.Model):
    """A comment in a unit, with its verdict as it stood. It has no link to any ratings."""

    class Status(models.TextChoices):
        COUNTED = "counted"
        NOISE = "noise"
        BOILERPLATE = "boilerplate"
        HELD = "held"

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="comments")
    teaching_class = models.ForeignKey(
        TeachingClass, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    digest = models.CharField(max_length=32, db_index=True)
    position = models.BigIntegerField()  # random, and the same in every edition
    status = models.CharField(max_length=12, choices=Status)
    sentiment = models.CharField(max_length=10, blank=True)
    emotion = models.CharField(max_length=10, blank=True)
    # "indicator:polarity:theme" for each opinion, each between bars, to filter by.
    tags = models.TextField(blank=True)
    hold = models.TextField(blank=True)  # why it is held: flags, unreadable, unscreened, withheld
    text = models.TextField()  # masked and redacted, character for character
    original = models.TextField(blank=True)  # only where it differs
    model = models.TextField(blank=True)
    corrected = models.BooleanField()
    opinions = models.JSONField()  # shaped as Reading.opinions
    attended = models.JSONField()


class Touch(models.Model):
    """A class summarised alone. A draft that was being built meanwhile must do it again."""

    teaching_class = models.ForeignKey(TeachingClass, models.CASCADE, related_name="+")
