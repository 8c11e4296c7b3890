"""Print the sizes of an analysed semester's review queues, and time the work of reviewing.

usage: EVALSITE_HOME=... python benchmarks/review.py SEMESTER

It signs in as a reviewer of its own making. Everything that it changes is rolled back.
"""

import os
import sys

import django
from summaries import timed


def main(name: str) -> None:
    from django.conf import settings
    from django.db.models import Count
    from django.test import Client
    from django.urls import reverse

    from analysis.models import Comment, Queue, Semester, User
    from analysis.review.boilerplate import mark_boilerplate
    from analysis.review.queues import WAITING, Listing, actions_in, sizes
    from analysis.review.referrals import refer_draft

    semester = Semester.objects.get(name=name)
    draft = semester.editions.get(state="draft")
    roles = {"is_administrator": True, "reviews_welfare": True, "reviews_misconduct": True}
    user = User.objects.create_user("review-benchmark", **roles)
    timed("mark boilerplate", lambda: mark_boilerplate(semester))
    timed("fill the queues", lambda: refer_draft(draft))

    comments = Comment.objects.filter(unit__placements__edition=draft)
    for status, count in comments.values_list("status").annotate(Count("pk")):
        print(f"{status + ' comments':34} {count:9}")
    counts = sizes(user, semester)
    for queue in Queue.values:
        print(f"{queue + ' queue, texts':34} {sum(counts[queue].values()):9}")

    settings.ALLOWED_HOSTS = ["testserver"]
    client = Client()
    client.force_login(user)

    def visit(url: str) -> None:
        assert client.get(url, secure=True).status_code == 200, url

    client.post(reverse("review-spot-check", args=[name]), {"action": "draw"}, secure=True)
    pages = {page: reverse(page) for page in ("review", "semester-list")}
    for page in ("semester-admin", "semester-publish", "review-spot-check"):
        pages[page] = reverse(page, args=[name])
    pages |= {queue: reverse("review-queue", args=[name, queue]) for queue in Queue.values}
    for page, url in pages.items():
        visit(url)
        timed(f"page: {page}", lambda url=url: visit(url))

    for queue in Queue.values:
        listing = Listing(user, semester, queue, WAITING)
        if first := listing.digests().first():
            reading = semester.readings.get(digest=first["digest"])
            action = actions_in(queue, WAITING)[1]
            timed(f"decide: {queue}", lambda q=listing, r=reading, a=action: q.act(r, a))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evalsite.settings")
    django.setup()
    from django.db import transaction

    with transaction.atomic():
        main(sys.argv[1])
        transaction.set_rollback(True)
