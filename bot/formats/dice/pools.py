"""Reads one dice term, such as `4dF`, `d%` or `4d6r1!kh3`."""

import re

from attrs import evolve

from bot import limits
from bot.formats.dice.cursor import Cursor, pattern
from bot.rules.dice.pools import FUDGE, Explode, Keep, Pool, Reroll

TOO_MANY = "That is past the limit of {limit:,} dice in all. Roll fewer."

# An `f` that starts some other word isn't a Fudge die, unless it follows a count.
DICE = pattern(
    r"(?:(?P<count>\d+)\s*)?(?:d(?:\s*(?P<sides>\d+)|\s*(?P<percent>%)"
    r"|\s*f(?:udge|ate)?(?![a-z])|(?<=\dd)f|f(?=[kd][hl]|ro?[\d<>=]))|f(?:udge|ate)\s+dic?e\b)"
)
_FACES = r"(?P<compare>[<>]=?|=)?(?P<face>(?:(?<=[<>=])[+-]|(?<=[ro])-)?\d+)"
COUNT_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT = rf"(?:\d+|{'|'.join(COUNT_WORDS)})"
KEEP_OR_DROP = r"(?:keep(?:ing|s)?|drop(?:ping|s)?|discard(?:ing)?)"

_MAY_GO_ON = pattern(r"!|[\s,(]*[kdpret]")
_KEEP = pattern(
    r"(?:(?:\s+(?=[kdp][hl](?:\d|\s*(?:$|[^a-z\s]))))?(?P<verb>[kdp])(?P<end>[hl])"
    r"|\s*k(?=\d)|(?P<bare>[kd]))(?:(?P<count>\d+)|(?![a-z]{2}))"
)
KEEP_IN_WORDS = pattern(
    # `take 10` is no choice among dice, so `take` needs an end.
    r"(?P<aside>[\s,]*(?P<open>\()|\s*,)?\s*"
    rf"(?P<verb>{KEEP_OR_DROP}|tak(?:e|ing)(?=[\w ]{{1,12}}(?:high|low)e))"
    rf"\s*(?P<the>the\s+)?(?={COUNT}|high|low|best|worst)(?P<count>{COUNT})?"
    rf"(?:\s*(?P<end>(?:high|low)(?:er|est)?|best|worst)(?:\s*(?P<after>{COUNT}))?)?"
    r"(?(open)\)|(?=\s*(?:$|[^-a-z\s\d]|-(?![a-z])|vs\b)|\s+-))"
)
_EXPLODE = pattern(
    rf"(?:(?P<compound>!!)|!|\s*e(?=[\d<>=])|(?P<word>\s+explod(?:e|ing)\s*$))(?:{_FACES})?"
)
_REROLL = pattern(rf"\s*(?:reroll\s*|(?P<once>ro)|rr?){_FACES}(?:'?s\b)?")


def read_pool(cursor: Cursor, found: re.Match[str]) -> Pool:
    """The dice that `DICE` found, with whatever changes them."""
    count = int(found["count"] or 1)
    sides = int(found["sides"]) if found["sides"] else 100 if found["percent"] else FUDGE
    if not count:
        raise cursor.refusal("That is no dice at all. Roll at least one.", found.start())
    if found["sides"] and not 0 < sides <= limits.SIDES:
        raise cursor.refusal(
            "A die has from 1 side to the limit of {limit:,}. Pick a number between.",
            found.start("sides"),
            limit=limits.SIDES,
        )
    if count > limits.DICE:
        raise cursor.refusal(TOO_MANY, found.start(), limit=limits.DICE)
    pool = Pool(count, sides)
    if not cursor.sees(_MAY_GO_ON):
        return pool
    keep = None
    while True:
        if change := _take_words(cursor, pool, keep) or cursor.take(_KEEP):
            if keep:
                raise cursor.refusal("Dice are kept or dropped once. Give one.", change.start())
            keep = _keep(cursor, change, count)
        elif change := cursor.take(_REROLL):
            pool = evolve(pool, reroll=_reroll(cursor, change, pool))
        elif (change := cursor.sees(_EXPLODE)) and not (change["word"] and pool.explode):
            cursor.at = change.end()
            pool = evolve(pool, explode=_explode(cursor, change, pool))
        else:
            break
    if pool.explode:
        _check_explosion(cursor, found.start(), pool, pool.explode)
    return Pool(count, sides, pool.reroll, pool.explode, keep)


def count_of(word: str) -> int:
    """The number that `COUNT` found."""
    return int(word) if word.isdigit() else COUNT_WORDS.index(word.lower()) + 1


