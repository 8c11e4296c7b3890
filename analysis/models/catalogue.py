"""What is evaluated: semesters, teachers, courses, questionnaires and teaching classes."""

import secrets

from django.db import models
from django.utils.translation import gettext, gettext_noop

__all__ = [
    "FEWEST_RESPONSES",
    "UNSTATED",
    "Course",
    "Department",
    "Item",
    "Questionnaire",
    "Semester",
    "Teacher",
    "TeachingClass",
    "shown_name",
]

# Teachers and deans see no figure that is made of fewer responses.
FEWEST_RESPONSES = 5
# The stored name of a department or course that the files leave out.
UNSTATED = gettext_noop("未注明")


def shown_name(name: str) -> str:
    return gettext(name) if name == UNSTATED else name


def new_salt() -> str:
    return secrets.token_hex(16)


class Semester(models.Model):
    name = models.CharField(max_length=20, unique=True)  # like 2025-2026-1
    min_responses = models.PositiveSmallIntegerField(default=FEWEST_RESPONSES)
    min_ranked = models.PositiveSmallIntegerField(default=10)
    publish_at = models.DateTimeField(null=True, blank=True)
    # Keys the order of comments, so that a reader cannot work out a pooled comment's class.
    salt = models.CharField(max_length=32, default=new_salt, editable=False)

    class Meta:
        ordering = ["-name"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(min_responses__gte=FEWEST_RESPONSES), name="small_classes_hidden"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def lock(self) -> None:
        """Until the transaction ends, others who change this semester's runs or results wait."""
        Semester.objects.select_for_update(no_key=True).get(pk=self.pk)


class Department(models.Model):
    name = models.TextField(unique=True)

    def __str__(self) -> str:
        return shown_name(self.name)


class Teacher(models.Model):
    # The staff number without leading zeros, or "name:" and the name where there is none.
    key = models.TextField(unique=True)
    number = models.TextField(blank=True)
    name = models.TextField()
    former_names = models.JSONField(default=list, blank=True)  # files may still use them
    # Always the teacher who remains, never one who was merged in turn.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="aliases"
    )

    def __str__(self) -> str:
        return self.name


class Course(models.Model):
    code = models.TextField(blank=True)
    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["code", "name"], name="one_course")]

    def __str__(self) -> str:
        return shown_name(self.name)


class Questionnaire(models.Model):
    """Each semester has its own, so that new weights leave old results alone."""

    semester = models.ForeignKey(Semester, models.CASCADE, related_name="questionnaires")
    fingerprint = models.CharField(max_length=64)
    name = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["semester", "fingerprint"], name="one_questionnaire")
        ]


class Item(models.Model):
    questionnaire = models.ForeignKey(Questionnaire, models.CASCADE, related_name="items")
    position = models.PositiveSmallIntegerField()  # the index in Response.ratings
    text = models.TextField()
    indicator = models.CharField(max_length=20, blank=True)
    minimum = models.FloatField(default=1)
    maximum = models.FloatField(default=5)
    reversed = models.BooleanField(default=False)
    weight = models.FloatField(default=1)

    class Meta:
        ordering = ["questionnaire_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["questionnaire", "position"], name="one_item")
        ]


class TeachingClass(models.Model):
    """A class as taught by one teacher or team: what a result belongs to."""

    semester = models.ForeignKey(Semester, models.CASCADE, related_name="classes")
    code = models.TextField()
    team = models.TextField()  # the teachers' keys, sorted and joined
    teachers = models.ManyToManyField(Teacher, related_name="classes")
    course = models.ForeignKey(Course, models.PROTECT, related_name="classes")
    course_type = models.TextField(blank=True)
    department = models.ForeignKey(Department, models.PROTECT, related_name="classes")
    questionnaire = models.ForeignKey(Questionnaire, models.CASCADE, related_name="classes")
    enrolled = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["semester", "course", "code", "team"], name="one_teaching_class"
            )
        ]
