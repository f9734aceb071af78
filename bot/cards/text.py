"""Text for cards: escaping what users typed, fitting Discord's sizes, and small phrases."""

import re
import unicodedata
from collections.abc import Iterable

from bot.message import Message

# Markdown anywhere, the colon that makes a link or an emoji, and what starts a list or a heading.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)")
_LINE_START = re.compile(r"^(\s*)(?:(-)|(\d+)\.(?=\s))", re.MULTILINE)
_LIVE = re.compile(r"@(?=\S)|\.(?=gg/|com/invite)|(?<=www)\.", re.IGNORECASE)
_HARMLESS = re.compile(r"[A-Za-z][A-Za-z0-9 '-]*")  # as nearly every name is
_CUT_EMOJI = re.compile(r"(?<!\\)<(:[\w:]*)?$")
_REORDERING = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def plain(text: str) -> str:
    """Drops the characters that would reorder a line. Enough for labels, which show no Markdown."""
    return text.translate(_REORDERING)


def escape(text: str) -> str:
    """The text as it was typed, with no Markdown, link or mention taking effect."""
    if _HARMLESS.fullmatch(text):
        return text
    text = _MARKUP.sub(r"\\\g<0>", plain(text))
    text = _LINE_START.sub(lambda m: m[1] + (r"\-" if m[2] else m[3] + r"\."), text)
    return _LIVE.sub("\\g<0>\u200b", text)


def escape_message(message: Message) -> str:
    return message.text(escape)


def size(text: str) -> int:
    """The length in UTF-16 units. Discord doesn't say how it counts, and this is the safe way."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return _CUT_EMOJI.sub("", kept).rstrip("\\") + "…"


def chunks(pieces: Iterable[str], limit: int, joiner: str = "\n") -> list[str]:
    """The pieces joined into as few texts as fit the limit."""
    done: list[str] = []
    for piece in pieces:
        if done and size(done[-1]) + size(joiner) + size(piece) <= limit:
            done[-1] += joiner + piece
        else:
            done.append(clip(piece, limit))
    return done


def file_stem(name: str) -> str:
    """The letters, marks and digits of a name, in any script, with dashes for the rest."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return "-".join(kept.split())


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def some(things: list[str], most: int = 8, joiner: str = ", ") -> str:
    """The first few things, and a count of the rest: `a, b, and 3 more`."""
    more = [f"and {len(things) - most} more"] if len(things) > most else []
    return joiner.join(things[:most] + more)
