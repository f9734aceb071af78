"""The form for a prepared fight's roster, and what answers it."""

from bot import limits
from bot.cards import routes
from bot.cards.card import Box, Card, Form
from bot.cards.notices import notice
from bot.cards.refusals import refused_draft
from bot.play.context import Notice
from bot.play.drafts import RefusedDraft
from bot.play.fight.rosters import RosterForm


def roster_form(result: RosterForm) -> Form:
    boxes = (
        Box("name", "Name", result.name, limit=limits.NAME, required=True, one_line=True),
        Box("roster", "A line for each foe", result.text, "Bandit x5\nMage hidden", required=True),
    )
    return Form("Prepare a fight", routes.roster_form(), boxes)


def prepared(result: Notice | RefusedDraft) -> Card:
    if isinstance(result, RefusedDraft):
        return refused_draft(result, routes.reopen_roster_form)
    return notice(result)
