"""Pictures for tests, made as cameras and editors save them."""

import io
from random import Random

from PIL import Image


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def filled(colour, kind="PNG", size=(60, 60), **options):
    return saved(Image.new("RGB", size, colour), kind, **options)


def noise(mode="RGB", side=256):
    return Image.frombytes(mode, (side, side), Random(0).randbytes(side * side * len(mode)))


def opened(data):
    return Image.open(io.BytesIO(data))


def colour_of(data, at=(5, 5)):
    """The primary colour that a pixel is close to, or else its values."""
    pixel = opened(data).convert("RGB").getpixel(at)
    names = {(1, 0, 0): "red", (0, 1, 0): "lime", (0, 0, 1): "blue"}
    return names.get(tuple(round(each / 255 * 4) / 4 for each in pixel), pixel)
