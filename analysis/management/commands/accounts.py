import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.accounts import links, mail
from analysis.accounts.enrolment import enrol
from analysis.accounts.staff_list import read_staff
from analysis.importing.problems import Refused
from analysis.management.base import EvalsiteCommand
from analysis.models import audit
from analysis.reports.tables import write_csv


class Command(EvalsiteCommand):
    help = "Make accounts from a staff list, and print as CSV the links of all not yet activated."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="without one, only the links")
        parser.add_argument("--mail", action="store_true", help="have the worker mail the links")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if options["mail"] and not settings.EMAIL_HOST:
            raise CommandError(_("还没有设置邮件。请先设置 EVALSITE_MAIL。"))
        if file:
            self.enrol(file)
        users = links.unactivated()
        if options["mail"]:
            message = _("%(count)d 封激活邮件已排队，由运行中的服务器发出。")
            self.tell(message % {"count": mail.mail_links(users, None)})
            users = users.filter(email="")
        links.issue_missing(users)
        audit(None, "download_links", count=users.count())
        write_csv(links.link_table(users, links.DEFAULT_SITE), sys.stdout.buffer)
        if not settings.EVALSITE_URL:
            message = _("链接指向 %(site)s。别人用其他地址访问本站时，请设置 EVALSITE_URL 再运行。")
            self.tell(message % {"site": links.DEFAULT_SITE})

    def enrol(self, file: Path) -> None:
        try:
            self.tell("\n".join(enrol(read_staff(file), None).sentences()))
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            message = _("无法读取 %(path)s：%(reason)s")
            raise CommandError(message % {"path": file, "reason": error.strerror}) from error
