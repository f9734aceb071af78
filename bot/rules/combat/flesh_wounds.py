"""A flesh wound: a Fudge point lowers a wound that has just been taken by one level."""

from collections import Counter

from bot.rules.engine.events import Harm
from bot.rules.engine.resolution import Resolution, numbered

WOUND = "wound"  # what a point is spent on, in place of a roll's name


def is_bought(resolution: Resolution, target: int) -> bool:
    """Whether the target has spent a point on the blow that is about to land on them."""
    if not (bought := [each.roll for each in resolution.spends if each.by == target]):
        return False
    earlier = sum(isinstance(e, Harm) and e.who.id == target for e in resolution.events)
    return numbered(WOUND, earlier) in bought


def taken(resolution: Resolution) -> dict[int, str]:
    """For each character who took a bodily wound, the name by which a point finds their worst."""
    blows, worst = Counter[int](), dict[int, tuple[int, str]]()
    for event in (each for each in resolution.events if isinstance(each, Harm)):
        who = event.who.id
        for mark in event.marks[:1]:
            track = resolution.rules.tracks[mark.track]
            least = track.levels[mark.dealt].least
            if track.kind == "body" and (who not in worst or least > worst[who][0]):
                worst[who] = least, numbered(WOUND, blows[who])
        blows[who] += 1
    return {who: name for who, (_, name) in worst.items()}
