"""The messages in the source, found without gettext's tools."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]+")
FUNCTION = r"(?:_|n?p?gettext(?:_lazy|_noop)?)"
STRING = r"""u?(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
CALL = re.compile(rf"\b{FUNCTION}\({STRING}(?:, {STRING})*(?:, count)?\)")


class Message(NamedTuple):
    context: str | None
    text: str


def templates():
    return sorted((ROOT / "templates").rglob("*.html"))


def messages():
    modules = (path for name in ("analysis", "evalsite") for path in (ROOT / name).rglob("*.py"))
    code = [path.read_text("utf-8") for path in modules]
    for path in templates():
        code += CALL.findall(templatize(path.read_text("utf-8")))
    return {message for text in code for message in _messages_in(ast.parse(text))}


def _messages_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and re.fullmatch(FUNCTION, getattr(node.func, "id", "")):
            texts = [given.value for given in node.args if isinstance(given, ast.Constant)]
            if "pgettext" in node.func.id:
                yield Message(*texts[:2])
            elif texts:
                yield Message(None, texts[0])
