"""Middleware that guards every response."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import translation
from django.utils.translation import gettext as _

Handler = Callable[[HttpRequest], HttpResponse]


def explain_unknown_host(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            with translation.override(settings.EVALSITE_LANGUAGE):
                message = _(
                    "本站不使用这个地址。如果它就是本站的地址，请管理员把它设为 EVALSITE_URL。"
                )
            return HttpResponseBadRequest(message, content_type="text/plain; charset=utf-8")
        return get_response(request)

    return respond


def forbid_caching(get_response: Handler) -> Handler:
    """Results stay out of proxies, and out of the next user's Back button on a shared computer."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store, private")
        return response

    return respond
