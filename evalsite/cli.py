"""The `evalsite` command: Django's, with the data folder made ready first."""

import os
import sys

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError
from django.utils import translation
from django.utils.translation import gettext as _

from evalsite.database import migrate_if_needed

# These only print something, or see to the schema themselves.
WITHOUT_MIGRATING = {"help", "version", "--version", "makemigrations", "migrate", "makemessages"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evalsite.settings")
    os.umask(0o077)
    arguments = sys.argv[1:] or ["help"]
    try:
        django.setup()
    except OSError as error:
        # Translations need the settings, and those are what failed to load.
        sys.exit(f"EVALSITE_HOME: {error}")
    translation.activate(settings.EVALSITE_LANGUAGE)
    try:
        if arguments[0] not in WITHOUT_MIGRATING and not {"-h", "--help"} & set(arguments):
            migrate_if_needed()
        execute_from_command_line(["evalsite", *arguments])
        sys.stdout.flush()
    except OperationalError as error:
        sys.exit(_("无法使用数据库：%(reason)s") % {"reason": error})
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Otherwise Python reports the closed pipe again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
