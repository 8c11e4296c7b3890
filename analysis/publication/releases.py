"""Publishing and withdrawing numbered releases."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from analysis.models import Edition, Semester, User, audit
from analysis.publication.notices import announce_release, cancel_notices
from analysis.publication.plan import Plan, last_release, make_plan
from analysis.stats.pools import with_comments
from analysis.stats.sums import write_sums
from analysis.stats.units import place, store
from analysis.stats.withholding import enforce_holds

State = Edition.State


class PublicationError(Exception):
    """Its message is fit to show."""


def draft_of(semester: Semester) -> Edition:
    draft = semester.editions.filter(state=State.DRAFT).first()
    if draft is None or not draft.placements.exists():
        message = _("学期 %(semester)s 还没有可发布的结果。")
        raise PublicationError(message % {"semester": semester})
    return draft


def basis_of(draft: Edition) -> str:
    """It changes whenever the next release would."""
    last = last_release(draft)
    return f"{draft.pk}.{draft.revision}.{last.number if last else 0}.{last and last.revision}"


@transaction.atomic
def publish(
    semester: Semester, user: User | None = None, accept: Collection[str] = (), basis: str = ""
) -> Edition:
    """With `basis`, refuse if the draft is no longer the one whose difference was shown."""
    semester.lock()
    draft = draft_of(semester)
    if basis and basis != basis_of(draft):
        raise PublicationError(_("草稿在您查看差异之后又有变动，请重新查看后再发布。"))
    last = last_release(draft)
    plan = make_plan(draft, accept)
    semester.editions.filter(state=State.PUBLISHED).update(state=State.SUPERSEDED)
    release = _write(
        draft,
        plan,
        state=State.PUBLISHED,
        number=(last.number or 0) + 1 if last else 1,
        published_at=timezone.now(),
        published_by=user,
    )
    enforce_holds(semester)
    Semester.objects.filter(pk=semester.pk).update(publish_at=None)
    announce_release(release, last if last and last.state == State.PUBLISHED else None)
    kept = sum(change.kept for change in plan.changes)
    audit(user, "publish", semester, release=release.number, kept=kept, accepted=sorted(accept))
    return release


@transaction.atomic
def withdraw(semester: Semester, user: User | None = None) -> None:
    """Close the semester to teachers and deans. No earlier release takes its place."""
    semester.lock()
    release = semester.editions.filter(state=State.PUBLISHED).first()
    if release is None:
        raise PublicationError(_("学期 %(semester)s 尚未发布。") % {"semester": semester})
    release.state = State.WITHDRAWN
    release.save(update_fields=["state", "changed_at"])
    Semester.objects.filter(pk=semester.pk).update(publish_at=None)
    cancel_notices(release)
    audit(user, "withdraw", semester, release=release.number)


def schedule(semester: Semester, user: User, at: datetime | None) -> None:
    """Publish the draft as it then stands at that time, or with None at no set time."""
    Semester.objects.filter(pk=semester.pk).update(publish_at=at)
    audit(user, "schedule", semester, at=at.isoformat() if at else "")


def preview(semester: Semester) -> Edition:
    """Exactly what publishing now would release. It is kept until the draft changes."""
    previews = semester.editions.filter(state=State.PREVIEW)
    if current := previews.filter(basis=basis_of(draft_of(semester))).first():
        return current
    with transaction.atomic():
        semester.lock()
        draft = draft_of(semester)
        if made_meanwhile := previews.filter(basis=basis_of(draft)).first():
            return made_meanwhile
        previews.update(state=State.DISCARDED, changed_at=timezone.now())
        return _write(draft, make_plan(draft), state=State.PREVIEW)


def _write(draft: Edition, plan: Plan, **fields: Any) -> Edition:
    last = last_release(draft)
    # A unit that is kept as it was may have items that the draft no longer has.
    items = {item["id"]: item for item in [*(last.items if last else []), *draft.items]}
    edition = Edition.objects.create(
        semester_id=draft.semester_id,
        basis=basis_of(draft),
        min_responses=draft.min_responses,
        min_ranked=draft.min_ranked,
        items=list(items.values()),
        **fields,
    )
    pools = store([with_comments(unit, members) for unit, members in plan.units if members])
    place(edition, [*pools, *(unit for unit, members in plan.units if not members)])
    write_sums(edition)
    return edition


def publish_due() -> None:
    """Publish the semesters whose set time has come, each once its analysis has ended."""
    due = Semester.objects.filter(publish_at__lte=timezone.now(), editions__state=State.DRAFT)
    for semester in due.exclude(runs__state="running"):
        with transaction.atomic():
            semester.lock()
            has_results = semester.units.filter(placements__edition__state=State.DRAFT).exists()
            if has_results and due.filter(pk=semester.pk).exists():
                publish(semester)
