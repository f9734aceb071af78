"""A refusal is private, starts with ⚠, and names the cause and the way out."""

from attrs import evolve

from bot.cards.card import Button, Card, route
from bot.cards.text import escape_message
from bot.errors import Forbidden, Overrulable
from bot.message import Message, say
from bot.play.drafts import RefusedDraft

RULES = {
    # Dice
    "impossible_dice": "{dice} can't come to {total}. Give what the dice alone showed, in order.",
    "too_many_dice": "That takes more than {limit:,} dice, which is the limit. Roll fewer.",
    "divide_by_zero": "That roll divides by zero. Change the divisor.",
    "odds_too_large": "That has too many outcomes to count exactly. Use fewer or plainer dice.",
    # Attacks
    "out": "{name} is out, and can't act until healed or rested.",
    "dead": "{name} is dead. If that was a slip, use `/character status`.",
    "at_themselves": "Nobody attacks themselves. Pick another target, or use `/damage`.",
    "not_carried": "{name} has no {weapon}, but has: {carried}. Name one of those.",
    "too_few_hands": "{weapon} takes two hands, and {name} has the fault {fault}. Name another"
    " `weapon`.",
    "no_range": "{means} is a melee weapon. Leave `range` out, or name a ranged `weapon`.",
    "no_such_defence": "There is no {defence} against {means}. Use {ways}, or name a trait.",
    "melee_only": "{name} can {defence} only in melee. Pick another defence.",
    "needs_shield": "To {defence}, {name} needs a shield and a hand for it. Pick another defence.",
    "needs_weapon": "To {defence}, {name} needs a melee weapon in hand. Pick another defence.",
    "needs_focus": "Only a defender who can control {means} may twist it away, and {name} can't.",
    "once_a_turn": "{name} has had this turn's one parry or block. Dodge instead.",
    # Magic
    "no_domain_magic": "The {ruleset} rules have no magic by domains. See `/rules`.",
    "no_magic": "Casting needs the gift {gifts} or borrowed magic, and {name} has neither.",
    "drained": "{name}'s magic is drained to the last box, so they can't cast until they rest.",
    "outside_domains": "A caster controls only the foci of their domains. {focus} is in {domains},"
    " and {name} has none of those.",
    "needs_target": "{spell} is cast on someone. Name a `target`.",
    "no_recipient": "{spell} steals no magic to hand on. Leave `recipient` out.",
    "fixed_damage": "Only a physical focus has a choice of `type` or `track`. {spell} isn't one.",
    "body_track_only": "{spell} strikes the body, so `track` must be one of the body's own.",
    "cannot_lend": "Only magic of one's own can be lent, and {name} lacks the gift.",
    "wrong_material": "{focus} is ethereal, so it goes only into something alive or a material of"
    " one of the caster's domains that holds it. That rules out {material}. Use {fit}.",
    "already_infused": "Each {item} on the sheet holds a spell already. Add another, or name"
    " another item.",
    "infusion_gone": "The spell in {item} has since been spent or given away, so that must stand.",
    "no_spells": "The {ruleset} rules have no spells. A GM can add some with `/campaign rules`.",
    "too_little_mana": "{spell} costs {cost} mana, and {name} can find only {mana}. Wait for the"
    " pool to refill, or use a powerstone or a cheaper spell.",
    "no_component": "{spell} uses up one {component}, and {name} has none. `/character add` one.",
    "still_casting": "{name} is still casting {spell}. Their turns to go: {turns}.",
    "outdated_design": "These rules have no “{part}” for a spell. Design that spell afresh.",
    "no_save": "Nobody rolls against {spell}. Leave `defence` out.",
    "too_many_effects": "{name} has {limit} effects, which is the limit. Remove one first.",
    # Healing
    "nothing_to_treat": "{name} has no such wound that a healer can treat. Fatigue needs rest.",
    "needs_another_caster": "Only another caster can lift directed magic, and {name} isn't one.",
    "unhurt": "{name} has no wounds to clear.",
    "no_such_wound": "{name} has no such wound. Marked now: {marked}.",
    "untreatable": "{name} has nothing that a healer can treat, which is a wound on {tracks}.",
    # Advancement
    "too_little_xp": "{what} costs {cost} XP, and {name} has {xp}.",
    "top_level": "{trait} is at {level:+d}, and XP buys no higher.",
    "not_exercised": "Only a trait that has been used since it was last raised can go up, and"
    " {name} hasn't rolled {trait}.",
    "no_magic_to_learn": "Raising {trait} needs the gift of magic or borrowed magic, and {name}"
    " has neither.",
    "attribute_cap": "{trait} goes past {level:+d} only with the GM's leave.",
    "gifts_not_sold": "In these rules XP buys no gifts. A GM may grant one with `/character add`.",
    "faults_stay": "In these rules XP removes no faults. A GM may, with `/character remove`.",
    "too_few_points": "1 XP costs {price} Fudge points, and {name} has {points}.",
    # Fights
    "beside_themselves": "Name someone else to stand before or after.",
    "already_acted": "They have had their turn this round. A GM can `/fight move` them.",
    "nobody_to_wait_for": "Nobody else is still to act this round. Act now, or press Next.",
    "not_still_to_act": "`after` must name someone who is still to act this round.",
}


def refusal(message: Message) -> Card:
    return Card(content=f"⚠ {escape_message(message)}", private=True)


def forbidden(error: Forbidden) -> Card:
    force = " A GM can overrule this with `force`." if isinstance(error, Overrulable) else ""
    return refusal(say(RULES[error.rule] + force, **error.facts))


UNAVAILABLE = refusal(
    say("I can't reach my saved data, so nothing changed. Try again, and tell whoever hosts me.")
)
BROKEN = refusal(
    say("Something went wrong on my side, and nothing changed. Whoever hosts me has the details.")
)
OUTDATED = refusal(say("I don't know that command or button. Reload Discord and try again."))
FILE_AND_TEXT = refusal(say("Give a `file` or `text`, but not both."))


def refused_draft(result: RefusedDraft, reopen: str = "draft") -> Card:
    buttons = []
    if result.can_reopen:
        buttons.append(Button("Fix it", route(reopen, result.draft), "primary"))
    if result.can_insist:
        buttons.append(Button("Replace", route("insist", result.draft), "danger"))
    return evolve(refusal(result.message), rows=(tuple(buttons),))
