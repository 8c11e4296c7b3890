"""The `evalsite` command: Django's, with the data folder made ready first."""

import gc
import io
import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError
from django.utils import translation
from django.utils.translation import gettext as _
from platformdirs import user_data_dir

from evalsite.database import migrate_if_needed

# These only print something, or see to the schema themselves.
WITHOUT_MIGRATING = {"help", "version", "--version", "makemigrations", "migrate", "makemessages"}
NOT_FOR_THE_DEMO = (
    "DATABASE_URL",
    "REDIS_URL",
    "EVALSITE_URL",
    "EVALSITE_MAIL",
    "EVALSITE_SECRET_KEY",
)


def _set_demo_apart() -> None:
    """The demo gets a data folder of its own, and none of a real installation's services."""
    home = Path(os.environ.get("EVALSITE_HOME") or user_data_dir("evalsite"))
    os.environ["EVALSITE_HOME"] = str(home / "demo")
    os.environ["EVALSITE_DEMO"] = "1"
    for name in NOT_FOR_THE_DEMO:
        os.environ.pop(name, None)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evalsite.settings")
    # Imports and summaries make millions of small objects, and almost no cycles.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results are the same under any locale
    arguments = sys.argv[1:] or ["help"]
    if arguments[0] == "demo":
        _set_demo_apart()
    try:
        django.setup()
    # Translations need the settings, and those are what failed to load.
    except OSError as error:
        sys.exit(f"EVALSITE_HOME: {error}")
    except ImproperlyConfigured as error:
        sys.exit(str(error))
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
