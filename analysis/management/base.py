from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from analysis.importing.semesters import parse_semester
from analysis.models import Semester


class EvalsiteCommand(BaseCommand):
    # Django's checks import every view, which would double the time a command takes to start.
    requires_system_checks: list[str] = []

    def tell(self, message: str) -> None:
        """Progress and warnings go to standard error, leaving standard output to results."""
        self.stderr.write(message, style_func=str)


def find_semester(name: str) -> Semester:
    if semester := Semester.objects.filter(name=parse_semester(name) or name).first():
        return semester
    stored = ", ".join(Semester.objects.values_list("name", flat=True))
    if not stored:
        raise CommandError(_("还没有导入任何学期。请先运行 evalsite import。"))
    message = _("没有学期 %(name)s。已导入的学期：%(stored)s")
    raise CommandError(message % {"name": name, "stored": stored})
