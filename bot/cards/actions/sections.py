"""The section of an action's card that each kind of roll opens."""

from attrs import Factory, define

from bot.cards.card import FIELD_SIZE, Colour, Field
from bot.cards.parts import dice, sums
from bot.cards.parts.sums import named
from bot.cards.text import clip, counted, escape, signed
from bot.rules.engine import events
from bot.rules.engine.sums import Who
from bot.rules.model.ruleset import Ruleset

_REPEATS_SIZE = 3_200
_COMMENT_SIZE = 600


@define
class Section:
    """Part of an action's card: one roll or one target, and what came of it."""

    headline: str = ""
    lines: list[str] = Factory(list)
    fields: list[Field] = Factory(list)
    colour: Colour = Colour.PLAIN
    concluded: bool = False  # the headline has its outcome
    about: list[Who] = Factory(list)  # those whom its headline names

    def conclude(self, ending: str, colour: Colour) -> None:
        """Ends the headline with an outcome. Only the first outcome counts."""
        if not self.concluded:
            self.headline = f"{self.headline}: {ending}" if self.headline else ending
            self.colour, self.concluded = colour, True


def by_margin(margin: int) -> str:
    if margin:
        return f"succeeds by {margin}" if margin > 0 else f"fails by {-margin}"
    return "just succeeds"


def _colour(margin: int | None) -> Colour:
    if margin is None:
        return Colour.PLAIN
    return Colour.GOOD if margin >= 0 else Colour.MISS


def _verdict(result: str, margin: int | None) -> str:
    return result if margin is None else f"{result}, {by_margin(margin)}"


def _result(rules: Ruleset, total: int) -> str:
    if not rules.ladder.shown:
        return signed(total)
    return f"{signed(total)} {escape(rules.ladder.word(total))}"


def notation_roll(rules: Ruleset, event: events.NotationRolled) -> Section:
    expression, difficulty, total = event.expression, event.difficulty, event.totals[0]
    ladder = expression.fudge
    added = all(step.operator == "+" or isinstance(step.operand, int) for step in expression.steps)
    subject = clip(escape(" + ".join(expression.traits)), 100) if added else ""
    roller = f"{named(event.who)} rolls" if event.who else "Rolled"
    section = Section(f"{roller} {subject or clip(dice.reading(expression), 100)}")
    if expression.comment:
        section.lines.append(clip(escape(expression.comment), _COMMENT_SIZE))
    modifiers = sums.terms(event.modifiers) + sums.fudge_point(event.fudged)
    shown = (lambda number: sums.level(rules, number)) if ladder else str
    read = f"Read as {clip(dice.reading(expression), 300)}"
    if difficulty is not None and expression.difficulty is None:
        read += f" vs {shown(difficulty)}"

    if len(event.totals) > 1:
        room = _REPEATS_SIZE // len(event.totals) - 30
        for evaluation, each in zip(event.evaluations, event.totals, strict=False):
            ending = "" if difficulty is None else " succeeds" if each >= difficulty else " fails"
            terms = sums.spoken(rules, dice.itemised(evaluation, room))
            section.lines.append(f"**{each}**{ending} · {terms}")
        if difficulty is not None:
            passed = sum(each >= difficulty for each in event.totals)
            section.conclude(f"{passed} of {len(event.totals)} succeed", Colour.PLAIN)
        result = [", ".join(signed(each) if ladder else str(each) for each in event.totals)]
        result += [f"Each includes {', '.join(modifiers)}"] if modifiers else []
    else:
        margin = None if difficulty is None else total - difficulty
        section.conclude(_verdict(shown(total), margin), _colour(margin))
        terms = "".join(dice.itemised(evaluation, 450) for evaluation in event.evaluations)
        terms = sums.spoken(rules, ", ".join([terms, *modifiers])).lstrip(", ")
        result = [_result(rules, total) if ladder else str(total), terms]
    value = clip("\n".join(filter(None, result)), FIELD_SIZE - len(read) - 1)
    section.fields.append(Field("Result", f"{value}\n{read}"))
    return section


def unopposed_roll(rules: Ruleset, event: events.UnopposedRoll) -> Section:
    who, subject = named(event.result.who), escape(event.subject)
    opening = {
        "check": f"{who} rolls {escape(event.result.label)}".rstrip(),
        "cast": f"{who} casts {subject or 'a spell'}",
        "infuse": f"{who} infuses {subject or 'an item'}",
        "treat": f"{who} gives treatment",
    }
    margin = None if event.difficulty is None else event.margin
    section = Section(opening[event.kind], colour=_colour(margin), about=[event.result.who])
    if margin is None or margin < 0 or event.kind == "check":
        section.conclude(_verdict(sums.level(rules, event.result.total), margin), _colour(margin))
    lines = [_result(rules, event.result.total), sums.sum_line(rules, event.result)]
    if event.difficulty is not None:
        lines.append(f"Needed {sums.level(rules, event.difficulty)}")
    if event.kind == "infuse":
        section.lines.append("The roll stays in the item until a hit delivers it.")
    section.fields.append(Field("Result", "\n".join(lines)))
    return section


def save(rules: Ruleset, event: events.UnopposedRoll) -> Section:
    who, saved = event.result.who, event.margin >= 0
    line = f"{sums.sum_line(rules, event.result)}, needing {signed(event.difficulty or 0)}"
    headline = f"{named(who)} {'saves' if saved else 'fails to save'}"
    colour = Colour.MISS if saved else Colour.HARM
    return Section(headline, [line], colour=colour, concluded=saved, about=[who])


def opposed_roll(rules: Ruleset, event: events.OpposedRoll) -> Section:
    first, second, degree = named(event.attack.who), named(event.defence.who), event.relative_degree
    won = event.won
    spell = rules.magic is not None and event.source in rules.magic.spells
    source = f" with {escape(event.source or '')}" if spell else ""
    if event.source is None:
        verb = "beats" if degree > 0 else "loses to" if degree else "ties with"
        headline = f"{first} {verb} {second}"
    elif won:
        headline = f"{first} {'strikes back at' if event.riposte else 'hits'} {second}{source}"
    else:
        headline = f"{first} misses {second}{source}"
    attack = sums.sum_line(rules, event.attack, None if spell else event.source)
    lines = [attack, sums.sum_line(rules, event.defence)]
    why = ""
    if event.source is not None and not won and degree >= 0:
        why = "\nbut the roll is too poor to hit" if degree else "\na tie is a miss"
    colour = Colour.GOOD if won else Colour.MISS
    found = [Field("Relative degree", signed(degree) + why, inline=True)]
    return Section(headline, lines, found, colour, concluded=not won, about=[event.defence.who])


def spell_begun(event: events.SpellBegun) -> Section:
    line = f"It needs {counted(event.turns, 'more turn')} of theirs. Then cast it again."
    headline = f"{named(event.who)} begins {escape(event.spell) or 'a spell'}"
    return Section(headline, [line], concluded=True)


def component_damage(event: events.ComponentDamage) -> Section:
    took = Field(escape(event.component), f"Takes {event.amount}.")
    headline = f"{took.name} takes {event.amount}"
    return Section(headline, fields=[took], colour=Colour.HARM, concluded=True)
