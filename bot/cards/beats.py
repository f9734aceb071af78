"""Tells each beat of an action: a headline, the arithmetic, and fields for its numbers."""

from collections.abc import Sequence

from attrs import Factory, define

from bot.cards import notation, sums
from bot.cards.card import FIELD_SIZE, Colour, Field
from bot.cards.sums import named
from bot.cards.text import clip, escape, signed
from bot.rules.outcome import Beat, Contest, Damage, Harm, Relief, Remark, Rolled, Tally, Trial
from bot.rules.ruleset import Ruleset
from bot.rules.sums import Sum, Who

_REPEATS_SIZE = 3_200
_COMMENT_SIZE = 600


@define
class Passage:
    """One roll and all that follows from it."""

    headline: str = ""
    lines: list[str] = Factory(list)
    fields: list[Field] = Factory(list)
    colour: Colour = Colour.PLAIN
    concluded: bool = False

    def conclude(self, ending: str, colour: Colour) -> None:
        if not self.concluded:
            self.headline = f"{self.headline}: {ending}" if self.headline else ending
            self.colour, self.concluded = colour, True


def _margin(margin: int) -> str:
    if margin:
        return f"succeeds by {margin}" if margin > 0 else f"fails by {-margin}"
    return "just succeeds"


def judged(margin: int | None) -> Colour:
    return Colour.PLAIN if margin is None else Colour.GOOD if margin >= 0 else Colour.MISS


def _result(rules: Ruleset, total: int, ladder: bool = True) -> str:
    if not ladder:
        return str(total)
    return (
        f"{signed(total)} {escape(rules.ladder.word(total))}"
        if rules.ladder.shown
        else signed(total)
    )


def _rolled(rules: Ruleset, beat: Rolled) -> Passage:
    expression, difficulty, total = beat.expression, beat.difficulty, beat.totals[0]
    ladder, several = expression.fudge, len(beat.totals) > 1
    subject = clip(escape(" + ".join(expression.traits)), 100)
    roller = f"{named(beat.who)} rolls" if beat.who else "Rolled"
    passage = Passage(f"{roller} {subject or clip(notation.reading(expression), 100)}")
    if expression.comment:
        passage.lines.append(clip(escape(expression.comment), _COMMENT_SIZE))
    extra = "".join(f", {part}" for part in sums.terms(beat.modifiers) + sums.nudge(beat.nudged))
    shown = (lambda number: sums.level(rules, number)) if ladder else str
    read = f"Read as {clip(notation.reading(expression), 300)}"
    if difficulty is not None and expression.difficulty is None:
        read += f" vs {shown(difficulty)}"

    if several:
        room = _REPEATS_SIZE // len(beat.totals) - 30
        for worked, each in zip(beat.worked, beat.totals, strict=False):
            ending = "" if difficulty is None else " succeeds" if each >= difficulty else " fails"
            passage.lines.append(
                f"**{each}**{ending} · {sums.spoken(rules, notation.working(worked, room))}"
            )
        if difficulty is not None:
            passed = sum(each >= difficulty for each in beat.totals)
            passage.conclude(f"{passed} of {len(beat.totals)} succeed", Colour.PLAIN)
        result = [", ".join(signed(each) if ladder else str(each) for each in beat.totals)]
        result += [f"Each includes{extra[1:]}"] if extra else []
    else:
        margin = None if difficulty is None else total - difficulty
        passage.conclude(
            shown(total) + ("" if margin is None else f", {_margin(margin)}"), judged(margin)
        )
        working = "".join(notation.working(worked, 450) for worked in beat.worked)
        result = [_result(rules, total, ladder), sums.spoken(rules, working + extra).lstrip(", ")]
    value = clip("\n".join(filter(None, result)), FIELD_SIZE - len(read) - 1)
    passage.fields.append(Field("Result", f"{value}\n{read}"))
    return passage


def _trial(rules: Ruleset, beat: Trial) -> Passage:
    who, subject = named(beat.sum.who), escape(beat.subject)
    opening = {
        "check": f"{who} rolls {escape(beat.sum.label)}",
        "cast": f"{who} casts {subject or 'a spell'}",
        "save": f"{who} saves with {escape(beat.sum.label)}",
        "infuse": f"{who} infuses {subject or 'an item'}",
        "treat": f"{who} gives treatment",
    }
    margin = None if beat.difficulty is None else beat.margin
    passage = Passage(opening[beat.kind].strip(), colour=judged(margin))
    if margin is None or margin < 0 or beat.kind in ("check", "save"):
        ending = sums.level(rules, beat.sum.total) + (
            "" if margin is None else f", {_margin(margin)}"
        )
        passage.conclude(ending, judged(margin))
    lines = [_result(rules, beat.sum.total), sums.sum_line(rules, beat.sum)]
    if beat.difficulty is not None:
        lines.append(f"Needed {sums.level(rules, beat.difficulty)}")
    if beat.kind == "infuse":
        passage.lines.append("The roll stays in the item until a hit delivers it.")
    passage.fields.append(Field("Result", "\n".join(lines)))
    return passage


