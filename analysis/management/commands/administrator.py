from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.accounts import links
from analysis.accounts.forms import PersonForm
from analysis.accounts.names import find_account
from analysis.accounts.roles import audited
from analysis.management.base import EvalsiteCommand
from analysis.models import User, audit


class Command(EvalsiteCommand):
    help = "Make an account an administrator, and print a one-time link that sets its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", help="a new account, or an existing one")
        parser.add_argument("--name")
        parser.add_argument("--staff-number", help="needed if this person also teaches")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = find_account(username) or User(username=username)
        given = {key: options[key] for key in ("name", "staff_number") if options[key] is not None}
        form = PersonForm({**PersonForm(instance=user).initial, **given}, instance=user)
        if not form.is_valid():
            raise CommandError(" ".join(str(e) for errors in form.errors.values() for e in errors))
        user.is_administrator = user.is_active = True
        with audited(user, None):
            form.save()
        links.issue(User.objects.filter(pk=user.pk))
        audit(None, "issue_link", account=user.username)
        user.refresh_from_db()
        self.tell(_("%(name)s 已是管理员。请在服务器运行时打开这个链接设置密码：") % {"name": user})
        self.stdout.write(links.link_of(user, links.DEFAULT_SITE))
