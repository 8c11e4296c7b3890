import signal
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import psutil
import waitress
from django.conf import settings
from django.core.management.base import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import reverse
from django.utils.translation import gettext as _

from analysis.accounts.roles import setup_token
from analysis.importing import limits
from analysis.management.base import EvalsiteCommand
from analysis.pipeline.embedded import start_workers

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(EvalsiteCommand):
    help = "Run the web server, with the embedded worker and schedule unless REDIS_URL is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        self.serve(listen(host, port), settings.EVALSITE_URL or address_of(host, port))

    def serve(self, server: Any, site: str) -> None:
        if not settings.REDIS_URL:
            start_workers()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        self.tell(_("Evalsite 已启动：%(address)s") % {"address": f"{site}/"})
        if token := setup_token():
            message = _("还没有管理员。请打开这个一次性链接来创建：%(link)s")
            self.tell(message % {"link": site + reverse("setup", args=[token])})
        server.run()


def listen(host: str, port: int) -> Any:
    if not 0 < port < 65536:
        raise CommandError(_("端口必须在 1 到 65535 之间。"))
    if host != LOOPBACK:
        names = [host, socket.gethostname(), *_own_addresses(socket.AF_INET, socket.AF_INET6)]
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *map(_in_url, names)]
    try:
        return waitress.create_server(
            get_internal_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            connection_limit=900,
            asyncore_use_poll=True,
            # With room to spare, so that the page itself can say that a file is too large.
            max_request_body_size=limits.MAX_BYTES * 3 // 2,
            **_proxy_options(),
        )
    except (OSError, ValueError) as error:
        message = _("无法在 %(address)s 上提供服务：%(reason)s")
        raise CommandError(message % {"address": f"{host}:{port}", "reason": error}) from error


def _proxy_options() -> dict[str, Any]:
    if not settings.EVALSITE_URL:
        return {}
    return {
        # Stated outright, so that a proxy which adds no headers causes no redirect loop.
        "url_scheme": settings.EVALSITE_URL.partition(":")[0],
        "trusted_proxy": settings.EVALSITE_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }


def address_of(host: str, port: int) -> str:
    if host in EVERY_ADDRESS:
        outward = (a for a in _own_addresses(socket.AF_INET) if not a.startswith("127."))
        host = next(outward, LOOPBACK)
    return f"http://{_in_url(host)}:{port}"


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _own_addresses(*families: socket.AddressFamily) -> list[str]:
    interfaces = psutil.net_if_addrs().values()
    return [own.address for interface in interfaces for own in interface if own.family in families]
