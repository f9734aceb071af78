"""Draws the emojis. Each has its own ground and outline, to show on light and dark themes alike.

Dice are white tiles with a sign. Boxes are smaller and have no sign. A new mark is a star, so that
it differs from an old one by more than colour.
"""

import io
import math
from functools import cache

from PIL import Image, ImageDraw

from bot.cards.pictures import Picture

_SIDE, _OVERSIZE = 128, 3  # drawn larger and then shrunk, which smooths the edges
_INK, _PAPER, _GREY = "#1e1f22", "#fafafa", "#8a9099"
_MARKS = {"light": "#f5cf3d", "heavy": "#f58220", "dire": "#f8474d"}
_STAR_POINTS = 8


class _Canvas:
    """A square whose positions run from 0 to 100."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (_SIDE * _OVERSIZE,) * 2)
        self._pen, self._unit = ImageDraw.Draw(self.image), _SIDE * _OVERSIZE / 100

    def _scaled(self, *numbers: float) -> list[float]:
        return [number * self._unit for number in numbers]

    def square(self, margin: int, fill: str | None, outline: str, width: int) -> None:
        *corners, radius, edge = self._scaled(margin, margin, 100 - margin, 100 - margin, 16, width)
        self._pen.rounded_rectangle(corners, radius, fill, outline, round(edge))

    def line(self, *ends: float, colour: str, width: int) -> None:
        self._pen.line(self._scaled(*ends), colour, round(width * self._unit))

    def star(self, fill: str) -> None:
        corners = []
        for number in range(2 * _STAR_POINTS):
            angle, reach = math.pi * number / _STAR_POINTS, 30 if number % 2 else 50
            corners += [50 + reach * math.sin(angle), 50 - reach * math.cos(angle)]
        self._pen.polygon(self._scaled(*corners), fill, _INK, round(3 * self._unit))


@cache
def png(picture: Picture) -> bytes:
    canvas = _Canvas()
    if picture in ("plus", "blank", "minus"):
        canvas.square(4, _PAPER, _INK, 6)
        if picture != "blank":
            canvas.line(22, 50, 78, 50, colour=_INK, width=16)
        if picture == "plus":
            canvas.line(50, 22, 50, 78, colour=_INK, width=16)
    elif picture in ("box", "last_box"):
        # Anything inside the last box would read as a mark.
        canvas.square(10, None, _GREY if picture == "box" else _MARKS["dire"], 8)
    elif picture.startswith("new_"):
        canvas.star(_MARKS[picture.removeprefix("new_")])
    else:
        canvas.square(10, _MARKS[picture], _INK, 4)
    file = io.BytesIO()
    canvas.image.resize((_SIDE, _SIDE), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()
