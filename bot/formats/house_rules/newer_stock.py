"""Makes the names that a ruleset has gained since its first release give way to house rules.

A file may be older than such a name, so the file wins. A name from the first release was there
when every file was written, so a clash with one is the GM's mistake.
"""

import tomllib
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache
from importlib.resources import files
from typing import Any

import attrs

from bot.formats import rulesets
from bot.formats.house_rules.house_file import HouseFile, Path, at, leaves
from bot.formats.rulesets import Data
from bot.formats.strict import Mistake, among, describe
from bot.rules.model.names import fold

_dotted = ".".join
# Within each group, a typed name can mean only one thing.
_SHARED = (
    ("ladder.words", "attributes", "skills"),
    ("gifts", "faults"),
    ("weapons", "armours", "shields", "unarmed.aliases"),
    ("tracks", "lethalities", "damage_types", "healing.wound_types"),
    ("templates", "bestiary"),
)


@cache
def _first_names() -> Data:
    return tomllib.loads((files("ruledata") / "first-names.toml").read_text(encoding="utf-8"))


def _lists(value: Any, path: Path = ()) -> Iterator[Path]:
    """Where a ruleset has a table or a list of names, the outer before the inner."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    elif isinstance(value, Mapping | tuple) and path[-1] != "rulings":
        yield path
    if isinstance(value, Mapping) and path[-1:] != ("choices",):
        for key, each in value.items():
            yield from _lists(each, (*path, key))


def _choices(data: Data) -> dict[Path, Data]:
    """What each choice of each option lays over the data."""
    return {
        ("options", name, "choices", choice): changes
        for name, option in data["options"].items()
        for choice, changes in option.get("choices", {}).items()
    }


def _listed(data: Data, path: Path) -> list[str]:
    """The names in the table or list that the keys lead to."""
    found = at(data, path)
    return [e for e in found if isinstance(e, str)] if isinstance(found, dict | list) else []


def stock_names(data: Data, ruleset: str) -> list[Path]:
    """Every name and alias in a ruleset's data, with those that only an option brings."""
    layers = (data, *_choices(data).values())
    lists = _lists(rulesets.load(ruleset))
    found = ((*path, name) for path in lists for layer in layers for name in _listed(layer, path))
    return list(dict.fromkeys(found))


def _spelling(path: Path) -> tuple[str, str]:
    """The group of lists that a name or an alias is in, and the name without its spelling."""
    key = _dotted(path[:-3] if path[-2] == "aliases" and path[:-3] else path[:-1])
    return next((group[0] for group in _SHARED if key in group), key), fold(path[-1])


def _within(key: str, outer: str) -> bool:
    """Whether a dotted key is another, or lies inside it."""
    return f"{key}.".startswith(f"{outer}.")


