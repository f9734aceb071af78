"""Finds what a typed name means: an exact match, then a unique prefix, else a refusal."""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Mapping

from rapidfuzz import fuzz, process

from bot import limits
from bot.errors import Refusal
from bot.rules.model.names import fold

# Names, or a ruleset's list whose entries may have `aliases`.
Names = Iterable[str] | Mapping[str, object]

_CLOSE = 70
_SUGGESTIONS = 5
_SUBJECT = re.compile(r"([^(:]+?)(?: of |: ?| [-–—] )([^()]+)")
# Controls, lone surrogates, and the marks that would reverse the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def tidy(text: str) -> str:
    """One line of text with composed accents, single spaces and no control characters."""
    printable = _UNPRINTABLE.sub("", " ".join(text.split()))
    return " ".join(unicodedata.normalize("NFC", printable).split())


def new_name(typed: str, what: str = "name") -> str:
    """A name fit to be stored."""
    name = tidy(typed)
    if not fold(name):
        raise Refusal("The {what} is blank. Type one.", what=what)
    if len(name) > limits.NAME:
        raise Refusal(
            "The {what} “{start}…” has {length} characters, and the limit is {limit}. Shorten it.",
            what=what,
            start=name[:20],
            length=len(name),
            limit=limits.NAME,
        )
    return name


def spellings(names: Names) -> dict[str, str]:
    """Each folded name and alias, and the name that it stands for."""
    found = {}
    if isinstance(names, Mapping):
        for name, entry in names.items():
            found.update({fold(alias): name for alias in getattr(entry, "aliases", ())})
    return found | {fold(name): name for name in names}


def exact(typed: str, names: Names) -> str | None:
    return spellings(names).get(fold(typed))


def with_subject(name: str, features: Mapping[str, object]) -> str:
    """`Phobia of heights` as `Phobias (heights)`, which is how a gift or fault keeps its number."""
    if (parts := _SUBJECT.fullmatch(name)) and not exact(name, features):
        head = exact(parts[1], features)
        if head is not None and getattr(features[head], "effects", None):
            return f"{head} ({parts[2]})"
    return name


def starts(key: str, start: str) -> bool:
    """Whether one folded name begins another. Bandit 1 is not the start of Bandit 10."""
    splits_number = start[-1:].isdigit() and key[len(start) : len(start) + 1].isdigit()
    return bool(start) and key.startswith(start) and not splits_number


def beginning(typed: str, names: Names) -> list[str]:
    """The exact match alone, or else every name that begins so."""
    known, key = spellings(names), fold(typed)
    if key in known:
        return [known[key]]
    return list(dict.fromkeys(name for spelling, name in known.items() if starts(spelling, key)))


def match(typed: str, names: Names) -> str | None:
    found = beginning(typed, names)
    return found[0] if len(found) == 1 else None


def misspelt(typed: str, names: Names, cutoff: int = _CLOSE) -> list[str]:
    """The names that are a slip or two away, the nearest first."""
    known, key = spellings(names), fold(typed[: 2 * limits.NAME])
    near = process.extract(key, list(known), scorer=fuzz.ratio, score_cutoff=cutoff)
    return list(dict.fromkeys(known[spelling] for spelling, _, _ in near))


def closest(typed: str, names: Names, cutoff: int = _CLOSE) -> list[str]:
    """The names that begin with the text, or else those that are near it or hold it."""
    listed = names if isinstance(names, Mapping) else list(names)
    known, key = spellings(listed), fold(typed[: 2 * limits.NAME])
    holding = [name for spelling, name in known.items() if len(key) > 2 and key in spelling]
    found = [name for spelling, name in known.items() if starts(spelling, key)]
    return list(dict.fromkeys(found or misspelt(typed, listed, cutoff) + holding))[:_SUGGESTIONS]


def unknown(typed: str, names: Names, what: str) -> Refusal:
    """The refusal for a name that matched nothing, or several."""
    listed = names if isinstance(names, Mapping) else list(names)
    facts = {"what": what, "typed": tidy(typed)[: limits.NAME]}
    if near := closest(typed, listed):
        cause = "More than one" if len(beginning(typed, listed)) > 1 else "No"
        return Refusal(
            cause + " {what} matches “{typed}”. Did you mean {near}?", near=near, **facts
        )
    if 0 < len(listed) <= 12:
        return Refusal("No {what} matches “{typed}”. Pick from {all}.", all=list(listed), **facts)
    return Refusal(
        "No {what} matches “{typed}”. Check the spelling, or pick from the list.", **facts
    )


def find(typed: str, names: Names, what: str) -> str:
    listed = names if isinstance(names, Mapping) else list(names)
    if (name := match(typed, listed)) is None:
        raise unknown(typed, listed, what)
    return name


def offer(typed: str, names: Names) -> list[str]:
    """What autocomplete shows: names that begin with the text, then hold it, then are near it."""
    listed = names if isinstance(names, Mapping) else list(names)
    if not (key := fold(typed)):
        return list(dict.fromkeys(listed))
    known = spellings(listed)
    found = sorted((s for s in known if key in s), key=lambda s: (s != key, not s.startswith(key)))
    return list(dict.fromkeys(known[spelling] for spelling in found)) or closest(typed, listed)


def tag(name: str) -> str:
    """A short stand-in for a name, since a button's id holds only 100 characters."""
    return f"t{zlib.crc32(name.encode()):x}"


def untag(wanted: str, names: Iterable[str], what: str) -> str:
    if (name := next((name for name in names if tag(name) == wanted), None)) is None:
        raise Refusal("That {what} is no longer on offer. Open the menu again.", what=what)
    return name
