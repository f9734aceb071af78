"""Sorts an action's events into the sections of its card, each under the roll that caused it."""

from collections.abc import Sequence

from bot.cards.actions import damage, healing, sections
from bot.cards.actions.sections import Section
from bot.cards.card import Colour, Field
from bot.cards.parts import sums
from bot.cards.parts.sums import named
from bot.cards.text import escape, some
from bot.play.fight.tracker import ActiveEffect
from bot.rules.engine import events
from bot.rules.engine.sums import Who
from bot.rules.model.ruleset import Ruleset

_TARGETS_IN_HEADLINE = 3
_REMARKS = {
    "passes_out": "{} finishes the action, and then passes out.",
    "second_attack": "{} has made a second attack or spell since their turn began.",
    "out_of_turn": "{} acts out of turn.",
    "second_action": "{} has already acted this turn, so this is a second action.",
}


def _remark(event: events.Remark) -> str:
    return _REMARKS[event.kind].format(named(event.who))


def timing_notes(happened: Sequence[events.Event]) -> list[str]:
    """The remarks on when the action was made. They belong to the whole card, not a section."""
    found = {e.kind: e for e in happened if isinstance(e, events.Remark) and e.on_timing}
    if "second_action" in found:
        found.pop("second_attack", None)  # it would say the same again
    return [_remark(event) for event in found.values()]


def _mana(event: events.ManaPaid) -> Field:
    total, terms = event.result.total, event.result.terms
    paid = " + ".join(f"{term.value} from {escape(term.label)}" for term in terms)
    return Field("Mana", f"{total} = {paid}" if len(terms) > 1 else paid or str(total), inline=True)


def _effect(event: events.EffectGained) -> Field:
    text = sums.effect(ActiveEffect(event.effect, event.rounds))
    text += "" if event.rounds or event.effect.days else " until a rest"
    text += ", or the end of a fight" if event.effect.until == "fight" else ""
    return Field(f"Effect on {named(event.who)}", text)


def _count(event: events.CountChanged) -> Field:
    verb = "Gains" if event.change > 0 else "Spends"
    text = f"{verb} {abs(event.change)}, and now has {event.left}."
    return Field(f"{named(event.who)}: {escape(event.what)}", text)


def _is_volley(opposed: Sequence[events.OpposedRoll]) -> bool:
    """Whether these are one roll of a spell, against each of several who defend."""
    defenders = {each.defence.who for each in opposed}
    same = all((e.attack, e.source) == (opposed[0].attack, opposed[0].source) for e in opposed)
    return same and len(defenders) > 1


def _harmed(happened: Sequence[events.Event]) -> list[Who]:
    return [e.who for e in happened if isinstance(e, events.Harm) and e.marks and not e.strain]


def _overall(happened: Sequence[events.Event]) -> tuple[str, Colour]:
    """What a spell at several came to, for its headline."""
    healed = [e.who for e in happened if isinstance(e, events.Healed) and (e.eased or e.fault)]
    held = [e.who for e in happened if isinstance(e, events.EffectGained)]
    for verb, whom, colour in (
        ("harms", _harmed(happened), Colour.HARM),
        ("heals", healed, Colour.GOOD),
        ("takes hold on", held, Colour.GOOD),
    ):
        if whom:
            return f"{verb} {some([named(who) for who in whom], _TARGETS_IN_HEADLINE)}", colour
    return "affects nobody", Colour.MISS


def to_sections(rules: Ruleset, happened: Sequence[events.Event]) -> list[Section]:
    """Each roll opens a section, and so does each further character whom the action affects."""
    found: list[Section] = []
    pending: list[events.Damage] = []  # until its target is known
    first, outcomes = happened[0], events.Harm | events.Healed | events.EffectGained
    affected = {event.who for event in happened if isinstance(event, outcomes)}
    # Where one roll affects several characters, none of them goes in the roll's own section.
    shared_roll = isinstance(first, events.UnopposedRoll) and len(affected) > 1
    opposed = [event for event in happened if isinstance(event, events.OpposedRoll)]
    several_factors = sum(isinstance(event, events.Damage) for event in happened) > 1
    if volley := _is_volley(opposed):
        found.append(sections.volley(rules, opposed[0]))

    def add_outcome(who: Who, ending: str, colour: Colour, fields: list[Field]) -> None:
        finished = found and found[-1].concluded and (pending or who not in found[-1].about)
        if not found or finished or (shared_roll and len(found) == 1):
            found.append(Section(named(who), about=[who]))
        last = found[-1]
        last.conclude(ending if who in last.about else f"{named(who)}, {ending}", colour)
        last.about.append(who)
        unheaded = who if several_factors and not last.lines else None
        for each in pending:
            last.fields += damage.damage(each, unheaded)
        last.fields += fields
        pending.clear()

    for event in happened:
        match event:
            case events.NotationRolled():
                found.append(sections.notation_roll(rules, event))
            case events.UnopposedRoll(kind="save"):
                found.append(sections.save(rules, event))
            case events.UnopposedRoll():
                found.append(sections.unopposed_roll(rules, event))
            case events.OpposedRoll():
                draw = sections.volley_target if volley else sections.opposed_roll
                found.append(draw(rules, event))
            case events.SpellBegun():
                found.append(sections.spell_begun(event))
            case events.ComponentDamage():
                found.append(sections.component_damage(event))
            case events.Damage():
                pending.append(event)
            case events.Harm(strain=True):
                found[-1].fields += damage.harm(rules, event)
            case events.Harm(who):
                colour = Colour.HARM if event.marks else Colour.MISS
                add_outcome(who, damage.harm_words(rules, event), colour, damage.harm(rules, event))
            case events.Healed(who):
                colour = Colour.GOOD if event.eased or event.fault else Colour.MISS
                add_outcome(who, damage.healed_words(event), colour, damage.healed(rules, event))
            case events.RestReport(who):
                fields = healing.rest_fields(rules, event)
                add_outcome(who, healing.rest_words(event), Colour.GOOD, fields)
            case events.EffectGained(who):
                add_outcome(who, "it takes hold", Colour.GOOD, [_effect(event)])
            case events.ManaPaid():
                found[0].fields.insert(1, _mana(event))
            case events.CountChanged():
                found[-1].fields.append(_count(event))
            case events.Remark(who, on_timing=False):
                found[-1].fields.append(Field(named(who), _remark(event)))

    # The headline of a spell that worked ends with what it did.
    lead, *rest = found
    if volley or (isinstance(first, events.UnopposedRoll) and len(rest) > 1 and _harmed(happened)):
        lead.conclude(*_overall(happened))
    elif isinstance(first, events.UnopposedRoll):
        done = some([section.headline for section in rest], _TARGETS_IN_HEADLINE, "; ")
        colour = rest[0].colour if rest else Colour.GOOD
        lead.conclude(done or sections.by_margin(first.margin), colour)
    return found
