#!/usr/bin/env python3
"""Adapts the fonts in assets/fonts/ to egui, in place. Needs `pip install fonttools`.

egui offers no OpenType features, so digits are mapped to their tabular forms here: a running
clock then keeps its width. Private-use characters are dropped because the icon font uses them.
"""

from pathlib import Path

from fontTools.ttLib import TTFont

PRIVATE_USE = range(0xE000, 0xF900)


def prepare(path: Path) -> None:
    font = TTFont(path, recalcTimestamp=False)
    glyphs = set(font.getGlyphOrder())
    for table in font["cmap"].tables:
        table.cmap = {code: glyph for code, glyph in table.cmap.items() if code not in PRIVATE_USE}
        for code in map(ord, "0123456789"):
            tabular = f"{table.cmap.get(code)}.tf"
            if tabular in glyphs:
                table.cmap[code] = tabular
    font.save(path)


for font_path in sorted((Path(__file__).parent.parent / "assets/fonts").glob("*.ttf")):
    prepare(font_path)
