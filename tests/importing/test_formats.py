import csv
import io
import re
import zipfile
from html import escape

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.importing import limits
from analysis.importing.sources import read_sheets
from tests.importing.files import (
    HEADER,
    ROWS,
    assert_is_the_sample,
    comments,
    small,
    text_of,
    workbook,
)

ALL = [HEADER, *ROWS]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def html(rows):
    cells = (
        "".join(f"<TD>{escape(c).replace(chr(10), '<br/>') or '&nbsp;'}</TD>" for c in r)
        for r in rows
    )
    return "<table border=1><TR>" + "</TR>\n<TR>".join(cells) + "</TR></table>"


def excel_2003(rows):
    def cells(row):
        return "".join(
            f'<Cell ss:Index="{n}"><Data ss:Type="String">{escape(cell)}</Data></Cell>'
            for n, cell in enumerate(row, 1)
            if cell
        )

    space = "urn:schemas-microsoft-com:office:spreadsheet"
    body = "".join(f"<Row>{cells(row)}</Row>" for row in rows)
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="一"><Table>{body}</Table></Worksheet></Workbook>'
    )


SAVED = {
    "semicolons": lambda: text_of(ALL, delimiter=";"),
    "bars": lambda: text_of(ALL, delimiter="|"),
    "a sep line": lambda: "sep=;\n" + text_of(ALL, delimiter=";"),
    "all quoted": lambda: text_of(ALL, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "old Mac line ends": lambda: text_of(ALL).replace("\r\n", "\r"),
    "big-endian": lambda: ("\ufeff" + text_of(ALL, delimiter="\t")).encode("utf-16-be"),
    "tabs that keep Excel off numbers": lambda: [[c + "\t" for c in row] for row in ALL],
    "html": lambda: html(ALL),
    "html inside a layout table": lambda: f"<table><tr><td>{html(ALL)}</td></tr></table>",
    "Excel 2003 XML": lambda: excel_2003(ALL),
    "a workbook away from A1": lambda: workbook({"s": [[], [], *(["", "", *r] for r in ALL)]}),
    "a zip": lambda: zipped(
        {
            "评教/甲.csv": text_of([HEADER, *ROWS[:30]]).encode("gb18030"),
            "评教/乙.xlsx": workbook({"s": [HEADER, *ROWS[30:]]}),
            "评教/说明.txt": "请勿外传",
            "评教/通知.pdf": "%PDF",
            "__MACOSX/._甲.csv": b"\0\5",
        }
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_content_decides_how_a_file_is_read_whatever_its_name(load, how):
    load(SAVED[how](), name="export.xls")
    assert_is_the_sample()


def test_several_files_form_one_import_and_a_copy_counts_once(load):
    second = [row[::-1] for row in (HEADER, *ROWS[40:])]
    load([HEADER, *ROWS[:40]], second, second)
    assert_is_the_sample()


def test_big5_is_told_from_gb18030(load):
    text = "學年學期,課程名稱,授課教師,學生意見\n114學年度第1學期,微積分,陳志明,老師很認真\n"
    load(text.encode("cp950"))
    assert comments() == ["老師很認真"]


def test_a_students_quotes_in_an_unquoted_file_swallow_no_rows(load):
    said = ['"好老师" 没得说', '"开了个头', "普通", '结尾"']
    rows = small(*([5, text] for text in said), items=["讲课清楚", "评语"])
    load("".join("\t".join(map(str, row)) + "\n" for row in rows))
    assert comments() == sorted(said)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "文件是空的"),
        (b"Rar!\x1a\x07", "不支持"),
        (bytes(range(256)) * 9, "不是可读的表格|找不到表头"),
        (text_of([HEADER]), "没有可以导入的答卷"),
        (text_of(ALL)[:-25], "第 86 行.*不完整"),
        (text_of(ALL[:9]) + ",".join(ROWS[0][:15]) + ',"没写完', "第 10 行.*引号没有闭合"),
        (text_of(ALL[:3]) + ",".join(ROWS[0]) + ",多出来的\n", "第 4 行.*多出"),
        (text_of([*ALL[:3], ["评语的第二行"], *ALL[3:]]), "第 4 行.*换行"),
        (html(ALL)[:-500], "损坏或不完整"),
        (zipped({"a.zip": zipped({"a.csv": "x"})}), "还有压缩包"),
    ],
    ids=range(10),
)
def test_a_broken_file_is_refused_with_the_cause(refusal, content, cause):
    assert re.search(cause, refusal(content))


def test_far_apart_cells_are_refused_without_harm(refusal):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "教师"
    book.save(data)
    assert "上限" in refusal(data.getvalue())


def test_a_file_that_expands_hugely_is_refused_unopened(refusal):
    assert "解压后" in refusal(zipped({"a.csv": b"0" * 70 * limits.MB}))


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS", "MAX_COLUMNS"])
def test_a_file_past_a_limit_is_refused(refusal, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 10)
    assert "上限" in refusal(ALL)


@settings(max_examples=60)
@given(
    st.lists(st.text('好a1,;\t"\n|', min_size=1).map(lambda t: f"甲{t}"), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "gb18030", "utf-16"]),
)
def test_any_quoted_comment_comes_back_as_written(save, said, separator, encoding):
    rows = [["教师姓名", "课程名称", "评语"], *(["王伟", "数学", text] for text in said)]
    path = save(text_of(rows, delimiter=separator).encode(encoding))
    assert [row for sheet in read_sheets(path) for row in sheet.rows] == rows
