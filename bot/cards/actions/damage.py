"""The fields and headline words for a damage factor, a wound, and a wound that is healed."""

from bot.cards.card import Field
from bot.cards.parts import sums, tracks
from bot.cards.parts.sums import named
from bot.cards.text import escape, signed
from bot.rules.engine import health
from bot.rules.engine.events import Damage, Harm, Healed
from bot.rules.engine.sums import RollResult
from bot.rules.model.ruleset import Ruleset


def _side(total: RollResult, sign: int) -> list[str]:
    """One side of a damage factor, as what it adds to it."""
    if total.withheld:
        rest = sign * (total.total - total.fudged)
        what = "offence" if sign > 0 else "defence"
        parts = [f"{named(total.who)}'s {what} {signed(rest)}"] if rest else []
    else:
        dice = "die" if len(total.roll.faces if total.roll else ()) == 1 else "roll"
        what = f"{total.label} {dice}"
        parts = [f"{what} {signed(sign * total.roll.total)}"] if total.roll else []
        parts += sums.terms((term for term in total.terms if term.value), sign)
    return parts + sums.fudge_point(sign * total.fudged)


def damage(event: Damage) -> list[Field]:
    parts = _side(event.offence, 1) if event.offence else []
    parts += [f"degree {event.degree:+d}"] if event.degree else []
    parts += _side(event.defence, -1) if event.defence else []
    terms = ", ".join(parts)
    if event.graze and event.offence and event.defence:
        margin = event.offence.total - event.defence.total
        terms = f"a graze, with offence less defence at {signed(margin)}\n{terms}"
    if event.bruise:
        terms = f"only a bruise\n{terms}"
    numbers = []
    if event.readings:
        through, shaken = event.readings.through_armour, event.readings.shaken
        inside = "may hurt a component" if through > 0 else "nothing gets in"
        numbers.append(("Through armour", through, inside))
        numbers.append(("Shaken", shaken, "it is felt" if shaken > 0 else "hardly noticed"))
    numbers.append(("Damage factor", event.damage_factor, terms))
    return [Field(name, f"{number}\n{note}".strip(), inline=True) for name, number, note in numbers]


def harm_words(rules: Ruleset, event: Harm) -> str:
    if not event.marks:
        return "soaked by borrowed life" if event.absorbed else "no damage"
    mark = event.marks[0]
    if mark.box is None:
        words = "no box left for it" if mark.capped else "beyond the track"
    else:
        words = escape(health.wound_words(rules, mark.track, mark.box))
    return f"{words}, and out" if event.out else words


def harm(rules: Ruleset, event: Harm) -> list[Field]:
    found = []
    if event.absorbed:
        found.append(Field(f"{named(event.who)}: borrowed life", f"Soaks {event.absorbed}."))
    for mark, view in zip(event.marks, event.tracks, strict=True):
        lines, dealt = [], escape(mark.dealt)
        if mark.box is None:
            beyond = "marks nothing" if mark.capped else "is beyond the track"
            lines.append(f"No box is free, so this {dealt} {beyond}.")
        elif mark.box != mark.dealt:
            lines.append(f"{dealt} is full, so it marks {escape(mark.box)}.")
        elif mark.box != view.worst:
            lines.append(f"The new mark is {dealt}.")
        lines += ["The strain of casting on lent magic."] if event.strain else []
        found.append(tracks.field(rules, view, *lines))
    return found


def healed_words(event: Healed) -> str:
    if event.fault:
        return f"rid of {escape(event.fault)}"
    if len(event.eased) != 1:
        return f"{len(event.eased)} wounds eased" if event.eased else "nothing healed"
    wound, box = event.eased[0]
    return f"{escape(wound.level)} " + (f"eased to {escape(box)}" if box else "cleared")


def healed(rules: Ruleset, event: Healed) -> list[Field]:
    found = []
    for view in event.tracks:
        changes = (
            f"{escape(wound.level)} " + (f"is now {escape(box)}" if box else "cleared")
            for wound, box in event.eased
            if wound.track == view.name
        )
        found.append(tracks.field(rules, view, f"{', '.join(changes)}."))
    if found or event.fault:
        return found
    return [Field(named(event.who), healed_words(event).capitalize() + ".")]
