from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle


class RateLimit(SimpleRateThrottle):
    """By user, not by address or token: a campus shares addresses, and tokens are free."""

    # The default cache is a table, which would make every read a write.
    cache = LocMemCache("api-rates", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    def __init__(self) -> None:
        self.duration = 60

    def allow_request(self, request: Request, view: Any) -> bool:
        self.scope = getattr(view, "post_rate", "read") if request.method == "POST" else "read"
        self.num_requests = settings.EVALSITE_API_RATES[self.scope]
        self.rate = f"{self.num_requests}/minute"
        return super().allow_request(request, view)

    def get_cache_key(self, request: Request, view: Any) -> str:
        return f"{self.scope}:{request.user.pk}"
