"""The models' accuracy on this university's own comments, from a random sample."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef

from analysis.models import Comment, Edition, Semester, SpotCheck, User, audit
from analysis.review.referrals import drafted_comments
from analysis.review.rights import not_own
from analysis.review.trail import audit_comment
from analysis.stats.shares import Share

# Enough for an interval of about seven points either way.
SAMPLE = 100


@dataclass(frozen=True, slots=True)
class Sampled:
    check: SpotCheck
    text: str
    verdict: str  # the model's own, whatever has been corrected since


@transaction.atomic
def draw(user: User, semester: Semester) -> int:
    """Add to the sample from the comments that enter the shares, and say how many."""
    semester.lock()
    text = {"teaching_class": OuterRef("teaching_class"), "digest": OuterRef("digest")}
    comments = Comment.objects.filter(
        not_own(user),
        ~Exists(SpotCheck.objects.filter(**text)),
        unit__placements__edition__semester=semester,
        unit__placements__edition__state=Edition.State.DRAFT,
        status=Comment.Status.COUNTED,
    )
    drawn = dict.fromkeys(comments.order_by("?").values_list(*text)[:SAMPLE])
    SpotCheck.objects.bulk_create(SpotCheck(teaching_class_id=c, digest=d) for c, d in drawn)
    audit(user, "draw_sample", semester, count=len(drawn))
    return len(drawn)


def sample(user: User, semester: Semester) -> list[Sampled]:
    """In the order drawn, so that any first part is itself a random sample."""
    drawn = SpotCheck.objects.filter(not_own(user), teaching_class__semester=semester)
    checks = list(drawn.order_by("pk"))
    digests = {check.digest for check in checks}
    comments = drafted_comments(semester, digests).exclude(status=Comment.Status.HELD)
    comments = comments.filter(teaching_class__in={check.teaching_class_id for check in checks})
    rows = comments.values_list("teaching_class_id", "digest", "text")
    texts = {(class_id, digest): text for class_id, digest, text in rows}
    verdicts = dict(semester.readings.filter(digest__in=digests).values_list("digest", "sentiment"))
    return [
        Sampled(check, texts[key], verdicts[check.digest])
        for check in checks
        if (key := (check.teaching_class_id, check.digest)) in texts
    ]


def answer(user: User, check: SpotCheck, sentiment: str) -> None:
    """A blank takes the answer back. It measures the models, and corrects nothing."""
    check.sentiment, check.made_by = sentiment, user
    check.save()
    semester, classes = check.teaching_class.semester, [check.teaching_class_id]
    audit_comment(user, "spot_check", semester, check.digest, classes, sentiment=sentiment)


def accuracy(sampled: list[Sampled]) -> Share:
    answered = [one for one in sampled if one.check.sentiment]
    return Share(sum(one.check.sentiment == one.verdict for one in answered), len(answered))
