"""Mail waits in the database, so that a mail server that is down delays nothing and loses none."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone, translation

from analysis.models import Mail, Semester, User

# Between two mails on one topic, as a run finds case after case, and before a second try.
PAUSE = timedelta(minutes=10)
MOST_FAILURES = 144  # a day's worth
AT_A_TIME = 100


def site_language() -> translation.override:
    """A mail is not in the language of whoever happened to cause it."""
    return translation.override(settings.EVALSITE_LANGUAGE)


def post(
    users: Iterable[User], semester: Semester, topic: str, subject: str, text: str, path: str
) -> None:
    """It replaces any mail on the topic that they have yet to be sent."""
    now = timezone.now()
    sent = dict(semester.mails.filter(topic=topic).values_list("user_id", "sent_at"))
    mails = [
        Mail(
            user=user,
            semester=semester,
            topic=topic,
            subject=subject,
            body=f"{text}\n\n{settings.EVALSITE_URL}{path}\n",
            due_at=max(now, last + PAUSE) if (last := sent.get(user.pk)) else now,
        )
        for user in users
        if user.is_active and user.email
    ]
    Mail.objects.bulk_create(
        mails,
        update_conflicts=True,
        unique_fields=["semester", "topic", "user"],
        update_fields=["subject", "body", "due_at", "failures", "error"],
    )


def send_due() -> None:
    due = Mail.objects.filter(due_at__lte=timezone.now()).select_related("user")
    if not settings.EMAIL_HOST or not (mails := list(due.order_by("due_at", "pk")[:AT_A_TIME])):
        return
    connection = get_connection(timeout=15)
    try:
        connection.open()
    except OSError as error:
        for mail in mails:
            _failed(mail, error)
        return
    with connection:
        for mail in mails:
            _send(mail, connection)


def _send(mail: Mail, connection: BaseEmailBackend) -> None:
    row, again = Mail.objects.filter(pk=mail.pk), timezone.now() + PAUSE
    # Of two senders one wins, and if it dies the mail falls due again.
    if not row.filter(due_at=mail.due_at).update(due_at=again):
        return
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.user.email], connection=connection).send()
    except (OSError, ValueError) as error:
        _failed(mail, error)
    else:
        row.filter(due_at=again).update(due_at=None, sent_at=timezone.now(), failures=0, error="")


def _failed(mail: Mail, error: Exception) -> None:
    Mail.objects.filter(pk=mail.pk).update(
        due_at=timezone.now() + PAUSE if mail.failures + 1 < MOST_FAILURES else None,
        failures=mail.failures + 1,
        error=type(error).__name__,
    )
