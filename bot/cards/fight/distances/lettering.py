"""Text for the picture of distances, in FiraGO, which has most alphabets but no Chinese."""

import io
from functools import cache, lru_cache

import pymupdf_fonts
from PIL import Image, ImageDraw, ImageFont

_SIZE = 48  # text is drawn at this size and then shrunk, so that one font in memory will do
_NO_LETTER = "\uffff"


@cache
def _font() -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, and leaves letters in the order given.
    file = io.BytesIO(pymupdf_fonts.myfont("figbo"))
    return ImageFont.truetype(file, _SIZE, layout_engine=ImageFont.Layout.BASIC)


def _ink(text: str) -> Image.Image:
    """The text as a mask, with the middle of a capital at its centre."""
    left, _, right, _ = _font().getbbox(text, anchor="ls")
    mask = Image.new("L", (int(right - left) + 2, _SIZE * 3 // 2))
    ImageDraw.Draw(mask).text((1 - left, _SIZE * 1.1), text, 255, _font(), "ls")
    return mask


@lru_cache(maxsize=4_096)
def has(letter: str) -> bool:
    """Whether the font draws the letter, and not a blank or its box for one that it lacks."""
    ink = _ink(letter)
    return ink.getbbox() is not None and ink != _box()


@cache
def _box() -> Image.Image:
    return _ink(_NO_LETTER)


@lru_cache(maxsize=512)
def mask(text: str, size: int, room: int) -> Image.Image:
    """The text at that size. If it is wider than its `room`, it is narrowed and then shrunk."""
    ink = _ink(text)
    across = min(size / _SIZE, room / ink.width)
    down = min(size / _SIZE, across * 1.35)
    return ink.resize((round(ink.width * across), round(ink.height * down)))
