import os

# Files are private to the account that runs Evalsite, under Celery and any WSGI server too.
os.umask(0o077)

# Importing Celery slows every command's start, so it is loaded only where it is used.
if os.environ.get("REDIS_URL"):
    from evalsite import celery  # noqa: F401