def _contest(rules: Ruleset, beat: Contest) -> Passage:
    first, second, degree = named(beat.attack.who), named(beat.defence.who), beat.relative_degree
    means = f" with {escape(beat.means)}" if beat.means else ""
    if beat.means is None:
        verb = "beats" if degree > 0 else "loses to" if degree else "ties with"
        headline = f"{first} {verb} {second}"
    elif beat.won:
        headline = f"{first} {'strikes back at' if beat.riposte else 'hits'} {second}{means}"
    else:
        headline = f"{first} misses {second}{means}"
    lines = [sums.sum_line(rules, beat.attack), sums.sum_line(rules, beat.defence)]
    why = ""
    if beat.means is not None and not beat.won and degree >= 0:
        why = "\nbut the roll is too poor to hit" if degree else "\na tie is a miss"
    degree_field = Field("Relative degree", signed(degree) + why, inline=True)
    return Passage(headline, lines, [degree_field], Colour.GOOD if beat.won else Colour.MISS)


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


def _damage(beat: Damage) -> Field:
    parts = _side(beat.offence, 1) if beat.offence else []
    parts += [f"degree {beat.degree:+d}"] if beat.degree else []
    parts += _side(beat.defence, -1) if beat.defence else []
    working = ", ".join(parts)
    if beat.graze and beat.offence and beat.defence:
        margin = beat.offence.total - beat.defence.total
        working = f"a graze, with offence less defence at {signed(margin)}\n{working}"
    return Field("Damage factor", f"{beat.damage_factor}\n{working}".strip(), inline=True)


def wound_words(rules: Ruleset, beat: Harm) -> str:
    if not beat.marks:
        return "soaked by borrowed life" if beat.absorbed else "no damage"
    mark = beat.marks[0]
    if mark.box is None:
        words = "no box left for it" if mark.capped else "beyond the track"
    elif mark.track == next(iter(rules.tracks)):
        words = escape(mark.box) + " wound" * (len(rules.tracks) > 1)
    else:
        words = f"{escape(mark.box)} on {escape(mark.track)}"
    return words + ", and out" * beat.out


def _harm(rules: Ruleset, beat: Harm) -> list[Field]:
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
    if len(beat.eased) != 1:
        return f"{len(beat.eased)} wounds eased" if beat.eased else "nothing healed"
    wound, box = beat.eased[0]
    return f"{escape(wound.level)} " + (f"eased to {escape(box)}" if box else "cleared")


def _relief(rules: Ruleset, beat: Relief) -> list[Field]:
    found = []
    for view in beat.tracks:
        changes = (
            f"{escape(wound.level)} " + (f"is now {escape(box)}" if box else "cleared")
            for wound, box in beat.eased
            if wound.track == view.name
        )
        value = f"{sums.track_line(rules, view)}\n{', '.join(changes)}."
        found.append(Field(f"{named(beat.who)}: {escape(view.name)}", value))
    return found


_REMARKS = {
    "passes_out": "{} finishes the action, and then passes out.",
    "second_attack": "This is {}'s second attack or spell in one turn.",
}


def passages(rules: Ruleset, beats: Sequence[Beat]) -> list[Passage]:
    """Each roll opens a passage, and so does each further person whom a roll-less act reaches."""
    told: list[Passage] = []
    waiting: list[Field] = []  # a damage factor, until its target is known

    def reaching(who: Who) -> Passage:
        if not told or told[-1].concluded:
            told.append(Passage(named(who)))
        told[-1].fields += waiting
        waiting.clear()
        return told[-1]

    for beat in beats:
        match beat:
            case Rolled():
                told.append(_rolled(rules, beat))
            case Trial():
                told.append(_trial(rules, beat))
            case Contest():
                told.append(_contest(rules, beat))
            case Damage():
                waiting.append(_damage(beat))
            case Harm(strain=True):
                told[-1].fields += _harm(rules, beat)
            case Harm():
                passage = reaching(beat.who)
                passage.conclude(
                    wound_words(rules, beat), Colour.HARM if beat.marks else Colour.MISS
                )
                passage.fields += _harm(rules, beat)
            case Relief():
                passage = reaching(beat.who)
                passage.conclude(relief_words(beat), Colour.GOOD if beat.eased else Colour.MISS)
                passage.fields += _relief(rules, beat)
            case Tally():
                name = f"{named(beat.who)}: {escape(beat.what)}"
                told[-1].fields.append(Field(name, f"{beat.change:+d}, which makes {beat.left}."))
            case Remark():
                told[-1].fields.append(
                    Field(named(beat.who), _REMARKS[beat.kind].format(named(beat.who)))
                )
    return told
