import os

import dj_database_url

from evalsite.settings.base import EVALSITE_HOME, TIME_ZONE

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": EVALSITE_HOME / "evalsite.sqlite3",
    "OPTIONS": {
        # Writers queue from the start of a transaction, which stands in for row locks.
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000;"
            "PRAGMA journal_size_limit=67108864"
        ),
    },
}
DATABASE_URL = os.environ.get("DATABASE_URL")
DATABASES = {
    "default": dj_database_url.parse(DATABASE_URL, conn_max_age=60, conn_health_checks=True)
    if DATABASE_URL
    else _SQLITE
}

EVALSITE_DEMO = bool(os.environ.get("EVALSITE_DEMO"))  # set by `evalsite demo` alone

REDIS_URL = os.environ.get("REDIS_URL") or None
CELERY_BROKER_URL = REDIS_URL
CELERY_TIMEZONE = TIME_ZONE
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# "web" needs the data folder, so it is served on the web host; "models" can be anywhere.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    name: {"exchange": name, "routing_key": name} for name in ("web", "models")
}
CELERY_TASK_DEFAULT_QUEUE = "web"
CELERY_BEAT_SCHEDULE_FILENAME = str(EVALSITE_HOME / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "upkeep": {"task": "analysis.pipeline.tasks.upkeep", "schedule": 10, "options": {"expires": 10}}
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
