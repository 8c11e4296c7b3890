"""Every refusal is JSON, with a `detail` in words."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.utils.translation import gettext as _
from rest_framework import exceptions, parsers
from rest_framework.response import Response


class TooLarge(exceptions.APIException):
    status_code = 413


class Unavailable(exceptions.APIException):
    status_code = 503
    wait = 5  # becomes Retry-After


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise exceptions.ParseError(_("JSON 嵌套得太深。")) from None


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    # DRF's views import this module's parser as they load.
    from rest_framework.views import exception_handler

    if isinstance(error, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        error = TooLarge(_("请求超过 %(limit)d 字节的上限。") % {"limit": limit})
    elif isinstance(error, SuspiciousOperation):
        error = exceptions.ParseError(_("请求里的参数或文件太多，或者格式有误。"))
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        response.data = {"detail": _("请求有误，详见 errors。"), "errors": error.detail}
    return response
