"""The `armour_scale` module's cards: `/armour`, and the form that shares out damage."""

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


def armour_load(result: ArmourLoad) -> Card:
    value = max(0, sum(term.value for term in result.terms))
    total = Field("Armour", f"{value}\n{', '.join(sums.terms(result.terms))}")
    embed = Embed(f"It can carry armour of {value}", escape(result.about), (total,))
    return Card(embed, private=True)


def share_form(result: ShareForm) -> Form:
    label, hint = "A line for each component, with its points", "Driver: 7\nEngine: 9"
    box = Box("shares", label, result.text, hint, required=True)
    to = routes.share_form(entry=result.entry, blow=result.blow)
    return Form(f"Share out {result.through}", to, (box,))


def shared(result: Report | RefusedDraft) -> Card:
    if isinstance(result, RefusedDraft):
        return refused_draft(result, routes.reopen_share_form)
    return reports.action(result)
