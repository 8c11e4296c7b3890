import os
import subprocess
import sys

from django.core.management import call_command


def start(home, *arguments):
    environment = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"EVALSITE_HOME": str(home), "DJANGO_SETTINGS_MODULE": "evalsite.settings"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, *arguments], env=environment, text=True, **pipes)


def test_commands_started_together_make_one_private_home(tmp_path):
    home = tmp_path / "new" / "home"
    for command in [start(home, "-m", "evalsite", "export", "2025-2026-1") for _ in range(2)]:
        output, errors = command.communicate()
        assert (command.returncode, output) == (1, "")
        assert errors == "CommandError: 还没有导入任何学期。请先运行 evalsite import。\n"
    assert not any(path.stat().st_mode & 0o077 for path in (home, home / "secret_key"))


def test_the_web_process_loads_no_model_library(tmp_path):
    script = "import sys, evalsite.wsgi, evalsite.urls; print(*sys.modules)"
    loaded = set(start(tmp_path, "-c", script).communicate()[0].split())
    assert "evalsite.urls" in loaded
    assert not loaded & {"torch", "onnxruntime", "tokenizers", "transformers", "ltp_extension"}


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")
