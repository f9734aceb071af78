"""Tells each beat of an action: a headline, the arithmetic, and fields for its numbers."""

from collections.abc import Sequence

from attrs import Factory, define

from bot.cards import damage, healing, notation, sums
from bot.cards.card import FIELD_SIZE, Colour, Field
from bot.cards.sums import named
from bot.cards.text import clip, counted, escape, signed
from bot.play.tracker import Lasting
from bot.rules.outcome import (
    Affected,
    Beat,
    Begun,
    Contest,
    Convalescence,
    Damage,
    Harm,
    Payment,
    Relief,
    Remark,
    Rolled,
    Shared,
    Tally,
    Trial,
)
from bot.rules.ruleset import Ruleset
from bot.rules.sums import Who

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
    about: list[Who] = Factory(list)  # those whom its headline names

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
        "infuse": f"{who} infuses {subject or 'an item'}",
        "treat": f"{who} gives treatment",
    }
    margin = None if beat.difficulty is None else beat.margin
    passage = Passage(opening[beat.kind], colour=judged(margin), about=[beat.sum.who])
    if margin is None or margin < 0 or beat.kind == "check":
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


def _save(rules: Ruleset, beat: Trial) -> Passage:
    who, saved = beat.sum.who, beat.margin >= 0
    line = f"{sums.sum_line(rules, beat.sum)}, needing {signed(beat.difficulty or 0)}"
    headline = f"{named(who)} {'saves' if saved else 'fails to save'}"
    return Passage(headline, [line], [], Colour.MISS if saved else Colour.HARM, saved, [who])


def _contest(rules: Ruleset, beat: Contest) -> Passage:
    first, second, degree = named(beat.attack.who), named(beat.defence.who), beat.relative_degree
    spell = rules.magic is not None and beat.means in rules.magic.spells
    means = f" with {escape(beat.means or '')}" if spell else ""
    if beat.means is None:
        verb = "beats" if degree > 0 else "loses to" if degree else "ties with"
        headline = f"{first} {verb} {second}"
    elif beat.won:
        headline = f"{first} {'strikes back at' if beat.riposte else 'hits'} {second}{means}"
    else:
        headline = f"{first} misses {second}{means}"
    lines = [
        sums.sum_line(rules, beat.attack, None if spell else beat.means),
        sums.sum_line(rules, beat.defence),
    ]
    why = ""
    if beat.means is not None and not beat.won and degree >= 0:
        why = "\nbut the roll is too poor to hit" if degree else "\na tie is a miss"
    colour = Colour.GOOD if beat.won else Colour.MISS
    degree_field = Field("Relative degree", signed(degree) + why, inline=True)
    return Passage(headline, lines, [degree_field], colour, not beat.won, [beat.defence.who])


_REMARKS = {
    "passes_out": "{} finishes the action, and then passes out.",
    "second_attack": "This is {}'s second attack or spell in one turn.",
}


def _mana(beat: Payment) -> Field:
    paid = ", ".join(f"{term.value} from {escape(term.label)}" for term in beat.sum.terms)
    return Field("Mana", f"{beat.sum.total}\n{paid}".strip(), inline=True)


def _begun(beat: Begun) -> Passage:
    told = f"It needs {counted(beat.turns, 'more turn')} of theirs. Then cast it again."
    return Passage(f"{named(beat.who)} begins {escape(beat.spell)}", [told], concluded=True)


def _affected(beat: Affected) -> Field:
    ends = "" if beat.rounds or beat.effect.days else " until a rest"
    ends += ", or the end of a fight" if beat.effect.until == "fight" else ""
    return Field(
        f"{named(beat.who)}: effect", sums.effect(Lasting(beat.effect, beat.rounds)) + ends
    )


@define
class _Teller:
    """Each roll opens a passage, and so does each further person whom an action reaches."""

    rules: Ruleset
    told: list[Passage] = Factory(list)
    waiting: list[Field] = Factory(list)  # a damage factor, until its target is known

    def reach(self, who: Who, ending: str, colour: Colour, found: list[Field]) -> None:
        last = self.told[-1] if self.told else None
        if last is None or (last.concluded and (self.waiting or who not in last.about)):
            last = Passage(named(who), about=[who])
            self.told.append(last)
        last.conclude(ending if who in last.about else f"{named(who)}, {ending}", colour)
        last.about.append(who)
        last.fields += self.waiting + found
        self.waiting = []

    def hear(self, beat: Beat) -> None:
        rules, told = self.rules, self.told
        match beat:
            case Rolled():
                told.append(_rolled(rules, beat))
            case Trial(kind="save"):
                told.append(_save(rules, beat))
            case Trial():
                told.append(_trial(rules, beat))
            case Contest():
                told.append(_contest(rules, beat))
            case Begun():
                told.append(_begun(beat))
            case Damage():
                self.waiting += damage.damage(beat)
            case Harm(strain=True):
                told[-1].fields += damage.harm(rules, beat)
            case Harm():
                colour = Colour.HARM if beat.marks else Colour.MISS
                self.reach(
                    beat.who, damage.wound_words(rules, beat), colour, damage.harm(rules, beat)
                )
            case Relief():
                colour = Colour.GOOD if beat.eased or beat.fault else Colour.MISS
                self.reach(beat.who, damage.relief_words(beat), colour, damage.relief(rules, beat))
            case Convalescence():
                self.reach(
                    beat.who, healing.outcome(beat), Colour.GOOD, healing.convalescence(rules, beat)
                )
            case Affected():
                self.reach(beat.who, "it takes hold", Colour.GOOD, [_affected(beat)])
            case Shared():
                took = Field(escape(beat.component), f"Takes {beat.amount}.")
                told.append(
                    Passage(
                        f"{took.name} takes {beat.amount}",
                        fields=[took],
                        colour=Colour.HARM,
                        concluded=True,
                    )
                )
            case Payment():
                told[0].fields.insert(1, _mana(beat))
            case Tally():
                name = f"{named(beat.who)}: {escape(beat.what)}"
                verb = "Gains" if beat.change > 0 else "Spends"
                told[-1].fields.append(
                    Field(name, f"{verb} {abs(beat.change)}, and now has {beat.left}.")
                )
            case Remark():
                name = named(beat.who)
                told[-1].fields.append(Field(name, _REMARKS[beat.kind].format(name)))


def passages(rules: Ruleset, beats: Sequence[Beat]) -> list[Passage]:
    teller = _Teller(rules)
    for beat in beats:
        teller.hear(beat)
    lead, *rest = teller.told
    if isinstance(cast := beats[0], Trial):
        # A spell's headline waits for what it did.
        done = "; ".join(passage.headline for passage in rest[:3]) or _margin(cast.margin)
        lead.conclude(done, rest[0].colour if rest else Colour.GOOD)
    return teller.told
