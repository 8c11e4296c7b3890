"""How a comment appears in the audit log, which has neither its text nor its digest."""

from collections.abc import Collection
from typing import Any

from django.utils.crypto import salted_hmac

from analysis.models import Semester, User, audit


def reference(semester: Semester, digest: str) -> str:
    return salted_hmac("comment", digest, secret=semester.salt).hexdigest()[:8]


def audit_comment(
    user: User,
    action: str,
    semester: Semester,
    digest: str,
    class_ids: Collection[int],
    **details: Any,
) -> None:
    comment = reference(semester, digest)
    audit(user, action, semester, comment=comment, classes=sorted(class_ids), **details)
