"""The armour that can be carried, and sharing out what went through it."""

from bot.cards import routes
from bot.cards.actions import reports
from bot.cards.card import Box, Card, Embed, Field, Form
from bot.cards.parts import sums
from bot.cards.refusals import refused_draft
from bot.cards.text import escape
from bot.play.actions.performing import Report
from bot.play.combat.machines import ArmourLoad
from bot.play.combat.share_damage import ShareForm
from bot.play.drafts import RefusedDraft


def load(result: ArmourLoad) -> Card:
    value = max(0, sum(term.value for term in result.terms))
    working = Field("Armour", f"{value}\n{', '.join(sums.terms(result.terms))}")
    return Card(
        Embed(f"It can carry armour of {value}", escape(result.about), (working,)), private=True
    )


def share_form(result: ShareForm) -> Form:
    hint = "Driver: 7\nEngine: 9"
    box = Box(
        "shares", "A line for each component, with its points", result.text, hint, required=True
    )
    to = routes.share_form(entry=result.entry, blow=result.blow)
    return Form(f"Share out {result.through}", to, (box,))


def shared(result: Report | RefusedDraft) -> Card:
    return (
        refused_draft(result, routes.reopen_share_form)
        if isinstance(result, RefusedDraft)
        else reports.action(result)
    )
