"""A design that is still being made, and the few numbers by which an id holds it."""

import zlib
from typing import NamedTuple, get_args

from bot import limits
from bot.errors import Refusal
from bot.play import options
from bot.rules.model.character import Character
from bot.rules.model.effects import KINDS as ROLLS
from bot.rules.model.magic.mana import Design, DesignKind, ManaMagic
from bot.rules.model.ruleset import Ruleset

KINDS: tuple[DesignKind, ...] = get_args(DesignKind)
_CHANGED = "The rules or the sheet have changed since that was opened. Design the spell afresh."


class Outline(NamedTuple):
    """A design in an id. A part is its place in the ruleset's list from 1, or 0 if it is blank."""

    college: int
    realm: int
    effect: int
    duration: int
    casting_time: int
    range: int
    kind: int
    size: int
    modifies: int  # a checksum of its name, since the traits on a sheet come and go
    lists: int  # a checksum of the lists, so that house rules can't change what a place means
    draft: int  # holds what was typed in `/magic design`, if anything was


def modifiable(rules: Ruleset, sheet: Character) -> dict[str, object]:
    """What a spell of theirs may modify: a kind of roll, or a trait."""
    return {**dict.fromkeys(ROLLS), **options.traits(rules, sheet)}


def _lists(magic: ManaMagic) -> list[tuple[str, ...]]:
    """The choices for each part, in an outline's order and with a blank first."""
    priced = magic.effects, magic.durations, magic.casting_times, magic.ranges
    return [("", *each) for each in (magic.colleges, magic.realms, *priced, KINDS)]


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def _lists_checksum(magic: ManaMagic) -> int:
    return _checksum(repr(_lists(magic))) % 1_000_000


def outline(magic: ManaMagic, design: Design, draft: int = 0) -> Outline:
    parts = design.college, design.realm, design.effect, design.duration, design.casting_time
    named = zip(_lists(magic), (*parts, design.range, design.kind), strict=True)
    places = [listed.index(part) for listed, part in named]
    modifies = _checksum("".join(design.modifies))
    return Outline._make((*places, design.size, modifies, _lists_checksum(magic), draft))


def read(rules: Ruleset, magic: ManaMagic, sheet: Character, given: Outline) -> Design:
    """The design that an outline stands for, with blanks for what is still to be picked."""
    places = list(zip(_lists(magic), given, strict=False))
    modifies = [name for name in modifiable(rules, sheet) if _checksum(name) == given.modifies]
    fits = all(0 <= place < len(listed) for listed, place in places)
    if not fits or given.lists != _lists_checksum(magic) or (given.modifies and not modifies):
        raise Refusal(_CHANGED)
    college, realm, effect, duration, time, reach, kind = (each[place] for each, place in places)
    return Design(
        college=college,
        realm=realm,
        effect=effect,
        duration=duration,
        casting_time=time,
        range=reach,
        kind=next((each for each in KINDS if each == kind), ""),
        size=options.within(given.size, "size", -limits.SCALE, limits.SCALE),
        modifies=tuple(modifies[:1]),
    )
