"""Someone signed in at the review pages of the test semester."""

from django.test import Client
from django.urls import reverse

from analysis.models import digest_of

TERM = "2025-2026-1"


class Desk:
    def __init__(self, user):
        self.user = user
        self.client = Client()
        self.client.force_login(user)

    def get(self, name, *args, **query):
        return self.client.get(reverse(name, args=args), query)

    def post(self, name, /, *args, **data):
        return self.client.post(reverse(name, args=args), data)

    def texts(self, queue, tab="waiting"):
        entries = self.get("review-queue", TERM, queue, tab=tab).context["listed"]
        return [entry.text for entry, _ in entries]

    def press(self, queue, text, action, tab="waiting", **data):
        url = f"{reverse('review-queue', args=[TERM, queue])}?tab={tab}"
        data |= {"digest": digest_of(text), "action": action}
        response = self.client.post(url, data, headers={"Accept": "application/json"})
        return response.json() if response.status_code == 200 else response.status_code

    def open(self, taught, text):
        return self.get("review-comment", taught.pk, digest_of(text))

    def on_comment(self, taught, text, action, **data):
        return self.post("review-comment", taught.pk, digest_of(text), action=action, **data)
