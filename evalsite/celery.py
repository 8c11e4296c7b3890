import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evalsite.settings")

app = Celery("evalsite", include=["analysis.pipeline.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
