"""Tells a group's title, as in `Combat: Sword Great`, from a name such as `Lore: Elves`."""

import re
from collections.abc import Iterator, Sequence

from bot import limits
from bot.formats.sheets.headings import SKILL_KINDS
from bot.formats.sheets.levels import DASHES
from bot.formats.sheets.quoting import unquote, unseal
from bot.formats.sheets.traits import Rated
from bot.formats.words import Words, say
from bot.rules.names import fold
from bot.rules.ruleset import Ruleset

_PREFIXED = re.compile(rf"(?P<title>[^:(\[]+?)(?::| [{DASHES}] ) *(?P<name>.+)")
_SHOWN = 5


def _stem(title: str) -> str:
    return fold(title).removesuffix("skills").removesuffix("s")


class Groups:
    def __init__(self, rules: Ruleset, listed: frozenset[str]) -> None:
        self.listed = listed
        own = (trait.group for trait in (*rules.attributes.values(), *rules.skills.values()))
        self.kinds = {_stem(kind) for kind in (*SKILL_KINDS.split("|"), *own) if kind}
        self.titles: list[str] = []
        self.doubtful: list[str] = []

    def without_prefixes(self, rated: Sequence[Rated], *, inline: bool) -> Iterator[Rated]:
        """The traits of one line. A prefix goes when two signs show it to be a group's title."""
        for at, (name, level) in enumerate(rated):
            found = None if fold(name) in self.listed else _PREFIXED.fullmatch(name)
            if found:
                title = unseal(found["title"]).strip()[: limits.NAME]
                kind = _stem(title) in self.kinds
                known = fold(unquote(found["name"])) in self.listed
                followed = at + 1 < len(rated) and not _PREFIXED.fullmatch(rated[at + 1][0])
                # In the middle of a list, any name is followed by others.
                heads = followed and (kind or not (inline or at))
                if kind + known + heads > 1:
                    self.titles.append(title)
                    name = found["name"]
                elif kind or known or heads:
                    self.doubtful.append(unseal(name))
            yield name, level

    def notes(self) -> Iterator[Words]:
        if self.titles:
            yield say(
                "I read these as groups, and as no part of a name: {titles}. To keep one in a "
                "trait's name, put the name in quotes.",
                titles=list(dict.fromkeys(self.titles))[:_SHOWN],
            )
        if self.doubtful:
            yield say(
                "I read each of these as one name: {names}. If one begins with a group, put the "
                "group on a line of its own.",
                names=self.doubtful[:_SHOWN],
            )
