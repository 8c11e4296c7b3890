"""Who may review what. Nobody reviews their own classes, and cases go only to named reviewers."""

from django.db.models import Q, QuerySet

from analysis import access
from analysis.models import CASES, Queue, Referral, TeachingClass, User


def taught_by(teacher: int) -> Q:
    taught = TeachingClass.teachers.through.objects.filter(
        Q(teacher=teacher) | Q(teacher__merged_into=teacher)
    )
    return Q(teaching_class__in=taught.values("teachingclass_id"))


def not_own(user: User) -> Q:
    """A filter for any table that has a teaching class."""
    teacher = access.own_teacher(user)
    return ~taught_by(teacher) if teacher else Q()


def case_queues(user: User) -> list[Queue]:
    return [queue for queue in CASES if user.is_active and getattr(user, f"reviews_{queue}")]


def queues_of(user: User) -> list[Queue]:
    others = [queue for queue in Queue if queue not in CASES]
    return case_queues(user) + (others if access.is_administrator(user) else [])


def reviewers_of(queue: str) -> QuerySet[User]:
    named = User.objects.filter(is_active=True, **{f"reviews_{queue}": True})
    return named.select_related("teacher")


def referrals_for(user: User) -> QuerySet[Referral]:
    return Referral.objects.filter(not_own(user), queue__in=queues_of(user))


def is_named_for(user: User, holds: str) -> bool:
    """For every kind of case among the holds: a welfare reviewer cannot pass on an allegation."""
    return set(holds.split()).intersection(CASES) <= set(case_queues(user))
