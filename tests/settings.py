"""The product's settings, in a data folder that is thrown away."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="evalsite-test-")
os.environ["EVALSITE_HOME"] = _home.name

from evalsite.settings import *  # noqa: E402, F403
from evalsite.settings import DATABASE_URL, DATABASES  # noqa: E402

if not DATABASE_URL:
    # On disk, so that threads and child processes see what a test stores.
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}

# Tests do the queued work themselves; those of Celery switch it back on.
REDIS_URL = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
