"""Draws the picture of distances. It has its own ground, to show on light and dark themes alike.

A friend is round and a foe is pointed, as in the tracker's rows. The turn is a bright tile behind
a token, and whoever is out is grey and struck through. So nothing depends on colour alone.
"""

import io
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageOps

from bot.cards.fight.distances import lettering
from bot.cards.fight.distances.layout import CELL, WIDTH, Line, Plan, Stretch, Token

_GROUND, _PAPER, _GREY, _TURN = "#1e1f22", "#ffffff", "#9aa0a8", "#f5c542"
_FRIEND, _FOE, _OUT = "#2470d6", "#cf2f35", "#4a4e55"
_OVERSIZE = 4  # shapes are drawn larger and then shrunk, which smooths the edges
_EDGE, _BODY, _FACE = 3, 5, 10  # how far inside its cell each part of a token begins
_MIDDLE = CELL // 2


def _canvas() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    large = Image.new("L", (CELL * _OVERSIZE,) * 2)
    return large, ImageDraw.Draw(large)


@cache
def _outline(foe: bool, inset: int) -> Image.Image:
    """A side's shape, as a mask."""
    large, pen = _canvas()
    near, far, middle = (n * _OVERSIZE for n in (inset, CELL - inset, _MIDDLE))
    if foe:
        peak, eaves = near * 1.2 - 3 * _OVERSIZE, near * 0.6 + 28 * _OVERSIZE
        pen.polygon([(middle, peak), (far, eaves), (far, far), (near, far), (near, eaves)], 255)
    else:
        pen.ellipse((near, near, far, far), 255)
    return large.reduce(_OVERSIZE)


@cache
def _strike() -> Image.Image:
    large, pen = _canvas()
    near, far = 8 * _OVERSIZE, (CELL - 8) * _OVERSIZE
    pen.line((near, far, far, near), 255, 4 * _OVERSIZE)
    return large.reduce(_OVERSIZE)


@lru_cache(maxsize=256)
def _face(portrait: bytes) -> Image.Image | None:
    """A portrait at a token's size, or None if it is damaged, as an imported one may be."""
    try:
        whole = Image.open(io.BytesIO(portrait), formats=("WEBP",))
        side = CELL - 2 * _BODY
        return ImageOps.fit(whole, (side, side), centering=(0.5, 0.25)).convert("RGBA")
    except (OSError, EOFError, ValueError):
        return None


def has_face(token: Token) -> bool:
    return token.portrait is not None and _face(token.portrait) is not None


def _write(image: Image.Image, ink: Image.Image, x: int, y: int, colour: str = _PAPER) -> None:
    image.paste(colour, (x - ink.width // 2, y - ink.height // 2), ink)


def _badge(cell: Image.Image, label: str) -> None:
    ink = lettering.mask(label, 27, CELL - 22)
    box = (_MIDDLE - ink.width // 2 - 5, CELL - 28, _MIDDLE + ink.width // 2 + 5, CELL - 2)
    ImageDraw.Draw(cell).rounded_rectangle(box, 6, _GROUND)
    _write(cell, ink, _MIDDLE, CELL - 15)


@lru_cache(maxsize=256)
def _cell(token: Token) -> Image.Image:
    cell = Image.new("RGB", (CELL, CELL), _GROUND)
    if token.more:
        _write(cell, lettering.mask(token.label, 34, CELL), _MIDDLE, _MIDDLE, _GREY)
        return cell
    if token.current:
        ImageDraw.Draw(cell).rounded_rectangle((0, 0, CELL - 1, CELL - 1), 8, _TURN)
        cell.paste(_GROUND, mask=_outline(token.foe, _EDGE))
    cell.paste(
        _OUT if token.out else _FOE if token.foe else _FRIEND, mask=_outline(token.foe, _BODY)
    )
    face = _face(token.portrait) if token.portrait else None
    if face:
        backed = Image.new("RGB", cell.size, _GREY)
        backed.paste(face, (_BODY, _BODY), face)
        if token.out:
            backed = backed.convert("L").point(lambda level: level // 2)
        cell.paste(backed, mask=_outline(token.foe, _FACE))
    if token.out:
        cell.paste(_GREY, mask=_strike())
    if not face:
        ink = lettering.mask(token.label, 38, CELL - 22)
        _write(cell, ink, _MIDDLE, _MIDDLE + 9 * token.foe, "#d5d8dc" if token.out else _PAPER)
    elif token.badge:
        _badge(cell, token.label)
    return cell


def _stretch(image: Image.Image, stretch: Stretch, y: int) -> None:
    pen, middle = ImageDraw.Draw(image), (stretch.left + stretch.right) // 2
    if not stretch.onward:
        pen.rectangle((stretch.left + 4, y + 1, stretch.right - 5, y + 9), _PAPER)
        return
    tip, back = middle + 20 * stretch.onward, middle - _MIDDLE * stretch.onward
    pen.line((back, y + 5, middle, y + 5), _GREY, 3)
    pen.polygon([(tip, y + 5), (middle, y - 7), (middle, y + 17)], _GREY)
    if stretch.beyond:
        _write(image, lettering.mask(f"+{stretch.beyond}", 34, CELL), middle, y - 32, _GREY)


def _line(image: Image.Image, line: Line) -> None:
    for (before, after), gap in zip(pairwise(line.stretches), line.gaps, strict=True):
        ImageDraw.Draw(image).line(
            (before.right - 4, line.y + 5, after.left + 4, line.y + 5), _GREY, 3
        )
        ink = lettering.mask(gap, 36, after.left - before.right + CELL - 12)
        _write(image, ink, (before.right + after.left) // 2, line.y + 30)
    for stretch in line.stretches:
        _stretch(image, stretch, line.y)
    for token, left, top in line.tokens:
        image.paste(_cell(token), (left, top))


@lru_cache(maxsize=64)
def jpeg(plan: Plan) -> bytes:
    image = Image.new("RGB", (WIDTH, plan.height), _GROUND)
    for line in plan.lines:
        _line(image, line)
    # A PNG takes several times as long, and with portraits is larger too.
    image.save(file := io.BytesIO(), "JPEG", quality=85, subsampling="4:4:4")
    return file.getvalue()
