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
from django.utils.translation import gettext as _

from analysis.management.base import EvalsiteCommand
from analysis.pipeline.embedded import start_workers

LOOPBACK = "127.0.0.1"


class Command(EvalsiteCommand):
    help = "Run the web server, with the embedded worker and schedule unless REDIS_URL is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 < port < 65536:
            raise CommandError(_("端口必须在 1 到 65535 之间。"))
        if host != LOOPBACK:
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host, *_own_names()]
        application = get_internal_wsgi_application()
        address = f"http://{_in_url(host)}:{port}/"
        try:
            server = waitress.create_server(
                application,
                host=host,
                port=port,
                threads=8,
                connection_limit=900,
                asyncore_use_poll=True,
                max_request_body_size=2**30,
            )
        except (OSError, ValueError) as error:
            message = _("无法在 %(address)s 上提供服务：%(reason)s")
            raise CommandError(message % {"address": address, "reason": error}) from error
        if not settings.REDIS_URL:
            start_workers()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        self.tell(_("Evalsite 已启动：%(address)s") % {"address": address})
        server.run()


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _own_names() -> list[str]:
    addresses = [
        _in_url(address.address)
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [socket.gethostname(), *addresses]
