"""Lists of names with commas between them, where a name may have commas of its own."""

from collections.abc import Iterable

from bot.rules.model.names import fold


def split(typed: str, known: Iterable[str]) -> list[str]:
    """The names in a list, cut so that as few as possible aren't known, and then the longest first.

    The cost is linear in the text, since no name spans more pieces than a known one does.
    """
    keys = set(map(fold, known))
    longest = 1 + max((key.count(",") for key in keys), default=0)
    pieces = typed.split(",")
    folded, size = [fold(piece) for piece in pieces], len(pieces)
    # For the list from each piece onwards: how many names are unknown, and where the first ends.
    unknown, ends = [0] * (size + 1), list(range(1, size + 1))
    for start in reversed(range(size)):
        key = folded[start]
        unknown[start] = unknown[start + 1] + bool(key and key not in keys)
        for end in range(start + 2, min(start + longest, size) + 1):
            key += "," + folded[end - 1]
            if key in keys and unknown[end] <= unknown[start]:
                unknown[start], ends[start] = unknown[end], end
    found, start = [], 0
    while start < size:
        found.append(",".join(pieces[start : ends[start]]))
        start = ends[start]
    return [name for name in found if fold(name)]


def before_name(typed: str, name: str) -> str:
    """What comes before a name that is being typed at the end of a list, with its last comma."""
    key = fold(name)
    pieces = typed.rsplit(",", key.count(",") + 1)
    begun = (at for at in range(len(pieces)) if key.startswith(fold(",".join(pieces[at:]))))
    return "".join(f"{piece}," for piece in pieces[: next(begun, -1)])
