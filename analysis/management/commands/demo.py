import subprocess
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from analysis.demo import building
from analysis.demo.samples import LATE, SEMESTERS
from analysis.management.commands import serve


class Command(serve.Command):
    help = "Load three sample semesters into a data folder of their own, print logins, and serve."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--load-only", action="store_true", help="load, and do not serve")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        if not settings.EVALSITE_DEMO:
            raise CommandError(_("请用 evalsite demo 启动演示，以免演示数据混入正式数据。"))
        loaded = settings.EVALSITE_HOME / "loaded"
        if options["load_only"]:
            for name in SEMESTERS:
                building.load(name)
            loaded.touch()
            return
        # First, so that a busy port neither wastes the wait nor changes a running demo's passwords.
        server = serve.listen(serve.LOOPBACK, port)
        if not loaded.exists():
            self.tell(_("正在导入并分析三个示例学期，请稍候…"))
            # In a process of its own, so that the web server does not keep the models in memory.
            if subprocess.call([sys.executable, "-P", "-m", "django", "demo", "--load-only"]):
                raise CommandError(_("未能载入演示数据。"))
        self.tell(_("演示数据在 %(folder)s，删除它即可重来。") % {"folder": settings.EVALSITE_HOME})
        for late in building.samples_folder().glob(f"*{LATE}*"):
            self.tell(_("想试试导入，可以上传 %(file)s") % {"file": late})
        self.tell(_("演示账号（用户名、密码、角色）："))
        for login in building.LOGINS:
            self.stdout.write(f"{login.username:10}{building.new_password(login)}  {login.role}")
        self.stdout.flush()
        self.serve(server, serve.address_of(serve.LOOPBACK, port))
