"""Which servers a process plays for, by Discord's own division of them into shards."""

import math
import re
from collections.abc import Collection
from pathlib import Path

from attrs import frozen

from bot.errors import Refusal

LABEL = "shards.txt"  # in a data folder that holds only some servers
MOST = 4_096

_RANGE = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?/([0-9]{1,4})")


@frozen
class Shards:
    """Shards `first` to `last` of `count`, numbered from 0."""

    first: int
    last: int
    count: int

    @classmethod
    def parse(cls, typed: str, source: str) -> "Shards":
        if found := _RANGE.fullmatch(typed.strip()):
            shards = cls(int(found[1]), int(found[2] or found[1]), int(found[3]))
            if shards.first <= shards.last < shards.count <= MOST:
                return shards
        raise Refusal(
            "{source} must be a range of shards, numbered from 0, and how many there are in all: "
            "0-1/4 is the first two of four, and 3/4 the last.",
            source=source,
        )

    def __str__(self) -> str:
        span = f"{self.first}-{self.last}" if self.first < self.last else self.first
        return f"{span}/{self.count}"

    @property
    def ids(self) -> range:
        return range(self.first, self.last + 1)

    def owns(self, guild: int) -> bool:
        return (guild >> 22) % self.count in self.ids

    def within(self, other: "Shards") -> bool:
        return covered(self.ids, self.count, other.ids, other.count)


EVERY = Shards(0, 0, 1)


def covered(ids: Collection[int], count: int, by: Collection[int], of: int) -> bool:
    """Whether every server on shards `ids` of `count` is on shards `by` of `of`.

    Two shards have servers in common if their numbers agree modulo the counts' common factor.
    """
    common = math.gcd(count, of)
    others = {shard % common for shard in range(of) if shard not in by}
    return others.isdisjoint(shard % common for shard in ids)


def label_of(folder: Path) -> Shards:
    """The shards whose servers a data folder has in full."""
    try:
        return Shards.parse((folder / LABEL).read_text("utf-8", "replace"), str(folder / LABEL))
    except FileNotFoundError:
        return EVERY


def label(folder: Path, shards: Shards) -> None:
    """Marks a data folder as having only those shards, unless it is marked as narrowly already."""
    if not label_of(folder).within(shards):
        draft = folder / f"{LABEL}.partial"
        draft.write_text(f"{shards}\n", "utf-8")
        draft.replace(folder / LABEL)
