"""Mailing one-time links, in the background."""

from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from analysis.accounts import links
from analysis.accounts.names import find_account
from analysis.models import Job, User, audit
from analysis.pipeline import jobs
from analysis.review.outbox import site_language

FORGOTTEN_LIFETIME = timedelta(hours=2)


def mail_links(users: QuerySet[User], by: User | None) -> int:
    """Queue a mail for each who has an address and has not had this link. Gives their number."""
    links.issue_missing(users)
    ids = list(users.filter(link_mailed=False).exclude(email="").values_list("pk", flat=True))
    if ids:
        audit(by, "mail_links", count=len(ids))
        jobs.enqueue(send_links, by, ids=ids)
    return len(ids)


def mail_forgotten(username: str) -> None:
    """Anyone can ask, so this never ends a password or an open link."""
    user = find_account(username)
    if user and user.is_active and user.email:
        account = User.objects.filter(pk=user.pk)
        if not links.has_link(user):
            links.issue(account, FORGOTTEN_LIFETIME)
        account.update(link_mailed=False)
        audit(None, "forgotten_password", account=user.username)
        jobs.enqueue(send_links, None, ids=[user.pk])


def last_mailing() -> Job | None:
    return Job.objects.filter(function=f"{__name__}.send_links").order_by("pk").last()


def send_links(ids: list[int]) -> dict[str, list[str]]:
    refused = []
    for done, pk in enumerate(ids, 1):
        unsent = User.objects.filter(pk=pk, link_mailed=False)
        if (user := unsent.first()) and links.has_link(user):
            try:
                with site_language():
                    _message(user).send()
                unsent.filter(link_expires=user.link_expires).update(link_mailed=True)
            except (SMTPRecipientsRefused, SMTPDataError):
                refused.append(user.username)
        jobs.report(done, len(ids))
    return {"refused": refused}


def _message(user: User) -> EmailMessage:
    body = _(
        "%(name)s，您好：\n\n"
        "您在评教分析系统的用户名是 %(username)s。请打开下面的链接设置密码：\n\n%(link)s\n\n"
        "链接只能使用一次，有效期至 %(expiry)s，请勿转发。\n"
    ) % {
        "name": user,
        "username": user.username,
        "link": links.link_of(user, settings.EVALSITE_URL),
        "expiry": links.expiry_of(user),
    }
    return EmailMessage(_("设置您的评教分析系统密码"), body, to=[user.email])
