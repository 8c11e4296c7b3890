"""A queue as one reviewer sees it: an entry for each text, likeliest first."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Case, Count, Exists, F, Max, OuterRef, QuerySet, Value, When
from django.utils.translation import gettext as _

from analysis.models import (
    CASES,
    Correction,
    Decision,
    Queue,
    Reading,
    Referral,
    Semester,
    User,
    audit,
)
from analysis.review.cases import update_cases
from analysis.review.corrections import correct
from analysis.review.decisions import ReviewError, decide, undo_decision
from analysis.review.rights import referrals_for
from analysis.review.trail import reference
from analysis.stats.screening import shown_text
from ml.labels import SENTIMENTS

WAITING, FOLLOWING, DONE = Referral.Status.values
FOLLOW = "follow"
_DECISIONS = ("release", "withhold", "redact")


@dataclass(frozen=True, slots=True)
class Entry:
    reading: Reading
    reference: str
    text: str
    referrals: list[Any]  # each with pk, teaching_class_id, course and code
    outcome: str  # the decision or corrected sentiment, if there is one
    as_shown: str  # what teachers would read, where that differs from `text`


def actions_in(queue: str, tab: str) -> Sequence[str]:
    if tab == DONE:
        return ()
    if queue in CASES:
        return (*_DECISIONS, FOLLOW) if tab == WAITING else _DECISIONS
    special: dict[str, Sequence[str]] = {
        Queue.DOUBT: SENTIMENTS,
        Queue.CONTACT: (*_DECISIONS, "unmask"),
    }
    return special.get(queue, _DECISIONS)


def _with_tabs(user: User, semester: Semester) -> QuerySet[Any]:
    text = {"teaching_class": OuterRef("teaching_class"), "digest": OuterRef("digest")}
    corrected = Exists(Correction.objects.filter(**text).exclude(sentiment=""))
    tab = Case(
        When(queue__in=CASES, then=F("status")),
        When(queue=Queue.DOUBT, then=Case(When(corrected, Value(DONE)), default=Value(WAITING))),
        When(Exists(Decision.objects.filter(**text)), then=Value(DONE)),
        default=Value(WAITING),
    )
    return referrals_for(user).filter(semester=semester).annotate(tab=tab)


def sizes(user: User, semester: Semester) -> dict[str, dict[str, int]]:
    """How many texts each of the user's queues has in each tab."""
    counts: dict[str, dict[str, int]] = defaultdict(
        lambda: dict.fromkeys(Referral.Status.values, 0)
    )
    grouped = _with_tabs(user, semester).values_list("queue", "tab")
    for queue, tab, count in grouped.annotate(Count("digest", distinct=True)):
        counts[queue][tab] = count
    return counts


@dataclass(frozen=True)
class Listing:
    user: User
    semester: Semester
    queue: str
    tab: str

    def _referrals(self) -> QuerySet[Any]:
        return _with_tabs(self.user, self.semester).filter(queue=self.queue, tab=self.tab)

    def digests(self) -> QuerySet[Any]:
        texts = self._referrals().values("digest").annotate(top=Max("score"))
        return texts.order_by("-top", "digest")

    def read(self, digests: Sequence[str]) -> list[Entry]:
        """The texts are read out here alone, so that every view is audited."""
        found = self._referrals().filter(digest__in=digests).order_by("pk")
        found = found.annotate(
            course=F("teaching_class__course__name"), code=F("teaching_class__code")
        )
        referrals = defaultdict(list)
        for row in found.values_list(
            "pk", "digest", "teaching_class_id", "course", "code", named=True
        ):
            referrals[row.digest].append(row)
        places = {(row.teaching_class_id, d) for d, rows in referrals.items() for row in rows}
        model = Correction if self.queue == Queue.DOUBT else Decision
        judgements = {
            judgement.digest: judgement
            for judgement in model.objects.filter(digest__in=digests)
            if (judgement.teaching_class_id, judgement.digest) in places
        }
        readings = {r.digest: r for r in self.semester.readings.filter(digest__in=referrals)}
        entries = [
            self._entry(readings[digest], referrals[digest], judgements.get(digest))
            for digest in digests
            if digest in readings
        ]
        if entries and self.queue != Queue.DOUBT:
            audit(
                self.user,
                "view_held",
                self.semester,
                queue=self.queue,
                comments=[entry.reference for entry in entries],
                classes=sorted({class_id for class_id, _ in places}),
            )
        return entries

    def _entry(self, reading: Reading, referrals: list[Any], judgement: Any) -> Entry:
        decision = judgement if isinstance(judgement, Decision) else None
        # A number can be judged, and a student reached, only if it can be read.
        unmasked = self.queue in (Queue.CONTACT, *CASES)
        text = reading.text if unmasked else shown_text(reading.text, None)
        as_shown = shown_text(reading.text, decision)
        return Entry(
            reading,
            reference(self.semester, reading.digest),
            text,
            referrals,
            decision.action if decision else judgement.sentiment if judgement else "",
            "" if as_shown == text else as_shown,
        )

    @transaction.atomic
    def act(self, reading: Reading, action: str, words: str = "") -> list[int]:
        """Settle the text in all the classes where this tab lists it, and return those."""
        self.semester.lock()
        referrals = list(self._referrals().filter(digest=reading.digest))
        if not referrals:
            raise ReviewError(_("这条评语已经处理过了，请刷新页面。"))
        if action not in actions_in(self.queue, self.tab):
            raise ReviewError(_("此处不能这样处理。"))
        class_ids = [referral.teaching_class_id for referral in referrals]
        if action in SENTIMENTS:
            correct(self.user, reading, class_ids, sentiment=action)
        elif action != FOLLOW:
            decide(self.user, reading, class_ids, action, words)
        if self.queue in CASES:
            update_cases(self.user, referrals, FOLLOWING if action == FOLLOW else DONE)
        return class_ids

    @transaction.atomic
    def undo(self, reading: Reading, only: Collection[int] = ()) -> None:
        """Bring the text back to this tab in the given classes, or else from this tab to wait."""
        self.semester.lock()
        everywhere = referrals_for(self.user).filter(semester=self.semester, queue=self.queue)
        listed = (everywhere if only else self._referrals()).filter(digest=reading.digest)
        referrals = [one for one in listed if not only or one.teaching_class_id in only]
        if not referrals:
            raise ReviewError(_("这条评语已经处理过了，请刷新页面。"))
        class_ids = [referral.teaching_class_id for referral in referrals]
        if self.queue == Queue.DOUBT:
            correct(self.user, reading, class_ids, sentiment="")
        else:
            undo_decision(self.user, reading, class_ids)
        if self.queue in CASES:
            update_cases(self.user, referrals, self.tab if only and self.tab != DONE else WAITING)
