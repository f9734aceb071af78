"""The fields and headline words for a damage factor, a wound, and a wound that is healed."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import Field
from bot.cards.parts import tracks
from bot.cards.parts.sums import named
from bot.cards.text import counted, escape
from bot.rules.engine import health
from bot.rules.engine.events import Damage, Harm, Healed
from bot.rules.engine.sums import RollResult, Term, Who, nonzero
from bot.rules.model.ruleset import Ruleset


def _side(total: RollResult, sign: int) -> list[Term]:
    """One side of a damage factor, as what it adds to it."""
    if total.withheld:
        value = total.total - total.fudged
        what = ("weak " if value < 0 else "") + ("offence" if sign > 0 else "defence")
        parts = list(nonzero(Term(f"{total.who.name}'s {what}", value)))
    else:
        dice = "die" if len(total.roll.faces if total.roll else ()) == 1 else "roll"
        rolled = [Term(f"{total.label} {dice}", total.roll.total)] if total.roll else []
        parts = []
        for term in (*rolled, *nonzero(*total.terms)):
            # A low roll or trait takes from an offence and adds to a defence, which needs a word.
            low = "low " if term.value < 0 and (term.trait or term in rolled) else ""
            parts.append(Term(low + term.label, term.value))
    parts += nonzero(Term("Fudge point", total.fudged))
    return [Term(each.label, sign * each.value) for each in parts]


def _added_up(parts: Sequence[Term]) -> str:
    """As in `Long Sword 3 + Fitness 1 - Leather 1`."""
    ordered = sorted(parts, key=lambda term: term.value < 0)  # so that it opens with no minus
    signs = (f"{'-' if t.value < 0 else '+'} {escape(t.label)} {abs(t.value)}" for t in ordered)
    return " ".join(signs).removeprefix("+ ")


def damage(event: Damage, to: Who | None = None) -> list[Field]:
    """A damage factor and its sum. `to` is its target, on a card where nothing else says who."""
    parts = _side(event.offence, 1) if event.offence else []
    parts += nonzero(Term("degree", event.degree))
    parts += _side(event.defence, -1) if event.defence else []
    how = f" = {_added_up(parts)}" if parts else ""
    how += f", from {escape(event.cause)}" if event.cause else ""
    if event.graze or event.bruise or event.pulled:
        light = f", only a {'bruise' if event.bruise else 'graze'}"
        light = f", pulled to {escape(event.pulled)}" if event.pulled else light
        full = sum(term.value for term in parts)
        opening = "Down from" if full > event.damage_factor else "The sum is"
        how = f"{light}\n{opening} {full}{how}" if parts else light
    found = []
    if event.readings:
        through, shaken = event.readings.through_armour, event.readings.shaken
        inside = "which may hurt a component" if through > 0 else "so nothing gets in"
        felt = "so it is felt" if shaken > 0 else "so it is hardly noticed"
        found += [("Through armour", f"{through}, {inside}"), ("Shaken", f"{shaken}, {felt}")]
    found.append(("Damage factor", f"{event.damage_factor}{f' to {named(to)}' if to else ''}{how}"))
    return [Field(name, value, inline=True) for name, value in found]


def harm_words(rules: Ruleset, event: Harm) -> str:
    if event.eased_from and not event.marks:
        return "only a flesh wound"
    if not event.marks:
        return "soaked by borrowed life" if event.absorbed else "no damage"
    mark = event.marks[0]
    if mark.box is None:
        words = "no box left for it" if mark.capped else "beyond the track"
    else:
        words = escape(health.wound_words(rules, mark.track, mark.box))
    final = mark.box and rules.tracks[mark.track].levels[mark.box].final  # such as Death
    return f"{words}, and out" if event.out and not final else words


def harm(rules: Ruleset, event: Harm) -> list[Field]:
    found = []
    if event.absorbed:
        found.append(Field(f"{named(event.who)}: borrowed life", f"Soaks {event.absorbed}."))
    if event.eased_from:
        now = f"lowers it to {escape(event.marks[0].dealt)}" if event.marks else "takes it away"
        told = f"It was {escape(event.eased_from)}, and a Fudge point {now}."
        found.append(Field(f"{named(event.who)}: flesh wound", told))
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


def _outlook(days: int | None) -> str:
    if days:
        return f"Clear after {counted(days, 'more day')} of rest."
    return "Rest won't clear it." if days is None else "A short rest clears it."


def healed_words(event: Healed) -> str:
    if event.fault:
        return f"rid of {escape(event.fault)}"
    if event.days_left:
        longest = max(event.days_left.values(), key=lambda days: (days is None, days or 0))
        return f"still hurt. {_outlook(longest)}"
    if not event.tracks:
        return "nothing healed" if event.days_left is None else "unhurt"
    if len(event.eased) > 1:
        return f"{len(event.eased)} wounds eased"
    wound, box = event.eased[0]
    return f"{escape(wound.level)} " + (f"eased to {escape(box)}" if box else "cleared")


def healed(rules: Ruleset, event: Healed) -> list[Field]:
    found, days_left = [], event.days_left or {}
    for view in event.tracks:
        changes = Counter(
            f"{escape(wound.level)} " + (f"is now {escape(box)}" if box else "cleared")
            for wound, box in event.eased
            if wound.track == view.name
        )
        told = ", ".join(f"{what} ×{n}" if n > 1 else what for what, n in changes.items())
        more = [f"{told}."] if told else []
        more += [_outlook(days_left[view.name])] if view.name in days_left else []
        if days_left.get(view.name, 0) is None and view.worst:
            final = rules.tracks[view.name].levels[view.worst].final
            more += [] if final else ["It needs `/heal`."]
        found.append(tracks.field(rules, view, *more))
    if found or event.fault:
        return found
    return [Field(named(event.who), healed_words(event).capitalize() + ".")]
