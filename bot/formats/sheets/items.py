"""An item and how many of it: `Torch`, `Silver x35`."""

import re

from bot import limits
from bot.errors import Refusal
from bot.formats.names import new_name
from bot.formats.sheets.checks import check_range
from bot.formats.sheets.quoting import is_plain, quote, seal, unquote, unseal
from bot.formats.sheets.tokens import DASHES, whole_number

_COUNT = r"(?P<count>\d{1,3}(?:[, ]\d{3})+|\d++(?:\.0+)?)"
# "50 ft rope" is one rope.
_UNIT = r"(?:ft|feet|foot|in|inch|yards?|m|met(?:re|er)s?|cm|lbs?|pounds?|kg|oz|days?'?|weeks?'?)\b"
_LAYOUTS = [
    re.compile(layout, re.IGNORECASE)
    for layout in (
        rf"(?P<name>.+?)(?:\s[x*]|×)\s?(?P<count>[{DASHES}+]?\d[\d,. ]*)",
        rf"(?P<name>.+?)[(\[][x×]?\s?{_COUNT}[x×]?[)\]]",
        rf"(?P<name>.+?)(?:[:=\t]|\.\.)\s*(?P<count>[{DASHES}]?\d[\d,. ]*)",
        rf"{_COUNT}(?:\s?[x×*]\s|×|\s(?!{_UNIT}))(?P<name>\D.*)",
        rf"(?P<name>.+?)\s(?:[{DASHES}]\s)?{_COUNT}[x×]?",
    )
]
_LONGEST_ENTRY = 10 * limits.NAME  # sealed quotations are longer than their text


def parse_item(entry: str) -> tuple[str, int]:
    name, count = entry.strip(), 1
    for layout in _LAYOUTS if len(name) <= _LONGEST_ENTRY else ():
        if found := layout.fullmatch(name):
            if (number := whole_number(found["count"])) is None:
                raise Refusal(
                    "I can't read the count in “{entry}”. Give a whole number, as in `Silver x35`.",
                    entry=unseal(name)[: 2 * limits.NAME],
                )
            name, count = found["name"].strip(" .:\t"), number
            break
    name = new_name(unquote(name), "item's name")
    check_range(f"The count of {name}", count, 0, limits.COUNT)
    return name, count


def read_item(typed: str) -> tuple[str, int]:
    return parse_item(seal(typed))


def write_item(name: str, count: int) -> str:
    doubtful = re.search(r"(?i)\d|^(?:and|none|nil|nothing|n/a)\b", name)
    written = name if is_plain(name) and not doubtful else quote(name)
    return written if count == 1 else f"{written} x{count}"