class NewerStock:
    """A copy of a ruleset's data, whose newer names give way to one file.

    `displaced` has those that the file uses for something of its own, and `left_out` those that
    can't work under its rules.
    """

    def __init__(self, file: HouseFile, ruleset: str) -> None:
        self.data = deepcopy(rulesets.folder(ruleset))
        self.displaced: list[Path] = []
        self.left_out: list[Path] = []
        self._file, self._ruleset = file, ruleset
        names, first = stock_names(self.data, ruleset), _first_names()[ruleset]
        among("adjusts", file.heading.adjusts, list(map(_dotted, names)), "an entry of the ruleset")
        self._newer = [
            path
            for path in names
            if path[-1] not in first.get(_dotted(path[:-1]), ()) and not self._is_meant(path)
        ]
        self._own = dict(self._own_names({*names} - {*self._newer}))
        self._winners: dict[str, str] = {}  # a displaced entry's name, and the file's entry's
        for path in self._newer:
            if path in self._newer and (own := self._own.get(_spelling(path))):
                self._displace(path, own)

    def _is_meant(self, path: Path) -> bool:
        """Whether the file shows that its writer knew of this entry."""
        heading, given = self._file.heading, at(self._file.changes, path)
        if path[0] == "options":  # an option can't do without its default
            defaults = (at(e, (*path[:2], "default")) for e in (self.data, self._file.changes))
            return given is not None or path[-1] in defaults
        renamed = (f"attributes.{old}" for old in heading.rename.attributes)
        named = (*heading.adjusts, *heading.replaces, *renamed)
        return given is False or any(_within(key, _dotted(path)) for key in named)

    def _own_names(self, stock: set[Path]) -> Iterator[tuple[tuple[str, str], Path]]:
        """Each name and alias that the file brings, with the entry that answers to it."""
        changes = self._file.changes
        for new in self._file.heading.rename.attributes.values():
            yield _spelling(("attributes", new)), ("attributes", new)
        for parent in _lists(rulesets.load(self._ruleset)):
            for path in ((*parent, name) for name in _listed(changes, parent)):
                if path not in stock and at(changes, path) is not False and "aliases" not in parent:
                    yield _spelling(path), path
                for alias in _listed(changes, (*path, "aliases")):
                    yield _spelling((*parent, alias)), path

    def _displace(self, path: Path, own: Path) -> None:
        """Removes a newer name, since the file's entry `own` answers to it."""
        # A number or a listed word in the same spelling is overridden, like any other value.
        tables = (isinstance(at(data, path), dict) for data in (self.data, self._file.changes))
        overridden = own == path and not any(tables)
        emptied = any(_within(_dotted(path), key) for key in self._file.heading.replaces)
        if not (overridden or emptied):
            self.displaced.append(path)
        if path[-2] != "aliases" and own[-1] not in self._winners:  # so that they form no loop
            self._winners[path[-1]] = own[-1]
        self._remove(path)

    def _remove(self, path: Path) -> None:
        self._newer = [each for each in self._newer if each[: len(path)] != path]
        for layer in (self.data, *_choices(self.data).values()):
            if path[-1] in _listed(layer, path[:-1]):
                names = at(layer, path[:-1])
                del names[path[-1] if isinstance(names, dict) else names.index(path[-1])]

    def has(self, *path: str) -> bool:
        """Whether this is a newer name that is still in the data."""
        return path in self._newer

    def put_last(self, merged: Data) -> Data:
        """Moves newer entries behind the file's own, since the first of a list is its default."""
        extended = {path[:-1] for path in self._own.values()}
        for path in self._newer:
            if path[:-1] in extended and at(merged, path) is not None:
                table = at(merged, path[:-1])
                table[path[-1]] = table.pop(path[-1])
        return merged

    def _repoint(self, value: Any, key: str, wrong: str, found: object) -> Any:
        """The data, with the file's name for a displaced entry where the key `wrong` names it."""
        if not _within(wrong, key) and not _within(key, wrong):
            return value
        if isinstance(value, dict):
            return {k: self._repoint(e, f"{key}.{k}", wrong, found) for k, e in value.items()}
        if isinstance(value, list):
            return [self._repoint(e, f"{key}.{n}", wrong, found) for n, e in enumerate(value, 1)]
        return self._winners.get(value, value) if describe(value) == found else value

    def displaces(self, mistake: Mistake) -> bool:
        """Whether a mistake is in an entry of the file's that took a newer one's place."""
        return any(_within(str(mistake.message.facts["key"]), _dotted(p)) for p in self.displaced)

    def give_way(self, mistake: Mistake) -> bool:
        """Mends or leaves out the newer stock that causes a mistake. False if there is none."""
        key, found = str(mistake.message.facts["key"]), mistake.message.facts["found"]
        mended = {k: self._repoint(each, k, key, found) for k, each in self.data.items()}
        if mended != self.data:
            self.data = mended
            return True
        keys = [key] + [
            _dotted(choice)
            for choice, changes in _choices(self.data).items()
            if any(_within(key, _dotted(path)) for path, _ in leaves(changes))
        ]
        listed = [path for path in self._newer if _dotted(path[:-1]) == key]
        causes = [
            *(path for each in keys for path in self._newer if _within(each, _dotted(path))),
            *(path for path in listed if describe(path[-1]) == found),
            *reversed(listed),  # the list is too long
        ]
        if causes:
            self.left_out.append(causes[0])
            self._remove(causes[0])
        return bool(causes)
