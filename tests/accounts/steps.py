import io
import os
import re
import subprocess
import sys

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

NEW_PASSWORD = "a long new phrase"


def upload(office, text, encoding="utf-8"):
    file = SimpleUploadedFile("名单.csv", text.encode(encoding))
    return office.post("/accounts/list/", {"file": file}, follow=True).text


def downloaded_links(office):
    book = openpyxl.load_workbook(io.BytesIO(office.post("/accounts/links/").getvalue()))
    return {row[0]: row[3] for row in book.active.iter_rows(min_row=2, values_only=True)}


def link_in(text):
    return re.search(r"/activate/\d+/\w+/", text)[0]


def use(link, password=NEW_PASSWORD, client=None):
    return (client or Client()).post(link, {"new_password1": password, "new_password2": password})


def logs_in(username, password, client=None, address="10.0.0.1"):
    given = {"username": username, "password": password}
    return (client or Client()).post("/login/", given, REMOTE_ADDR=address).status_code == 302


def evalsite_in(home, *arguments, **variables):
    environment = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"EVALSITE_HOME": str(home), "DJANGO_SETTINGS_MODULE": "evalsite.settings"}
    command = [sys.executable, "-m", "evalsite", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=environment | variables, text=True, **pipes)
