import io

from pypdf import PdfReader


def text_of(pdf):
    """Without spaces, which the reader puts in and leaves out as it likes."""
    content = pdf if isinstance(pdf, bytes) else pdf.getvalue()
    pages = PdfReader(io.BytesIO(content)).pages
    return "".join("".join(page.extract_text() for page in pages).split()).replace("\u200b", "")
