"""All the text in a response, whatever kind of file it is."""

import io
import zipfile

from pypdf import PdfReader


def text_of(response):
    body = response.getvalue()
    # Plotly itself is megabytes of other people's numbers.
    is_script = "javascript" in response.get("Content-Type", "")
    return "\n".join([*response.headers.values(), "" if is_script else _text(body)])


def _text(data):
    if data.startswith(b"%PDF"):
        pdf = PdfReader(io.BytesIO(data))
        return "\n".join([str(pdf.metadata), *(page.extract_text() for page in pdf.pages)])
    if data.startswith(b"PK"):  # a workbook is a zip too
        with zipfile.ZipFile(io.BytesIO(data)) as files:
            return "\n".join(f"{name}\n{_text(files.read(name))}" for name in files.namelist())
    return data.decode()
