"""Shortens names to what a phone shows of a button, and keeps them apart."""

from collections import defaultdict
from collections.abc import Sequence

from bot.cards.text import clip, plain, size

LABEL_SIZE = 38


def shortened(name: str, room: int) -> str:
    """The name without its middle if it is too long, since copies differ only at the end."""
    if size(name) <= room:
        return name
    return clip(name, room - room // 3) + clip(name[::-1], room // 3 + 1)[-2::-1]


def _shared_words(names: Sequence[str]) -> int:
    """The length of the words that all of the names start with."""
    first, last = min(names), max(names)
    pairs = enumerate(zip(first, last, strict=False))
    return first.rfind(" ", 0, next((at for at, (a, b) in pairs if a != b), len(first))) + 1


def labels(names: Sequence[str], endings: Sequence[str] = ()) -> list[str]:
    """A different label for each name, followed by its ending, which is never cut."""
    whole, ends = [plain(name) for name in names], endings or [""] * len(names)
    rooms = [LABEL_SIZE - size(end) for end in ends]
    short = [shortened(name, room) for name, room in zip(whole, rooms, strict=True)]
    alike = defaultdict[str, list[int]](list)
    for at, label in enumerate(short):
        alike[label].append(at)
    for group in (each for each in alike.values() if len(each) > 1):
        # They differ in the part that was cut, so that is shown instead.
        word = _shared_words([whole[at] for at in group])
        for at in group:
            start = clip(whole[at][:word], rooms[at] // 3)
            short[at] = start + clip(whole[at][word:], rooms[at] - size(start))
    found = [label + end for label, end in zip(short, ends, strict=True)]
    if len(set(found)) == len(found):
        return found
    numbers = [f"{n}. " for n in range(1, len(found) + 1)]
    parts = zip(numbers, whole, rooms, ends, strict=True)
    return [n + shortened(name, room - len(n)) + end for n, name, room, end in parts]
