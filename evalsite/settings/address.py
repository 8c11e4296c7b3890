"""Where the site is reached, and how it sends mail. An https address is the production setting."""

import os
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured


def _url(variable: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    text = os.environ.get(variable, "").strip().rstrip("/")
    try:
        url = urlsplit(text)
        if not text or (url.scheme in schemes and url.hostname and url.port != 0 and not url.path):
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{variable} must look like {example}")


_site = _url("EVALSITE_URL", ("http", "https"), "https://pj.example.edu.cn")
_host = f"[{_site.hostname}]" if ":" in (_site.hostname or "") else _site.hostname
_https = _site.scheme == "https"
_port = "" if _site.port in (None, 443 if _https else 80) else f":{_site.port}"

EVALSITE_URL = f"{_site.scheme}://{_host}{_port}" if _host else ""
EVALSITE_PROXY = os.environ.get("EVALSITE_PROXY") or "127.0.0.1"

_hosts = os.environ.get("EVALSITE_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_hosts, *([_host] if _host else [])]
CSRF_TRUSTED_ORIGINS = [EVALSITE_URL] if EVALSITE_URL else []

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _https
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
# Over plain HTTP browsers ignore this header, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

_SMTP_PORTS = {"smtps": 465, "smtp+tls": 587, "smtp": 25}
_mail = _url("EVALSITE_MAIL", tuple(_SMTP_PORTS), "smtps://user:password@mail.example.edu.cn")
EMAIL_HOST = _mail.hostname or ""
EMAIL_PORT = _mail.port or _SMTP_PORTS.get(_mail.scheme, 25)
EMAIL_HOST_USER = unquote(_mail.username or "")
EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
EMAIL_USE_SSL = _mail.scheme == "smtps"
EMAIL_USE_TLS = _mail.scheme == "smtp+tls" or (_mail.scheme == "smtp" and bool(EMAIL_HOST_PASSWORD))
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = os.environ.get("EVALSITE_MAIL_FROM") or EMAIL_HOST_USER

if EMAIL_HOST and not EVALSITE_URL:
    raise ImproperlyConfigured("EVALSITE_MAIL needs EVALSITE_URL, for the links in the mail")
if EMAIL_HOST and "@" not in DEFAULT_FROM_EMAIL:
    raise ImproperlyConfigured("EVALSITE_MAIL needs EVALSITE_MAIL_FROM, the sender's address")
