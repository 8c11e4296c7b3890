"""What every page's menu needs to know of reviewing."""

from analysis.models import Referral, User
from analysis.review.rights import case_queues, queues_of, referrals_for


def may_review(user: User) -> bool:
    return bool(queues_of(user))


def waiting_cases(user: User) -> int:
    if not (queues := case_queues(user)):
        return 0
    return referrals_for(user).filter(queue__in=queues, status=Referral.Status.WAITING).count()
