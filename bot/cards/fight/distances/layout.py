"""Where each token and number goes in the picture of distances.

The line isn't to scale, since a gap of 1 may lie beside one of 100,000. A longer gap gets more of
the spare room, and each has its number. Sizes are in pixels, of which a phone shows five as two.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import count, pairwise

from attrs import field, frozen

WIDTH = 720
CELL = 80  # a token, with the mark of the turn around it
FOOT = 54  # below the tokens, for the line and its numbers
_MARGIN = 10
_ROOM = WIDTH - 2 * _MARGIN
_GUTTER, _WIDE_GUTTER = 22, 90  # between groups: the least, and enough to spare a second tier
_SLOTS = 7  # groups on one line
_TIERS = 3  # of tokens on one line. With two lines, each has one fewer
_LONGEST = 9_999_999  # that is written out


@frozen(kw_only=True)
class Token:
    label: str
    foe: bool
    current: bool = False
    out: bool = False
    portrait: bytes | None = field(default=None, repr=False)
    badge: bool = False  # others may have the same portrait, so it needs the label too
    more: bool = False  # it counts those who had no room


Group = Sequence[Token]


@frozen
class Stretch:
    """The line under one group, or where it runs on out of sight."""

    left: int
    right: int
    onward: int = 0  # -1 or 1: the way that it runs on
    beyond: int = 0  # how many stand that way, and aren't drawn


@frozen
class Line:
    y: int
    tokens: tuple[tuple[Token, int, int], ...]  # each with its cell's left and top
    stretches: tuple[Stretch, ...]
    gaps: tuple[str, ...]  # between those


@frozen
class Plan:
    lines: tuple[Line, ...]
    complete: bool  # everyone has a token

    @property
    def height(self) -> int:
        return self.lines[-1].y + FOOT


@frozen
class _Slot:
    position: int
    group: Group = ()
    onward: int = 0
    beyond: int = 0


def _number(gap: int) -> str:
    return "far" if gap > _LONGEST else f"{gap:,}" if gap else ""


def _columns(sizes: Sequence[int], tiers: int, gutter: int) -> list[int]:
    """The columns of each group: all that it needs, or else a share by how crowded it is."""
    columns = [1] * len(sizes)
    for _ in range((_ROOM - gutter * (len(sizes) - 1)) // CELL - len(sizes)):
        short = [n for n, size in enumerate(sizes) if size > columns[n] * tiers]
        if short:
            columns[min(short, key=lambda n: (columns[n], sizes[n]))] += 1
    return columns


def _shape(sizes: Sequence[int], most: int) -> tuple[int, list[int]]:
    """The fewest tiers that hold everyone, up to `most`, and the columns of each group."""
    for tiers in range(1, most + 1):
        for gutter in (_WIDE_GUTTER,) if tiers == 1 < most else (_WIDE_GUTTER, _GUTTER):
            columns = _columns(sizes, tiers, gutter)
            if all(size <= n * tiers for size, n in zip(sizes, columns, strict=True)):
                return tiers, columns
    return most, columns


def _fitted(group: Group, room: int) -> list[Token]:
    """The group, friends first. A crowd shows the turn, the able of both sides, and a count."""
    if len(group) <= room:
        return sorted(group, key=lambda token: token.foe)
    counts = {False: count(), True: count()}  # so that the sides take places in turn
    ranks = [(not t.current, t.out, next(counts[t.foe]), n) for n, t in enumerate(group)]
    kept = [group[n] for n in sorted(rank[-1] for rank in sorted(ranks)[: room - 1])]
    return [*_fitted(kept, room), Token(label=f"+{len(group) - len(kept)}", foe=False, more=True)]


def _line(slots: Sequence[_Slot], top: int, most_tiers: int) -> Line:
    tiers, columns = _shape([len(slot.group) for slot in slots], most_tiers)
    gaps = [after.position - before.position for before, after in pairwise(slots)]
    weights = [math.log2(gap + 1) for gap in gaps]
    spare = _ROOM - CELL * sum(columns) - _GUTTER * len(gaps)
    # Neighbours who are close stay close, though there is room to spread them out.
    unit = min(spare / sum(weights), _ROOM / 8) if gaps else 0
    gutters = [_GUTTER + int(unit * weight) for weight in weights]
    left, y = (WIDTH - CELL * sum(columns) - sum(gutters)) // 2, top + tiers * CELL
    tokens, stretches = [], []
    for slot, across, gutter in zip(slots, columns, [*gutters, 0], strict=True):
        fitted = _fitted(slot.group, across * tiers) if slot.group else []
        high = math.ceil(len(fitted) / across)
        for n, token in enumerate(fitted):
            tokens.append((token, left + n // high * CELL, y - (n % high + 1) * CELL))
        stretches.append(Stretch(left, left + across * CELL, slot.onward, slot.beyond))
        left += across * CELL + gutter
    return Line(y, tuple(tokens), tuple(stretches), tuple(map(_number, gaps)))


def _in_two(slots: Sequence[_Slot]) -> list[list[_Slot]]:
    """Two lines, of which the first runs on to the second. If need be, only those near the turn."""
    most = 2 * (_SLOTS - 1)
    turn = next((n for n, s in enumerate(slots) if any(t.current for t in s.group)), 0)
    start = max(0, min(turn - most // 2, len(slots) - most))
    shown = list(slots[start : start + most])
    for end, onward, rest in ((0, -1, slots[: start + 1]), (-1, 1, slots[start + most - 1 :])):
        if len(rest) > 1:
            shown[end] = _Slot(shown[end].position, (), onward, sum(len(s.group) for s in rest))
    half = math.ceil(len(shown) / 2)
    first, second = shown[:half], shown[half:]
    return [
        [*first, _Slot(second[0].position, onward=1)],
        [_Slot(second[0].position, onward=-1), *second],  # so that gap is given only once
    ]


def arrange(places: Mapping[int, Group]) -> Plan:
    """Lays out the groups, each of which is given by its position."""
    slots = [_Slot(position, places[position]) for position in sorted(places)]
    lines: list[Line] = []
    for some in [slots] if len(slots) <= _SLOTS else _in_two(slots):
        top = lines[-1].y + FOOT if lines else _MARGIN
        lines.append(_line(some, top, _TIERS if some is slots else _TIERS - 1))
    drawn = sum(not token.more for line in lines for token, _, _ in line.tokens)
    return Plan(tuple(lines), drawn == sum(map(len, places.values())))
