"""Tells a group's title, as in `Combat: Sword Great`, from a name such as `Lore: Elves`."""

import re
from collections.abc import Iterator, Sequence

from bot import limits
from bot.formats.names import spellings
from bot.formats.sheets.headings import SKILL_KINDS
from bot.formats.sheets.quoting import unquote, unseal
from bot.formats.sheets.tokens import DASHES
from bot.formats.sheets.traits import Rated
from bot.message import Message, say
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_PREFIXED = re.compile(rf"(?P<title>[^:(\[]+?)(?::| [{DASHES}] ) *(?P<name>.+)")
# These are kinds of skill, but more often begin a name: `Knowledge: History`, `Craft: Pottery`.
_FIELDS = ("knowledge", "academic", "craft", "language", "magic", "magical", "professional")
_SHOWN = 5


def _stem(title: str) -> str:
    return fold(title).removesuffix("skills").removesuffix("s")


class Groups:
    def __init__(self, rules: Ruleset) -> None:
        traits = {**rules.skills, **rules.attributes}
        self.listed = {key: traits[name].group for key, name in spellings(traits).items()}
        kinds = (*SKILL_KINDS.split("|"), *self.listed.values())
        self.kinds = {_stem(kind) for kind in kinds if kind}
        self.titles: list[str] = []
        self.doubtful: list[str] = []

    def without_prefixes(self, rated: Sequence[Rated], *, inline: bool) -> Iterator[Rated]:
        """The traits of one line, less each prefix that is shown to be a group's title."""
        for at, (name, level) in enumerate(rated):
            found = None if fold(name) in self.listed else _PREFIXED.fullmatch(name)
            if found:
                title = unseal(found["title"]).strip()[: limits.NAME]
                kind, subject = _stem(title) in self.kinds, fold(unquote(found["name"]))
                known = subject in self.listed
                after = rated[at + 1][0] if at + 1 < len(rated) else ""
                followed = bool(after) and not _PREFIXED.fullmatch(after)
                # In the middle of a list, any name is followed by others.
                heads = followed and not (inline or at)
                if kind and fold(title).removesuffix("s") not in _FIELDS:
                    group = known or followed
                else:
                    group = heads and self._akin(subject, fold(unquote(after)))
                if group:
                    self.titles.append(title)
                    name = found["name"]
                elif kind or known or heads:
                    self.doubtful.append(unseal(name))
            yield name, level

    def _akin(self, first: str, second: str) -> bool:
        return bool(group := self.listed.get(first)) and group == self.listed.get(second)

    def notes(self) -> Iterator[Message]:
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
