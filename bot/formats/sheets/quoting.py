"""Quotes and brackets, inside which the punctuation of a sheet is only text."""

import re
import unicodedata
from collections.abc import Iterator

BRACKETS = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\]"
SEALED = "\x02[g-v]*+\x03"

_QUOTED = re.compile(r'(?<![\w"])(?:"(?:[^"]|"")++"|“[^“”]++”)(?!\w)')
_SEALED = re.compile(SEALED)
_TO_LETTERS = str.maketrans("0123456789abcdef", "ghijklmnopqrstuv")
_TO_HEX = str.maketrans("ghijklmnopqrstuv", "0123456789abcdef")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_ODD_SPACE = re.compile(r"[^\S\t]")
_NARROW = str.maketrans("：，、；（）", ":,,;()")
_ONE_ASIDE = re.compile(r"([^()]+)\(([^()]+)\)")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def seal(line: str) -> str:
    """One line with plain punctuation, and each quotation spelt as a single meaningless word."""

    def hide(quoted: re.Match[str]) -> str:
        return f"\x02{quoted[0].encode().hex().translate(_TO_LETTERS)}\x03"

    sealed = _QUOTED.sub(hide, printable(line))
    spaced = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", sealed))
    return re.sub(" {3,}", "  ", spaced).translate(_NARROW)  # two spaces still part columns


def unseal(text: str) -> str:
    """The text as it was typed, quotes and all."""
    return _SEALED.sub(lambda word: bytes.fromhex(word[0][1:-1].translate(_TO_HEX)).decode(), text)


def is_quoted(text: str) -> bool:
    return _SEALED.fullmatch(text.strip()) is not None


def unquote(text: str) -> str:
    """A name. Quotes go only if they enclose all of it, so Jack "Lucky" Dunn keeps his."""
    typed = unseal(text.strip())
    if not is_quoted(text):
        return typed
    return typed[1:-1].replace('""', '"') if typed[0] == '"' else typed[1:-1]


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def is_plain(name: str, also: str = "") -> bool:
    """Whether a name is only words, with no punctuation that a layout gives a meaning to."""
    if aside := _ONE_ASIDE.fullmatch(name):
        name = aside[1] + aside[2]
    return (
        name[:1].isalnum()
        and not re.search(r"[-.&/]{2}|[-.]$| - |- | -", name)
        and all(c in " '’-&/." + also or unicodedata.category(c)[0] in "LMN" for c in name)
    )


def outside_brackets(pattern: str, text: str) -> Iterator[re.Match[str]]:
    found = re.finditer(f"(?P<bracketed>{BRACKETS})|{pattern}", text)
    return (each for each in found if not each["bracketed"])


def split(text: str, separator: str = r"[,;\t]") -> list[str]:
    """The entries of a list, less any that are blank."""
    entries, start = [], 0
    for found in outside_brackets(separator, text):
        entries.append(text[start : found.start()])
        start = found.end()
    return [stripped for entry in (*entries, text[start:]) if (stripped := entry.strip())]
