"""Strips what only decorates a line: tags, a table's frame, bullets, emphasis and struck text."""

import re

from bot.formats.sheets.headings import heading
from bot.formats.sheets.quoting import is_quoted, unquote
from bot.formats.sheets.tokens import DASHES

_BULLET = re.compile(
    rf"(?!−\s++\d)(?:[{DASHES}*+>]|\d{{1,3}}[.)])\s++(?!\d+\s*$)|[•◦▪▸►●○‣·]\s*+|-(?=[^\W\d])"
)
# Word's bullets paste as these letters.
_LETTER = re.compile(r"(?:[oØü]|[a-z][.)])\s++(?=[\x02*]|\d*+ ?[^\W\d])")
# Arrows, dingbats, symbol fonts and emoji, less the heavy plus and minus.
_SYMBOLS = (
    "§»†\u2190-\u21ff\u2300-\u2794\u2797-\u27bf\u2900-\u2bff\ue000-\uf8ff\U0001f000-\U0001faff"
)
_ICON = re.compile(
    rf"(?:(?:[{_SYMBOLS}\u200d\ufe0f]|[-=]>|<a?:\w++:\d++>|:[a-z_]++:)\s*+)++(?=[\w\x02*])"
)
_TAG = re.compile(r"(?i)\[/?(?:[biu]|list|\*|size|color|center|code|quote)(?:=[^\]]{0,20})?\]")
_EMPHASIS = re.compile(r"\*\*++|(?<!_)__(?!_)|`++|(?<![\w*])[*_](?=\w)|(?<=[\w):])[*_](?![\w*])")
_STRUCK = re.compile(r"(?:(?<!~)~~(?![~\s])[^~]++~~(?!~)|(?i:\[s\][^\[]++\[/s\])) ?")


def unframed(line: str) -> str:
    """A sealed line without forum tags, and with a table's cells parted by plain separators."""
    line = _TAG.sub("", line).strip(" ")
    if re.fullmatch(r"[\W_]*|```\w*|sep=.", line) and "\x02" not in line:
        return ""
    if "|" in line:
        line = "\t".join(cell.strip() for cell in line.strip("|").split("|"))
    cells = [cell if cell != '""' else "" for cell in re.split(r"([,;\t])", line)]
    # A spreadsheet may quote every cell, and not only those that hold a separator.
    if all(is_quoted(cell) or not cell for cell in cells[::2]) and " " not in line:
        bare = [unquote(cell) for cell in cells]
        if len(cells) > 1 or heading(bare[0]):
            cells[::2] = (
                cell if re.search(r'[,;"]', text) else text
                for cell, text in zip(cells[::2], bare[::2], strict=True)
            )
    return "".join(cells).strip().lstrip(",;")


def bulleted(line: str) -> bool:
    return _BULLET.match(line) is not None


def unmarked(text: str) -> str:
    """Without its bullet, heading marks, bold or italics."""
    text = re.sub(r"^#++\s*+(?!\d)", "", text.strip())
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    return _EMPHASIS.sub("", text).strip()


def without_icon(text: str) -> str:
    found = _ICON.match(text)
    return text[found.end() :] if found else text


def without_odd_bullet(text: str) -> str:
    """Without a bullet that could also adorn a heading, or begin a character's name."""
    found = _LETTER.match(text)
    return without_icon(text[found.end() :] if found else text)


def unstruck(line: str) -> str:
    """Without what is struck through, which is blank if that is all. `~~Skills~~` is a heading."""
    left = _STRUCK.sub(
        lambda found: found[0] if not found.start() and heading(found[0]) else "", line
    )
    return left.strip() if left == line or re.search(r"[^\W\d_]", left) else ""
