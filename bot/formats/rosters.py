"""Reads a fight's roster, which has a line or `;` for each foe, as in `Bandit x5; Mage hidden`."""

import re
from collections.abc import Iterable

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names, numbers
from bot.formats.sheets import foe_gear, quoting
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_BULLET = re.compile(r"^[-*•]\s+")
_COUNT_BEFORE = re.compile(r"^(\d+)(?: ?[x×*])? ", re.IGNORECASE)
_UNIT = r"(?: ?(?:m|met(?:re|er)s?|yds?|yards?|ft|feet|paces))?(?: away)?"
_PATTERNS = {
    "flag": r"[\s,(]+(hidden|together|minions?)\)?$",
    "initiative": r"[\s,(]+init(?:iative)?:? ?([+-]?\d+)\)?$",
    "count": r"(?:[\s,(]+[x*]|[\s(]*×) ?(\d+)\)?$",
    "level": r"[\s,(]+level:? ([\w+ -]{1,20}?)\)?$",
    "ally": r"[\s,(]+(not )?(?:as )?(?:an )?all(?:y|ies)\)?$",
    "distance": r"[\s,(]+(?:at range|(?:at )?distance|at|@):? ?([+-]?\d+(?:,\d{3})*)"
    + rf"{_UNIT}\)?$",
    "carries": r"[\s,(]+(?:and )?(?:(?:armed )?with|wielding|weapons?:) (?!.* with )(.+)$",
    "wears": r"[\s,(]+(?:and )?(?:in|wearing|armou?r:) (?!.* in )(.+)$",
}
_ENDINGS = {option: re.compile(each, re.IGNORECASE) for option, each in _PATTERNS.items()}
_GEAR = {"carries": foe_gear.ANY, "wears": foe_gear.WORN}
_IN_NAMES = ("ally", "distance", *_GEAR)  # their words are common enough to be part of a name


@frozen
class Foe:
    """One line of a roster: whom to add, how many, and how they join the fight."""

    who: str
    count: int | None = None
    initiative: int | None = None
    hidden: bool = False
    level: int | None = None
    together: bool = False
    minion: bool = False
    carries: tuple[str, ...] = ()  # gear of any kind, as typed
    wears: tuple[str, ...] = ()  # armour and shields
    distance: int | None = None
    ally: bool | None = None  # None leaves them on the side that they are on


def _last_option(text: str) -> tuple[str, re.Match[str]] | None:
    """The option that the text ends with. Of several that match, the shortest holds no other."""
    plain = re.sub(r"[−–—]", "-", text)
    found = [(option, at) for option, each in _ENDINGS.items() if (at := each.search(plain))]
    return max(found, key=lambda each: each[1].start(), default=None)


