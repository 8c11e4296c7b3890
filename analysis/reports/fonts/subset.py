"""Make the two fonts in this folder from Noto Sans CJK 2.004. Needs `pip install uharfbuzz`.

usage: python subset.py /usr/share/fonts/opentype/noto   (where Debian's fonts-noto-cjk puts them)
"""

import sys
from pathlib import Path

import uharfbuzz as hb

SIMPLIFIED_CHINESE = 2  # the face's place in the collection
LETTERS_AND_SIGNS = [(0x20, 0x4FF), (0x1E00, 0x27BF), (0x3000, 0x312F), (0xFE10, 0xFFEF)]
# Every ideograph of GBK and Big5, and the rare ones that names have.
IDEOGRAPHS = [(0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF)]


def within(ranges: list[tuple[int, int]]) -> set[int]:
    return {point for first, last in ranges for point in range(first, last + 1)}


def write_subset(folder: Path, weight: str, points: set[int]) -> None:
    collection = hb.Blob.from_file_path(folder / f"NotoSansCJK-{weight}.ttc")
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(points)
    wanted.flags = hb.SubsetFlags.NO_HINTING
    # Without regional and vertical forms, which would double the size.
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.add(int.from_bytes(b"kern"))
    wanted.name_id_set.update({13, 14})  # the licence
    face = hb.subset(hb.Face(collection, SIMPLIFIED_CHINESE), wanted)
    Path(__file__).with_name(f"NotoSansCJKsc-{weight}.otf").write_bytes(face.blob.data)


if __name__ == "__main__":
    signs = within(LETTERS_AND_SIGNS)
    gb2312 = {point for point in range(0x4E00, 0xA000) if chr(point).encode("gb2312", "ignore")}
    write_subset(Path(sys.argv[1]), "Regular", signs | within(IDEOGRAPHS))
    # Bold sets only the product's own words.
    write_subset(Path(sys.argv[1]), "Bold", signs | gb2312)
