"""Joined, reordered and right-to-left scripts. This needs the `scripts` extra."""

from __future__ import annotations

from typing import Any

from bidi import algorithm

from cardwright.press.text.fonts import Font
from cardwright.press.text.outlines import harfbuzz


def levels(text: str) -> tuple[list[int], bool]:
    """Each letter's bidi level, odd for right to left, and whether the paragraph runs right to left."""
    bidi: Any = algorithm
    # python-bidi predates isolates, and fails on them.
    text = text.translate(dict.fromkeys(range(0x2066, 0x206A), "\u200b"))
    storage = bidi.get_empty_storage()
    base = storage["base_level"] = bidi.get_base_level(text)
    storage["base_dir"] = "LR"[base]
    bidi.get_embedding_levels(text, storage)
    letters = list(storage["chars"])
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    found: list[int] = []
    for letter in letters:
        # A joiner belongs with the letter before it.
        found.append(found[-1] if letter["orig"] == "BN" and found else letter["level"])
    return found, bool(base)


def shape(text: str, font: Font, right_to_left: bool) -> tuple[tuple[tuple[int, float, float], ...], float]:
    """The glyphs from left to right, each with its offset, and their width, in ems."""
    assert font.outlines
    shaper, buffer = font.outlines.font, harfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = "rtl" if right_to_left else "ltr"
    harfbuzz.shape(shaper, buffer)
    em, x, glyphs = shaper.face.upem, 0, []
    for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((info.codepoint, (x + position.x_offset) / em, position.y_offset / em))
        x += position.x_advance
    return tuple(glyphs), x / em
