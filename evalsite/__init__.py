import os

# Importing Celery slows every command's start, so it is loaded only where it is used.
if os.environ.get("REDIS_URL"):
    from evalsite import celery  # noqa: F401
