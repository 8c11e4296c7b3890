"""What is done every few seconds on the web host, by the embedded worker or at beat's call."""

from collections.abc import Callable

from analysis.api import prediction
from analysis.importing import uploads
from analysis.pipeline.dispatch import announce_forgotten
from analysis.pipeline.leases import record
from analysis.publication.releases import publish_due
from analysis.reports import archive
from analysis.review.outbox import send_due
from analysis.stats.draft import collect_discarded

# Each is quick when it has nothing to do, and safe to run twice at once.
DUTIES: list[Callable[[], object]] = [
    announce_forgotten,
    publish_due,
    collect_discarded,
    uploads.sweep,
    archive.sweep,
    prediction.sweep,
    send_due,
]


def upkeep() -> None:
    for duty in DUTIES:
        try:
            duty()
        except Exception as error:
            record(error)
