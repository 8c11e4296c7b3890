"""Files of any kind, as sheets of text cells. The content decides the kind, never the name."""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from shutil import copyfileobj

from django.conf import settings
from django.utils.translation import gettext as _

from analysis.importing import delimited, limits, markup, workbooks
from analysis.importing.problems import Refused

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
_TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".et"}
_TABLE_SUFFIXES |= {".htm", ".html", ".xml", ".zip", ".rar", ".7z", ".tab", ".dat", ""}


@dataclass
class Sheet:
    file: str
    name: str  # blank where the file is one table
    rows: Iterator[list[str]]  # from row 1, blank ones too; read them before the next sheet
    height: int = 0  # an estimate, for progress
    hidden: bool = False
    delimited: bool = False
    zipped: bool = False

    @property
    def title(self) -> str:
        return f"{self.file} [{self.name}]" if self.name else self.file


def read_sheets(path: Path, file: str = "", zipped: bool = False) -> Iterator[Sheet]:
    file = file or path.name
    with path.open("rb") as stream:
        start = stream.read(8)
    if not start and not zipped:
        raise Refused(_("%(file)s：文件是空的。") % {"file": file})
    if start.startswith((b"Rar!", b"7z\xbc", b"\x1f\x8b", b"%PDF", b"\x89PNG", b"\xff\xd8")):
        message = _("%(file)s：不支持这种文件。请使用 CSV、Excel 文件或它们的 zip 压缩包。")
        raise Refused(message % {"file": file})
    expanded = path.stat().st_size
    if start.startswith(_ZIP):
        members = _members(path, file)
        expanded = sum(member.file_size for member in members)
        is_archive = _WORKBOOK_PARTS.isdisjoint(member.filename for member in members)
        limit = limits.MAX_BYTES if is_archive else limits.MAX_EXPANDED_BYTES
        limits.check_expansion(file, path.stat().st_size, expanded, limit)
        if is_archive:
            if zipped:
                raise Refused(_("%(file)s：压缩包里还有压缩包。请先解压。") % {"file": file})
            yield from _unzip(path, file)
            return
    if start.startswith((_ZIP, _COMPOUND)):
        for name, height, hidden, rows in workbooks.read(path, file, expanded):
            yield Sheet(file, name, rows, height, hidden, zipped=zipped)
        return
    encoding, head = delimited.decode_head(path, file)
    if markup.is_markup(head):
        for name, rows in markup.read(path, file, encoding):
            yield Sheet(file, name, rows, zipped=zipped)
    else:
        height, rows = delimited.read(path, file, encoding, head)
        yield Sheet(file, "", rows, height, delimited=True, zipped=zipped)


def _members(path: Path, file: str) -> list[zipfile.ZipInfo]:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        if file.lower().endswith(".zip"):
            raise _unreadable_archive(file) from None
        raise workbooks.damaged(file) from None


def _unreadable_archive(file: str) -> Refused:
    message = _("%(file)s：压缩包已损坏、不完整或有密码。请先解压，再导入其中的文件。")
    return Refused(message % {"file": file})


def _unzip(path: Path, file: str) -> Iterator[Sheet]:
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if _is_table(member)]
        if len(members) > limits.MAX_FILES:
            message = _("%(file)s：压缩包里的文件超过 %(limit)d 个。")
            raise Refused(message % {"file": file, "limit": limits.MAX_FILES})
        for member in members:
            with tempfile.TemporaryDirectory(dir=uploads_folder()) as folder:
                copy = Path(folder, "member")
                try:
                    with archive.open(member) as packed, copy.open("wb") as unpacked:
                        copyfileobj(packed, unpacked)
                except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
                    raise _unreadable_archive(file) from None
                yield from read_sheets(copy, f"{file}/{_name(member)}", zipped=True)


def uploads_folder() -> Path:
    """What a killed process leaves here is swept up."""
    folder: Path = settings.EVALSITE_HOME / "uploads"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _is_table(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    litter = path.name.startswith((".", "~$")) or "__MACOSX" in path.parts
    return not (member.is_dir() or litter) and path.suffix.lower() in _TABLE_SUFFIXES


def _name(member: zipfile.ZipInfo) -> str:
    # Chinese Windows writes names in its own code page, without the flag for UTF-8.
    if member.flag_bits & 0x800:
        return member.filename
    return str(delimited.decodings(member.filename.encode("cp437", "replace")).best() or "?")
