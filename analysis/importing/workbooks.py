"""xlsx, xls and ods, read in a child process: a freak workbook can abort the reader."""

import marshal
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.utils.translation import gettext as _

from analysis.importing import limits
from analysis.importing.problems import Refused

_CHILD = Path(__file__).with_name("workbook_process.py")


def damaged(file: str) -> Refused:
    message = _("%(file)s：工作簿已损坏或不完整，无法读取。请重新导出或重新下载。")
    return Refused(message % {"file": file})


def read(
    path: Path, file: str, expanded: int
) -> Iterator[tuple[str, int, bool, Iterator[list[str]]]]:
    """Each sheet's name, height, whether it is hidden, and its rows."""
    memory = min(400 * limits.MB + 10 * expanded, 4096 * limits.MB)
    command = [sys.executable, "-P", str(_CHILD), str(path), str(memory)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout
        try:
            while sheet := _receive(child.stdout, file):
                name, height, width, hidden = sheet
                limits.check_shape(file, height, width)
                rows = _rows(child.stdout, file)
                yield name, height, hidden, rows
                for _unread in rows:
                    pass
        finally:
            child.kill()


def _rows(pipe: IO[bytes], file: str) -> Iterator[list[str]]:
    while rows := _receive(pipe, file):
        yield from rows


def _receive(pipe: IO[bytes], file: str) -> Any:
    try:
        (size,) = struct.unpack("<Q", pipe.read(8))
        message = marshal.loads(pipe.read(size))
    except (struct.error, EOFError):
        text = _("%(file)s：工作簿展开后过大，超过上限。请删除远离表格的多余单元格，或另存为 CSV。")
        raise Refused(text % {"file": file}) from None
    if message == "password":
        raise Refused(_("%(file)s：工作簿有密码。请去掉密码后再导入。") % {"file": file})
    if message == "damaged":
        raise damaged(file)
    return message
