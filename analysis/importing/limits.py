from django.utils.translation import gettext as _

from analysis.importing.problems import Refused

MB = 1024 * 1024
MAX_BYTES = 600 * MB
MAX_EXPANDED_BYTES = 2048 * MB
MAX_EXPANSION = 200
MAX_ROWS = 3_000_000
MAX_COLUMNS = 500
MAX_CELLS = 100_000_000
MAX_FILES = 5000
MAX_COMMENT = 32_767  # what a cell in Excel holds


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        message = _("文件合计超过 %(limit)d MB 的上限。请分成几次导入。")
        raise Refused(message % {"limit": MAX_BYTES // MB})


def check_shape(file: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        message = _(
            "%(file)s：表格超过上限（%(rows)d 行、%(columns)d 列、%(cells)d 个单元格）。"
            "请分成几次导入，或删除远离表格的多余单元格。"
        )
        limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS}
        raise Refused(message % {"file": file, **limits})


def check_expansion(file: str, packed: int, expanded: int, limit: int) -> None:
    if expanded > min(limit, 50 * MB + packed * MAX_EXPANSION):
        message = _("%(file)s：解压后有 %(size)d MB，超过上限。请分成几个较小的文件。")
        raise Refused(message % {"file": file, "size": expanded // MB})
