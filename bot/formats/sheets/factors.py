"""Finds an NPC's ODF and DDF on a line. They aren't headings, so they end no list and no notes."""

import re
from collections.abc import Set

from attrs import frozen

from bot.formats.sheets.headings import SINGLE, heading
from bot.formats.sheets.quoting import BRACKETS, outside_brackets
from bot.formats.sheets.tokens import DASHES, NUMBER, SIGN
from bot.rules.model.names import fold

TITLES = {"odf": "ODF", "ddf": "DDF"}  # by the field of a Character

_LONG = r"(?:total )?(?:of|de)fen[cs](?:ive|e) (?:damage(?: factors?)?|factor)(?: \([od]df\))?"
_NAME = rf"[od]df|[od]\.d\.f\.?|{_LONG}"
_BARE = r"(?:of|de)fen[cs]e"  # which may as well be a trait
_MARKS = r"[*_`]*+"
_LINK = rf"{_MARKS}(?: ?[:=]|[,;]| ?(?:\.{{2,}}+|…++)| [{DASHES}](?= ))?{_MARKS}[ \t]*+{_MARKS}"
_NEXT = rf"[ \t,/·•]++{_MARKS}(?:{_NAME}|{_BARE})(?![^\W\d_])"
_END = rf"{_MARKS}\.?(?=[ \t,;]*+$| ?;(?! ?{NUMBER})|{_NEXT}|(?:[,\t] ?|  )[^\W\d][\w ]{{,30}}:)"
_FACTOR = (
    rf"(?i:(?<![^\W_])(?P<name>{_NAME}|(?P<bare>{_BARE})){_LINK}"
    rf"(?:(?P<number>{NUMBER})|\((?P<enclosed>{NUMBER})\)|(?<=[: ])(?:none|n/a|[{DASHES}])?)"
    rf"(?P<remark>{_MARKS} {BRACKETS})?{_END})"
)
_PAIR = re.compile(rf"(?i)\bodf ?/ ?ddf{_LINK}({NUMBER}) ?/ ?({NUMBER})")
_GAP = " \t,;/·•*_`"


@frozen
class Factor:
    part: str  # a key of TITLES
    number: str  # blank for none
    text: str  # all of it, as it was typed
    remark: bool  # something follows it in brackets


def named(name: str) -> str:
    """The part that a name means, as `Offensive damage factor` means `odf`, or else a blank."""
    return _part(name) if re.fullmatch(_NAME, name.strip(), re.IGNORECASE) else ""


def mentioned(text: str) -> set[str]:
    """The parts that a text seems to give a number for."""
    found = re.finditer(rf"(?i)(?<![^\W_])({_NAME}){_LINK}\(?{NUMBER}", text)
    return {_part(each[1]) for each in found}


def _part(name: str) -> str:
    return "odf" if name.strip().casefold().removeprefix("total ")[0] == "o" else "ddf"


def _stands_apart(before: str, found: re.Match[str], *, listing: bool, flattened: bool) -> bool:
    """Whether a figure is the character's own, and not a trait or that of the gear `before` it."""
    opened = heading(before[:200])
    lone = opened is not None and opened.part in SINGLE and opened.part not in ("armour", "shield")
    first = not re.search(r"[^\W_]|~", before)
    parted = first or before.rstrip(" *_`").endswith(";")
    if opened and lone and not opened.rest:
        return False  # it is that heading's value, as a name may be
    if found["bare"]:
        signed = re.match(SIGN, found["number"] or "")
        return bool(signed) and parted and (lone or (first and not listing))
    return parted or ((lone or flattened) and ":" in found[0])


def take(
    line: str, listed: Set[str], *, listing: bool, flattened: bool
) -> tuple[str, list[Factor]]:
    """A sealed line without its ODF and DDF, and those. A `listed` trait of such a name is left.

    `listing` says that the line is under the heading of a list.
    """
    if not re.search(r"(?i)[od]\.?d\.?f|fen[cs]", line):
        return line, []
    whole = _PAIR.sub(r"ODF: \1, DDF: \2", line)
    kept, factors, start = "", list[Factor](), 0
    for found in outside_brackets(_FACTOR, whole):
        between = whole[start : found.start()]
        follows = bool(factors) and not between.strip(_GAP)
        apart = follows or _stands_apart(
            kept + between, found, listing=listing, flattened=flattened
        )
        number = found["number"] or found["enclosed"] or ""
        if not apart or fold(found["name"]) in listed or (found["bare"] and not number):
            continue
        factors.append(Factor(_part(found["name"]), number, found[0], bool(found["remark"])))
        kept += "" if follows or not re.search(r"[^\W_]", between) else between.rstrip(_GAP)
        start = found.end()
    if not factors:
        return line, []
    rest = whole[start:] if whole[start:].strip(_GAP) else ""
    return (kept + rest).lstrip(" \t,;"), factors
