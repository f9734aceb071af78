"""The fields that tell of damage and of healing."""

from bot.cards.card import Field
from bot.cards.parts import sums
from bot.cards.parts.sums import named
from bot.cards.text import escape, signed
from bot.rules.engine.events import Damage, Harm, Relief
from bot.rules.engine.sums import Sum
from bot.rules.model.ruleset import Ruleset


def _side(total: Sum, sign: int) -> list[str]:
    """One side of a damage factor, as what it adds to it."""
    if total.closed:
        rest = sign * (total.total - total.nudged)
        what = "offence" if sign > 0 else "defence"
        parts = [f"{named(total.who)}'s {what} {signed(rest)}"] if rest else []
    else:
        dice = "die" if len(total.roll.faces if total.roll else ()) == 1 else "roll"
        what = f"{total.label} {dice}"
        parts = [f"{what} {signed(sign * total.roll.total)}"] if total.roll else []
        parts += sums.terms((term for term in total.terms if term.value), sign)
    return parts + sums.nudge(sign * total.nudged)


def damage(beat: Damage) -> list[Field]:
    parts = _side(beat.offence, 1) if beat.offence else []
    parts += [f"degree {beat.degree:+d}"] if beat.degree else []
    parts += _side(beat.defence, -1) if beat.defence else []
    working = ", ".join(parts)
    if beat.graze and beat.offence and beat.defence:
        margin = beat.offence.total - beat.defence.total
        working = f"a graze, with offence less defence at {signed(margin)}\n{working}"
    if beat.bruise:
        working = f"only a bruise\n{working}"
    found = [Field("Damage factor", f"{beat.damage_factor}\n{working}".strip(), inline=True)]
    if beat.readings:
        through, shaken = beat.readings.through_armour, beat.readings.shaken
        found[:0] = [
            Field(
                "Through armour",
                f"{through}\n" + ("may hurt a component" if through > 0 else "nothing gets in"),
                inline=True,
            ),
            Field(
                "Shaken",
                f"{shaken}\n" + ("it is felt" if shaken > 0 else "hardly noticed"),
                inline=True,
            ),
        ]
    return found


def wound_words(rules: Ruleset, beat: Harm) -> str:
    if not beat.marks:
        return "soaked by borrowed life" if beat.absorbed else "no damage"
    mark = beat.marks[0]
    if mark.box is None:
        words = "no box left for it" if mark.capped else "beyond the track"
    elif mark.track == next(iter(rules.tracks)):
        words = f"{escape(mark.box)} wound" if len(rules.tracks) > 1 else escape(mark.box)
    elif rules.tracks[mark.track].kind == "body":
        words = f"{escape(mark.box)} {escape(mark.track)} wound"
    else:
        words = f"{escape(mark.box)} on {escape(mark.track)}"
    return f"{words}, and out" if beat.out else words


def harm(rules: Ruleset, beat: Harm) -> list[Field]:
    found = []
    if beat.absorbed:
        found.append(Field(f"{named(beat.who)}: borrowed life", f"Soaks {beat.absorbed}."))
    for mark, view in zip(beat.marks, beat.tracks, strict=True):
        lines = [sums.track_line(rules, view)]
        dealt = escape(mark.dealt)
        if mark.box is None:
            beyond = "marks nothing" if mark.capped else "is beyond the track"
            lines.append(f"No box is free, so this {dealt} {beyond}.")
        elif mark.box != mark.dealt:
            lines.append(f"{dealt} is full, so it marks {escape(mark.box)}.")
        elif mark.box != view.worst:
            lines.append(f"The new mark is {dealt}.")
        lines += ["The strain of casting on lent magic."] if beat.strain else []
        found.append(Field(f"{named(beat.who)}: {escape(view.name)}", "\n".join(lines)))
    return found


def relief_words(beat: Relief) -> str:
    if beat.fault:
        return f"rid of {escape(beat.fault)}"
    if len(beat.eased) != 1:
        return f"{len(beat.eased)} wounds eased" if beat.eased else "nothing healed"
    wound, box = beat.eased[0]
    return f"{escape(wound.level)} " + (f"eased to {escape(box)}" if box else "cleared")


def relief(rules: Ruleset, beat: Relief) -> list[Field]:
    found = []
    for view in beat.tracks:
        changes = (
            f"{escape(wound.level)} " + (f"is now {escape(box)}" if box else "cleared")
            for wound, box in beat.eased
            if wound.track == view.name
        )
        value = f"{sums.track_line(rules, view)}\n{', '.join(changes)}."
        found.append(Field(f"{named(beat.who)}: {escape(view.name)}", value))
    if found or beat.fault:
        return found
    return [Field(named(beat.who), relief_words(beat).capitalize() + ".")]
