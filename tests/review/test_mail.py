from smtplib import SMTPServerDisconnected

import pytest
from django.utils import timezone

from analysis.models import Mail
from analysis.pipeline.upkeep import upkeep
from analysis.publication.releases import withdraw
from tests import factories as make
from tests.review.desk import TERM

pytestmark = pytest.mark.usefixtures("analyzer", "mail_set_up")


def time_passes():
    Mail.objects.exclude(due_at=None).update(due_at=timezone.now())
    upkeep()


def recipients(outbox):
    upkeep()
    return sorted(address.partition("@")[0] for mail in outbox for address in mail.to)


def person(name, **roles):
    return make.user(name, email=f"{name}@example.edu", **roles)


def test_a_case_is_mailed_without_its_text_to_reviewers_who_may_read_it(mailoutbox):
    person("counsellor", reviews_welfare=True)
    person("own", reviews_welfare=True, teaches="001")
    person("inspector", reviews_misconduct=True)
    person("office", is_administrator=True)
    make.teaching_class(comments=["撑不下去[welfare]"])
    make.analyse()
    assert recipients(mailoutbox) == ["counsellor"]
    whole = mailoutbox[0].subject + mailoutbox[0].body
    assert "https://pj.example.edu/review/" in whole
    assert "撑不下去" not in whole and "高等数学" not in whole
    make.analyse(again=True)
    time_passes()
    assert len(mailoutbox) == 1


def test_cases_found_soon_after_a_mail_share_the_next(mailoutbox):
    person("counsellor", reviews_welfare=True)
    for code in "ABC":
        make.teaching_class(code, comments=[f"{code}[welfare]"])
        make.analyse()
        upkeep()
    assert len(mailoutbox) == 1
    time_passes()
    assert len(mailoutbox) == 2


def test_with_nobody_named_the_administrators_are_mailed(mailoutbox):
    person("office", is_administrator=True)
    person("accused", is_administrator=True, teaches="001")
    make.teaching_class(comments=["[misconduct]"])
    make.analyse()
    assert recipients(mailoutbox) == ["office"]


def test_a_release_is_mailed_to_teachers_with_something_new_to_see(mailoutbox):
    for number, name, size in [("1", "first", 5), ("2", "second", 5), ("3", "small", 2)]:
        person(name, teaches=number)
        taught = make.teaching_class(name, size, teachers=[number])
    make.release()
    assert recipients(mailoutbox) == ["first", "second"]
    mailoutbox.clear()
    make.respond(taught, 5)
    make.release()
    time_passes()
    assert recipients(mailoutbox) == ["small"]


def test_withdrawing_stops_the_mail_not_yet_sent(mailoutbox):
    person("teacher", teaches="001")
    make.teaching_class()
    make.release()
    withdraw(make.semester())
    assert recipients(mailoutbox) == []


@pytest.mark.parametrize("step", ["open", "send_messages"])
def test_mail_outlasts_a_server_that_is_down(office, mailoutbox, monkeypatch, step):
    def down(*args):
        raise SMTPServerDisconnected

    person("teacher", teaches="001")
    make.teaching_class()
    make.release()
    with monkeypatch.context() as patch:
        patch.setattr(f"django.core.mail.backends.locmem.EmailBackend.{step}", down)
        assert recipients(mailoutbox) == []
    assert "1 封邮件未能发出" in office.get("semester-admin", TERM).text
    time_passes()
    assert recipients(mailoutbox) == ["teacher"]


def test_nothing_is_queued_unless_mail_is_set_up(settings):
    settings.EMAIL_HOST = ""
    person("teacher", teaches="001", reviews_welfare=True)
    make.teaching_class()
    make.teaching_class("B", comments=["[welfare]"], teachers=["002"])
    make.release()
    assert not Mail.objects.exists()