class _Reader:
    def __init__(self, rules: Ruleset, known: Iterable[str], stored: bool) -> None:
        self.rules, self.known, self.stored = rules, names.spellings(known), stored

    def is_name(self, text: str) -> bool:
        return fold(text) in self.known

    def _means_sheet(self, text: str) -> bool:
        """Whether the text, less any count before it, is a known name, its plural or its start."""
        key = fold(_COUNT_BEFORE.sub("", text))
        begun = sum(names.has_prefix(each, key) for each in self.known if each.startswith(key))
        return key in self.known or key.removesuffix("s") in self.known or begun == 1

    def _things(self, found: re.Match[str]) -> tuple[str, ...]:
        text = found[1]
        unopened = text.count(")") > text.count("(")  # as in Guard (level Good, with Spear)
        return foe_gear.pieces(text.removesuffix(")") if unopened else text, self.rules)

    def _names_gear(self, option: str, found: re.Match[str]) -> bool:
        return any(
            foe_gear.is_gear(each, _GEAR[option], self.rules) for each in self._things(found)
        )

    def _is_part_of_name(self, who: str, option: str, found: re.Match[str], new: bool) -> bool:
        """Whether an ending belongs to the name, as in Man in Black. A `new` foe has a level."""
        if quoting.is_quoted(quoting.seal(_COUNT_BEFORE.sub("", who))):
            return True
        if option not in _IN_NAMES:
            return False
        if self.is_name(_COUNT_BEFORE.sub("", who)) or (not new and self._means_sheet(who)):
            return True
        head = who[: found.start()]
        if option not in _GEAR:
            return False
        # What was saved as a name stays one, or a prepared fight could no longer start.
        things, kinds, saved = self._things(found), _GEAR[option], new and self.stored
        if self._names_gear(option, found):
            return saved and not all(foe_gear.can_read(each, kinds, self.rules) for each in things)
        if not new and self._means_sheet(head):
            return False
        before = _last_option(head)
        if before and (before[0] not in _GEAR or self._names_gear(*before)):
            return False
        for thing in things if new and not saved else ():
            if near := foe_gear.resembled(thing, kinds, self.rules):
                raise Refusal(
                    "No gear is called “{thing}”. Did you mean {near}? If it is part of the name,"
                    " put the whole name in quotes.",
                    thing=thing,
                    near=near,
                )
        return True

    def foe(self, line: str) -> Foe:
        """Reads one foe, taking options off the ends until a name is left: `7 Sisters` is whole."""
        who, flags, foe = line, "", Foe("")
        if not self._means_sheet(line) and _last_option(bare := line.removesuffix(".")):
            who = bare  # a phone's keyboard ends a line with a full stop
        given: dict[str, int] = {}
        while not self.is_name(who):
            last = _last_option(who)
            if last and not self._is_part_of_name(who, *last, new="level" in given):
                option, found = last
            elif counted := _COUNT_BEFORE.search(who):
                option, found = "count", counted
            else:
                break
            if option == "flag":
                flags += f" {found[1].lower()}"
            elif option == "ally":
                foe = evolve(foe, ally=not found[1])
            elif option == "carries":
                foe = evolve(foe, carries=self._things(found) + foe.carries)
            elif option == "wears":
                foe = evolve(foe, wears=self._things(found) + foe.wears)
            elif option == "level":
                _set_once(given, option, numbers.read_level(found[1], self.rules.ladder), line)
            else:
                _set_once(given, option, int(found[1].replace(",", "")), line)
            who = (who[: found.start()] + who[found.end() :]).strip()
        if not self.is_name(who) and quoting.is_quoted(sealed := quoting.seal(who)):
            who = quoting.unquote(sealed)
        return evolve(
            foe,
            who=who,
            count=given.get("count"),
            initiative=given.get("initiative"),
            level=given.get("level"),
            distance=given.get("distance"),
            hidden="hidden" in flags,
            together="together" in flags,
            minion="minion" in flags,
        )

    def foes(self, line: str) -> list[Foe]:
        """A comma may be part of a name, so it separates foes only where each side is a name."""
        if "," in line and not self.is_name(line):
            pieces = [self.foe(piece) for piece in quoting.cut(line, ",")]
            if all(self.is_name(foe.who) for foe in pieces):
                return pieces
        return [self.foe(line)]


def _set_once(given: dict[str, int], option: str, value: int, line: str) -> None:
    if given.setdefault(option, value) != value:
        raise Refusal("“{line}” gives a number twice, and differently. Keep one.", line=line)


def read_roster(
    text: str, rules: Ruleset, known: Iterable[str] = (), *, stored: bool = False
) -> list[Foe]:
    """The foes, in order. A `known` name is never taken apart.

    A new foe's name that ends in something like gear is queried, unless the roster is `stored`.
    """
    lines = (_BULLET.sub("", names.tidy(line)) for line in re.split(r"[;\n\r]", text))
    reader, foes = _Reader(rules, known, stored), []
    for line in filter(None, lines):
        if len(line) > foe_gear.LONGEST:
            problem = "“{start}…” is too long for one foe. Put `;` between foes."
            raise Refusal(problem, start=line[:30])
        foes += reader.foes(line)
        if sum(foe.count or 1 for foe in foes) > limits.COMBATANTS:
            raise Refusal("A fight holds at most {limit} combatants.", limit=limits.COMBATANTS)
    if not foes:
        raise Refusal("The roster is empty. Write it like `Bandit x5; Mage hidden`.")
    return foes