def restates(words: re.Match[str], pool: Pool) -> bool:
    """Whether what `KEEP_IN_WORDS` found is what the dice already do."""
    said, keep = _said(words), pool.keep
    if not keep or said.best != keep.best:
        return False
    return not (words["count"] or words["after"]) or said.kept(pool.count) == keep.kept(pool.count)


def _take_words(cursor: Cursor, pool: Pool, keep: Keep | None) -> re.Match[str] | None:
    """Words that pick among the dice. Any others are left to be a label or a comment."""
    found = cursor.sees(KEEP_IN_WORDS)
    if not found or not _about_dice(found, pool) or restates(found, evolve(pool, keep=keep)):
        return None
    cursor.at = found.end()
    return found


def _about_dice(found: re.Match[str], pool: Pool) -> bool:
    """`keep low` and `dropping one` are also things that a character does."""
    end, count = (found["end"] or "").lower(), found["count"] or found["after"] or ""
    if end in ("highest", "lowest") or (end and count.isdigit()):
        return True
    order = found["verb"].lower() in ("keep", "drop", "take")
    if pool.sides == FUDGE or pool.count == 1:
        return order and not found["aside"] and (count.isdigit() or end in ("best", "worst"))
    if end in ("high", "low", ""):
        return count.isdigit() or (order and not found["aside"])
    return order or bool(found["the"] or count)


def _said(found: re.Match[str]) -> Keep:
    parts = found.groupdict()
    drop = (parts["verb"] or parts.get("bare") or "k")[0] in "dDpP"
    highest = parts["end"][0] in "hHbB" if parts["end"] else not drop
    return Keep(count_of(parts["count"] or parts.get("after") or "1"), highest, drop)


def _keep(cursor: Cursor, found: re.Match[str], thrown: int) -> Keep:
    keep, parts = _said(found), found.groupdict()
    if not 0 < keep.kept(thrown) <= thrown or (parts["count"] and parts.get("after")):
        raise cursor.refusal(
            "At least one die must count, and no more than the {thrown} rolled. "
            "Change how many are kept or dropped.",
            found.start(),
            thrown=thrown,
        )
    return keep


def _faces(cursor: Cursor, found: re.Match[str], die: range) -> range:
    """The faces that a comparison picks. `<` and `>` leave out the number itself."""
    face = cursor.number(found, "face")
    start, stop = {
        "<": (die.start, face),
        "<=": (die.start, face + 1),
        ">": (face + 1, die.stop),
        ">=": (face, die.stop),
    }.get(found["compare"], (face, face + 1))
    if faces := range(max(start, die.start), min(stop, die.stop)):
        return faces
    raise cursor.refusal(
        "No face fits that, as these dice run from {low} to {high}. "
        "Use `<=` or `>=` to include the number itself.",
        found.start(),
        low=die[0],
        high=die[-1],
    )


def _reroll(cursor: Cursor, found: re.Match[str], pool: Pool) -> Reroll:
    faces, once, die = _faces(cursor, found, pool.faces), bool(found["once"]), pool.faces
    if earlier := pool.reroll:
        both = range(min(faces.start, earlier.faces.start), max(faces.stop, earlier.faces.stop))
        joined = faces.start <= earlier.faces.stop and earlier.faces.start <= faces.stop
        at_an_end = both.start == die.start or both.stop == die.stop
        if not joined or not at_an_end or once != earlier.once:
            raise cursor.refusal(
                "Dice reroll one face, or a run from either end. Write it as in `r1` or `r<=2`.",
                found.start(),
            )
        faces = both
    if faces == die and not once:
        raise cursor.refusal(
            "Every face would be rerolled, so it would never stop. Reroll fewer.", found.start()
        )
    return Reroll(faces, once)


def _explode(cursor: Cursor, found: re.Match[str], pool: Pool) -> Explode:
    faces = _faces(cursor, found, pool.faces) if found["face"] else pool.faces[-1:]
    if pool.explode or faces.stop != pool.faces.stop:
        raise cursor.refusal(
            "Dice explode on their highest faces. Write it once, as in `d6!` or `d6!>=5`.",
            found.start(),
        )
    return Explode(faces.start, bool(found["compound"]))


def _check_explosion(cursor: Cursor, at: int, pool: Pool, explode: Explode) -> None:
    lowest = pool.faces.start
    if reroll := pool.reroll:
        if reroll.faces.start != lowest or reroll.faces.stop > explode.at:
            raise cursor.refusal(
                "Dice that explode can reroll only their lowest faces, as in `d6r1!`.", at
            )
        lowest = lowest if reroll.once else reroll.faces.stop
    if explode.at <= lowest:
        raise cursor.refusal(
            "Every face would explode, so it would never stop. Use a die with more sides.", at
        )
    if explode.compound and pool.sides == FUDGE:
        raise cursor.refusal("Fudge dice can't be added into one face. Use a single `!`.", at)
