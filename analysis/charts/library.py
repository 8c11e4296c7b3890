"""plotly.js, served from the plotly wheel without importing the package."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@cache
def version() -> str:
    return distribution("plotly").version


def _source() -> bytes:
    path = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return Path(str(path)).read_bytes()


@cache
def _compressed() -> bytes:
    return gzip.compress(_source(), compresslevel=6)


@login_not_required
@require_safe
def script(request: HttpRequest) -> HttpResponse:
    """Pages ask for it by version, so a browser fetches it once."""
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if packed := "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    body = _compressed() if packed else _source()
    return HttpResponse(body, content_type="text/javascript; charset=utf-8", headers=headers)
