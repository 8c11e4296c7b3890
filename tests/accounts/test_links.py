from smtplib import SMTPRecipientsRefused

import pytest
from django.core.mail import EmailMessage
from django.test import Client
from django.utils import timezone

from analysis.api import tokens
from analysis.models import AuditEntry, User
from analysis.pipeline.worker import drain
from tests import factories as make
from tests.accounts.steps import NEW_PASSWORD, downloaded_links, link_in, logs_in, upload, use

STAFF = "工号,姓名,邮箱\n001,甲,a@example.edu.cn\n002,乙,b@example.edu.cn\n003,丙,\n"


@pytest.fixture
def links(office):
    upload(office, STAFF)
    return downloaded_links(office)


def test_a_link_sets_a_password_once(links, client):
    assert client.get(links["001"]).status_code == 200
    assert use(links["001"], client=client).status_code == 302
    assert "_auth_user_id" in client.session
    assert use(links["001"], "a stranger's phrase").status_code == 404
    assert logs_in("1", NEW_PASSWORD)


def test_a_weak_password_is_refused_and_leaves_the_link_open(links):
    assert "errorlist" in use(links["001"], "1234567890").text
    assert use(links["001"]).status_code == 302


def test_a_link_fits_no_other_account(links):
    first, second = (User.objects.get(username=name).pk for name in ("001", "002"))
    assert use(links["001"].replace(f"/{first}/", f"/{second}/")).status_code == 404


def test_downloading_again_keeps_open_links_and_renews_lapsed_ones(office, links):
    use(links["001"])
    User.objects.filter(username="002").update(link_expires=timezone.now())
    again = downloaded_links(office)
    assert again.keys() == {"002", "003"} and again["003"] == links["003"]
    assert [use(link).status_code for link in (links["002"], again["002"])] == [404, 302]


def test_a_fresh_link_replaces_the_last_and_then_the_password_and_its_sessions(office, client):
    user = make.user()
    client.force_login(user)
    tokens.issue(user, "script", 30)
    old, new = (link_in(office.post(f"/accounts/{user.pk}/link/").text) for _ in range(2))
    assert logs_in("someone", make.PASSWORD)
    assert [use(link).status_code for link in (old, new)] == [404, 302]
    assert not logs_in("someone", make.PASSWORD)
    assert client.get("/password/").status_code == 302 and not user.tokens.exists()


def test_an_administrator_who_uses_anothers_link_is_named(office, links):
    use(links["001"], client=office)
    entry = AuditEntry.objects.get(action="use_link")
    assert (entry.actor, entry.details["account"]) == ("office", "001")


def test_links_are_mailed_once_each(office, links, mail_set_up, mailoutbox):
    for _ in range(2):
        office.post("/accounts/mail/")
    drain()
    assert [mail.to for mail in mailoutbox] == [["a@example.edu.cn"], ["b@example.edu.cn"]]
    assert f"https://pj.example.edu.cn{link_in(links['001'])}" in mailoutbox[0].body


@pytest.mark.parametrize(
    ("error", "said"),
    [(SMTPRecipientsRefused({}), "001, 002"), (ConnectionRefusedError(), "中断了")],
)
def test_mail_that_fails_is_reported(office, links, mail_set_up, monkeypatch, error, said):
    def send(message):
        raise error

    monkeypatch.setattr(EmailMessage, "send", send)
    office.post("/accounts/mail/")
    drain()
    assert said in office.get("/accounts/").text


def test_a_forgotten_password_is_mailed_a_few_times_at_most(db, mail_set_up, mailoutbox):
    make.user("007", email="a@example.edu.cn")
    answers = set()
    for name in ["7"] * 5 + ["nobody"]:
        page = Client().post("/password/forgotten/", {"username": name}, follow=True)
        answers |= {str(message) for message in page.context["messages"]}
        drain()
    assert (len(answers), len(mailoutbox)) == (1, 3)
    assert use(link_in(mailoutbox[0].body)).status_code == 302
