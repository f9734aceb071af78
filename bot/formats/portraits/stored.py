"""A portrait as the database and a campaign's file hold it: a small, still WebP in base64."""

import base64
import math
import struct

from bot import limits
from bot.formats.strict import Mistake, describe

LENGTH = 4 * math.ceil(limits.PORTRAIT_BYTES / 3)  # of the longest

_LAYOUTS = ([b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "])  # opaque, and with transparency


def to_text(picture: bytes) -> str:
    return base64.b64encode(picture).decode()


def from_text(text: str) -> bytes:
    return base64.b64decode(text, validate=True)


def _is_portrait(data: bytes) -> bool:
    riff, length, webp = struct.unpack_from("<4sI4s", data)
    names, sides, at = [], [], 12
    while at < len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        body = data[at + 8 : at + 8 + size]
        if name == b"VP8X":
            sides += [int.from_bytes(side, "little") + 1 for side in struct.unpack("4x3s3s", body)]
        elif name == b"VP8 ":
            sides += struct.unpack_from("<6xHH", body)
        names.append(name)
        at += 8 + size + size % 2
    whole = (riff, webp) == (b"RIFF", b"WEBP") and at == len(data) == length + 8
    return whole and names in _LAYOUTS and all(0 < each <= limits.PORTRAIT_SIDE for each in sides)


def check(text: str) -> None:
    """Refuses what isn't laid out as a portrait. One that then won't decode is left undrawn."""
    try:
        sound = _is_portrait(from_text(text))
    except (ValueError, struct.error):
        sound = False
    if not sound:
        raise Mistake("picture", describe(text), "a portrait as it was exported")
