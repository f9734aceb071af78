"""The form for a prepared fight's roster, and what answers it."""

from fractions import Fraction

from bot import limits
from bot.cards import routes
from bot.cards.card import Box, Card, Embed, Field, Form
from bot.cards.parts.chances import percent
from bot.cards.refusals import refused_draft
from bot.cards.text import chunks, clip, counted, escape, escape_message
from bot.play.drafts import RefusedDraft
from bot.play.fight.matchups import HEROES, FoeKind, OddsPage
from bot.play.fight.rosters import PreparedFight, RosterForm

_EXAMPLE = "Bandit x5\nMage hidden\nArcher x2 level Good with Long Bow at 30\nGuide level Fair ally"
_KEY = (
    "Below is the chance that one attack wounds: that a hero **takes** a wound from that foe, and"
    " that they **deal** one. Each uses the weapon in hand: a shot from where they start, and"
    " melee once it has closed."
)
# With the bounds on a page of odds, these keep the card within Discord's sizes.
_LIST_SIZE = 500
_HEADING_SIZE = 64
_GEAR_SIZE = 230
_HERO_SIZE = 24


def roster_form(result: RosterForm) -> Form:
    boxes = (
        Box("name", "Name", result.name, limit=limits.NAME, required=True, one_line=True),
        Box("roster", "A line for each foe", result.text, _EXAMPLE, required=True),
    )
    return Form("Prepare a fight", routes.roster_form(), boxes)


def _chance(chance: Fraction | None) -> str:
    if not chance:
        return "none (out)" if chance is None else "none"
    # Rounding mustn't make the unlikely look impossible, or the likely certain.
    hedged = {"0.0%": "under 0.1%", "100.0%": "over 99.9%"} if chance < 1 else {}
    return hedged.get(percent(chance), percent(chance))


def _kind(kind: FoeKind) -> Field:
    heading = clip(escape(kind.name), _HEADING_SIZE) + (f" ×{kind.count}" if kind.count > 1 else "")
    heading += "" if kind.position is None else f", at {kind.position:,}"
    lines = [clip(escape_message(kind.gear), _GEAR_SIZE)]
    for each in kind.matchups:
        hero = clip(escape(each.hero), _HERO_SIZE)
        lines.append(f"{hero}: takes {_chance(each.takes)}, deals {_chance(each.deals)}")
    return Field(heading, "\n".join(lines))


def _roster(foes: tuple[str, ...]) -> str:
    """As many of the lines as there is room for, and a count of the rest."""
    shown = list(map(escape, foes))
    while len(chunks(shown, _LIST_SIZE, ", ")) > 1:
        shown.pop()
    more = len(foes) - len(shown)
    return ", ".join(shown) + (f", and {more} more" if more else "")


def _about_odds(odds: OddsPage) -> str:
    told = [_KEY if odds.heroes else "There are no odds until someone is in the party."]
    if (more := odds.heroes - HEROES) > 0:
        told.append(
            f"That leaves out {counted(more, 'hero', 'heroes')}, for whom there is `/odds`."
        )
    if odds.later_kinds:
        kinds = counted(odds.later_kinds, "more kind")
        told.append(f"For {kinds} of foe, give this name and `page:{odds.number + 1}`.")
    return " ".join(told)


def prepared(result: PreparedFight | RefusedDraft) -> Card:
    if isinstance(result, RefusedDraft):
        return refused_draft(result, routes.reopen_roster_form)
    odds = result.odds
    told = (
        f"Prepared {escape(result.name)}: {_roster(result.foes)}. `/fight start` with that name"
        f" begins it, and `/fight prepare` with `show` brings this back.\n\n{_about_odds(odds)}"
    )
    footer = f"Page {odds.number} of {odds.pages}" if odds.pages > 1 else ""
    return Card(Embed("", told, tuple(map(_kind, odds.kinds)), footer=footer), private=True)
