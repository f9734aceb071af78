"""Reads a fight's roster, which has a line or `;` for each foe, as in `Bandit x5; Mage hidden`."""

import re
from collections.abc import Callable

from attrs import frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names, numbers
from bot.rules.model.ruleset import Ladder

_BULLET = re.compile(r"^[-*•]\s+")
_FLAG = re.compile(r"[\s,(]+(hidden|together|minions?)\)?$", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"(?:[\s,(]+[x*]|[\s(]*×) ?(\d+)\)?$", re.IGNORECASE)
_COUNT_BEFORE = re.compile(r"^(\d+)(?: ?[x×*])? ", re.IGNORECASE)
_INITIATIVE = re.compile(r"[\s,(]+init(?:iative)?:? ?([+-]?\d+)\)?$", re.IGNORECASE)
_LEVEL = re.compile(r"[\s,(]+level:? ([\w+ -]{1,20}?)\)?$", re.IGNORECASE)
_LONGEST_LINE = 3 * limits.NAME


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


def _foe(line: str, ladder: Ladder, is_name: Callable[[str], bool]) -> Foe:
    """Reads one foe, taking options off the ends until a name is left: `7 Sisters` stays whole."""
    who, flags = line, ""
    given: dict[str, int] = {}
    while not is_name(who):
        text = re.sub(r"[−–—]", "-", who)
        if found := _FLAG.search(text):
            flags += f" {found[1].lower()}"
        elif found := _INITIATIVE.search(text):
            _set_once(given, "initiative", int(found[1]), line)
        elif found := _COUNT_AFTER.search(text):
            _set_once(given, "count", int(found[1]), line)
        elif found := _LEVEL.search(text):
            _set_once(given, "level", numbers.read_level(found[1], ladder), line)
        elif found := _COUNT_BEFORE.search(text):
            _set_once(given, "count", int(found[1]), line)
        else:
            break
        who = (who[: found.start()] + who[found.end() :]).strip()
    count, initiative, level = given.get("count"), given.get("initiative"), given.get("level")
    hidden, together, minion = "hidden" in flags, "together" in flags, "minion" in flags
    return Foe(who, count, initiative, hidden, level, together, minion)


def _set_once(given: dict[str, int], option: str, value: int, line: str) -> None:
    if given.setdefault(option, value) != value:
        raise Refusal("“{line}” gives a number twice, and differently. Keep one.", line=line)


def read_roster(
    text: str, ladder: Ladder, is_name: Callable[[str], bool] = lambda _: False
) -> list[Foe]:
    """The foes, in order. `is_name` recognises known names, which are never taken apart."""
    lines = (_BULLET.sub("", names.tidy(line)) for line in re.split(r"[;\n\r]", text))
    foes = []
    for line in filter(None, lines):
        if len(line) > _LONGEST_LINE:
            problem = "“{start}…” is too long for one foe. Put `;` between foes."
            raise Refusal(problem, start=line[:30])
        # A comma may be part of a name, so it separates foes only where each side is a name.
        pieces = [_foe(piece.strip(), ladder, is_name) for piece in line.split(",")]
        several = not is_name(line) and all(is_name(foe.who) for foe in pieces)
        foes += pieces if several else [_foe(line, ladder, is_name)]
        if sum(foe.count or 1 for foe in foes) > limits.COMBATANTS:
            raise Refusal("A fight holds at most {limit} combatants.", limit=limits.COMBATANTS)
    if not foes:
        raise Refusal("The roster is empty. Write it like `Bandit x5; Mage hidden`.")
    return foes
