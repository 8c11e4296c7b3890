import re

LONGEST_PART = 30  # characters, so that a name of several parts fits in 255 bytes


def file_name(*parts: str) -> str:
    """Safe on Windows, macOS and Linux, whatever the parts hold."""
    plain = (re.sub(r"[^\w·-]+", " ", part)[:LONGEST_PART].strip() for part in parts)
    name = "_".join(filter(None, plain)).encode()[:200].decode(errors="ignore").strip()
    return f"_{name}" if re.fullmatch(r"(?i)|con|prn|aux|nul|(com|lpt)\w", name) else name
