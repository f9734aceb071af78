"""Tells the beats of an action in order, each under the roll that it follows from."""

from collections.abc import Sequence

from attrs import Factory, define

from bot.cards.actions import damage, healing, passages
from bot.cards.actions.passages import Passage
from bot.cards.card import Colour, Field
from bot.cards.parts import sums
from bot.cards.parts.sums import named
from bot.cards.text import escape
from bot.play.fight.tracker import ActiveEffect
from bot.rules.engine.events import (
    ComponentDamage,
    CountChanged,
    Damage,
    EffectGained,
    Event,
    Harm,
    Healed,
    ManaPaid,
    NotationRolled,
    OpposedRoll,
    Remark,
    RestReport,
    SpellBegun,
    UnopposedRoll,
)
from bot.rules.engine.sums import Who
from bot.rules.model.ruleset import Ruleset

_HEADLINED = 3  # targets
_REMARKS = {
    "passes_out": "{} finishes the action, and then passes out.",
    "second_attack": "{} has made a second attack or spell since their turn began.",
}


def _mana(event: ManaPaid) -> Field:
    paid = ", ".join(f"{term.value} from {escape(term.label)}" for term in event.result.terms)
    return Field("Mana", f"{event.result.total}\n{paid}".strip(), inline=True)


def _affected(event: EffectGained) -> Field:
    ends = "" if event.rounds or event.effect.days else " until a rest"
    ends += ", or the end of a fight" if event.effect.until == "fight" else ""
    return Field(
        f"{named(event.who)}: effect", sums.effect(ActiveEffect(event.effect, event.rounds)) + ends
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

    def hear(self, event: Event) -> None:
        rules, told = self.rules, self.told
        match event:
            case NotationRolled():
                told.append(passages.notation_roll(rules, event))
            case UnopposedRoll(kind="save"):
                told.append(passages.save(rules, event))
            case UnopposedRoll():
                told.append(passages.unopposed_roll(rules, event))
            case OpposedRoll():
                told.append(passages.opposed_roll(rules, event))
            case SpellBegun():
                told.append(passages.begun(event))
            case Damage():
                self.waiting += damage.damage(event)
            case Harm(strain=True):
                told[-1].fields += damage.harm(rules, event)
            case Harm():
                colour = Colour.HARM if event.marks else Colour.MISS
                self.reach(
                    event.who, damage.wound_words(rules, event), colour, damage.harm(rules, event)
                )
            case Healed():
                colour = Colour.GOOD if event.eased or event.fault else Colour.MISS
                self.reach(
                    event.who, damage.healed_words(event), colour, damage.healed(rules, event)
                )
            case RestReport():
                self.reach(
                    event.who,
                    healing.outcome(event),
                    Colour.GOOD,
                    healing.rest_fields(rules, event),
                )
            case EffectGained():
                self.reach(event.who, "it takes hold", Colour.GOOD, [_affected(event)])
            case ComponentDamage():
                told.append(passages.shared(event))
            case ManaPaid():
                told[0].fields.insert(1, _mana(event))
            case CountChanged():
                name = f"{named(event.who)}: {escape(event.what)}"
                verb = "Gains" if event.change > 0 else "Spends"
                told[-1].fields.append(
                    Field(name, f"{verb} {abs(event.change)}, and now has {event.left}.")
                )
            case Remark():
                name = named(event.who)
                told[-1].fields.append(Field(name, _REMARKS[event.kind].format(name)))


def tell(rules: Ruleset, events: Sequence[Event]) -> list[Passage]:
    reached = {event.who for event in events if isinstance(event, Harm | Healed | EffectGained)}
    cast = events[0]
    teller = _Teller(rules, isinstance(cast, UnopposedRoll) and len(reached) > 1)
    for event in events:
        teller.hear(event)
    lead, *rest = teller.told
    if isinstance(cast, UnopposedRoll):
        # A spell's headline waits for what it did.
        outcomes = [passage.headline for passage in rest[:_HEADLINED]]
        outcomes += [f"and {len(rest) - _HEADLINED} more"] if len(rest) > _HEADLINED else []
        done = "; ".join(outcomes) or passages.by_margin(cast.margin)
        lead.conclude(done, rest[0].colour if rest else Colour.GOOD)
    return teller.told
