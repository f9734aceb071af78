"""A prepared fight's roster: a line or `;` for each foe, as in `Bandit x5; Mage hidden`."""

import re
from collections.abc import Callable

from attrs import evolve, frozen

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
    who: str
    count: int | None = None
    initiative: int | None = None
    hidden: bool = False
    level: int | None = None
    together: bool = False
    minion: bool = False


def _once(earlier: int | None, value: int, line: str) -> int:
    if earlier not in (None, value):
        raise Refusal("“{line}” gives a number twice, and differently. Keep one.", line=line)
    return value


def _foe(line: str, ladder: Ladder, is_name: Callable[[str], bool]) -> Foe:
    """Takes words off the ends until what is left is a name, so `Room 5 Guard` stays whole."""
    foe = Foe(line)
    while not is_name(foe.who):
        text = foe.who
        straight = re.sub(r"[−–—]", "-", text)
        if found := _FLAG.search(straight):
            flag = found[1].lower()
            foe = evolve(
                foe,
                hidden=foe.hidden or flag == "hidden",
                together=foe.together or flag == "together",
                minion=foe.minion or flag.startswith("minion"),
            )
        elif found := _INITIATIVE.search(straight):
            foe = evolve(foe, initiative=_once(foe.initiative, int(found[1]), line))
        elif found := _COUNT_AFTER.search(straight):
            foe = evolve(foe, count=_once(foe.count, int(found[1]), line))
        elif found := _LEVEL.search(straight):
            foe = evolve(foe, level=_once(foe.level, numbers.read_level(found[1], ladder), line))
        elif found := _COUNT_BEFORE.search(straight):
            foe = evolve(foe, count=_once(foe.count, int(found[1]), line))
        else:
            break
        foe = evolve(foe, who=(text[: found.start()] + text[found.end() :]).strip())
    return foe


def read_roster(
    text: str, ladder: Ladder, is_name: Callable[[str], bool] = lambda _: False
) -> list[Foe]:
    lines = (_BULLET.sub("", names.tidy(line)) for line in re.split(r"[;\n\r]", text))
    foes = []
    for line in filter(None, lines):
        if len(line) > _LONGEST_LINE:
            raise Refusal(
                "“{start}…” is too long for one foe. Put `;` between foes.", start=line[:30]
            )
        # A comma may be part of a name, so it parts foes only where each side is one.
        parted = [_foe(piece.strip(), ladder, is_name) for piece in line.split(",")]
        several = not is_name(line) and all(is_name(foe.who) for foe in parted)
        foes += parted if several else [_foe(line, ladder, is_name)]
        if sum(foe.count or 1 for foe in foes) > limits.COMBATANTS:
            raise Refusal("A fight holds at most {limit} combatants.", limit=limits.COMBATANTS)
    if not foes:
        raise Refusal("The roster is empty. Write it like `Bandit x5; Mage hidden`.")
    return foes
