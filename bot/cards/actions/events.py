"""Tells the beats of an action in order, each under the roll that it follows from."""

from collections.abc import Sequence

from attrs import Factory, define

from bot.cards.actions import damage, healing, passages
from bot.cards.actions.passages import Passage
from bot.cards.card import Colour, Field
from bot.cards.parts import sums
from bot.cards.parts.sums import named
from bot.cards.text import escape
from bot.play.fight.tracker import Lasting
from bot.rules.engine.events import (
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
from bot.rules.engine.sums import Who
from bot.rules.model.ruleset import Ruleset

_HEADLINED = 3  # targets
_REMARKS = {
    "passes_out": "{} finishes the action, and then passes out.",
    "second_attack": "{} has made a second attack or spell since their turn began.",
}


def _mana(beat: Payment) -> Field:
    paid = ", ".join(f"{term.value} from {escape(term.label)}" for term in beat.sum.terms)
    return Field("Mana", f"{beat.sum.total}\n{paid}".strip(), inline=True)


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
    several: bool  # one casting roll reaches several, so none of them is told in its passage
    told: list[Passage] = Factory(list)
    waiting: list[Field] = Factory(list)  # a damage factor, until its target is known

    def reach(self, who: Who, ending: str, colour: Colour, found: list[Field]) -> None:
        last = self.told[-1] if self.told else None
        apart = self.several and len(self.told) == 1
        if last is None or apart or (last.concluded and (self.waiting or who not in last.about)):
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
                told.append(passages.rolled(rules, beat))
            case Trial(kind="save"):
                told.append(passages.save(rules, beat))
            case Trial():
                told.append(passages.trial(rules, beat))
            case Contest():
                told.append(passages.contest(rules, beat))
            case Begun():
                told.append(passages.begun(beat))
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
                told.append(passages.shared(beat))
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


def tell(rules: Ruleset, beats: Sequence[Beat]) -> list[Passage]:
    reached = {beat.who for beat in beats if isinstance(beat, Harm | Relief | Affected)}
    cast = beats[0]
    teller = _Teller(rules, isinstance(cast, Trial) and len(reached) > 1)
    for beat in beats:
        teller.hear(beat)
    lead, *rest = teller.told
    if isinstance(cast, Trial):
        # A spell's headline waits for what it did.
        outcomes = [passage.headline for passage in rest[:_HEADLINED]]
        outcomes += [f"and {len(rest) - _HEADLINED} more"] if len(rest) > _HEADLINED else []
        done = "; ".join(outcomes) or passages.by_margin(cast.margin)
        lead.conclude(done, rest[0].colour if rest else Colour.GOOD)
    return teller.told
