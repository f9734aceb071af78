"""Reads how a GM shares damage among a machine's components, a line each, as in `Engine 9`."""

import re

from bot import limits
from bot.errors import Refusal
from bot.formats import names

_SHARE = re.compile(r"(.*?)[\s:=]+([0-9]{1,9})|([0-9]{1,9})(?: to(?: the)?)? (.+)")
# A comma divides shares only beside their points, since a name may hold one.
_BETWEEN = re.compile(r"[;\n]|(?<=\d),|(?:, ?| and )(?=\d+ to )")


def read_shares(text: str) -> list[tuple[str, int]]:
    """Each component and its points. Those given none are left out."""
    shares = []
    for line in filter(None, map(names.tidy, _BETWEEN.split(text))):
        if len(line) > 2 * limits.NAME or not (found := _SHARE.fullmatch(line)):
            problem = "“{line}” needs a name and its points, as in `Engine: 9`."
            raise Refusal(problem, line=line[: limits.NAME])
        name, points = (found[1], found[2]) if found[2] else (found[4], found[3])
        shares += [(names.new_name(name, "component"), int(points))] if int(points) else []
    if not 0 < len(shares) <= limits.TARGETS:
        raise Refusal("Give points to between 1 and {limit} components.", limit=limits.TARGETS)
    return shares
