from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware


class LanguageMiddleware(LocaleMiddleware):
    """The site's language holds until a reader uses the switch, whatever their browser prefers."""

    def process_request(self, request: HttpRequest) -> None:
        request.META["HTTP_ACCEPT_LANGUAGE"] = settings.EVALSITE_LANGUAGE
        super().process_request(request)
