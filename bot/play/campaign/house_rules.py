"""`/campaign rules`, and changing a campaign's rules under the sheets that it has."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats import house_rules
from bot.formats.house_rules import renaming, sheet_fit
from bot.formats.house_rules.starter import starter
from bot.message import Words, say
from bot.play.context import Notice, Table
from bot.play.fight import combatants
from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.store.records import Roster, Seat

_NAMED = 8  # sheets in one refusal, or names in one remark
_EACH = 2  # things named for each sheet


@frozen
class RulesFile:
    text: str
    own: bool  # the GM's, and not the one to start from


@frozen
class Changed:
    notice: Notice
    remarks: tuple[Words, ...]  # for the GM alone, since they may tell of NPCs


def _some(things: Sequence[str | Words], most: int) -> Words:
    told = "{some} and {more} more" if len(things) > most else "{some}"
    return say(told, some=things[:most], more=len(things) - most)


def _check_fit(sheets: Sequence[Character], before: Ruleset, after: Ruleset) -> None:
    stranded = [
        say("{name} ({what})", name=sheet.name, what=_some(lost, _EACH))
        for sheet in sheets
        if (lost := sheet_fit.stranded(sheet, before, after))
    ]
    if stranded:
        raise Refusal(
            "Those rules have no place for what these sheets hold: {sheets}. Heal those wounds and"
            " change that gear or magic first, or keep a place for them in the rules.",
            sheets=_some(stranded, _NAMED),
        )


async def check_sheets_fit(table: Table) -> None:
    """Refuses what has been saved, and not yet recorded, if it strands a part of any sheet.

    If the rules have changed, sheets and macros follow them: a renamed attribute takes its name.
    """
    saved = table.ledger.saved(Character)
    stored = await table.of_campaign(table.campaign.id)
    before, after = stored.rules_or_plain, table.rules
    if stored.playing is None or (
        before == after and stored.playing.house_rules == table.campaign.house_rules
    ):
        _check_fit(saved, after, after)
        return
    sheets = await table.ledger.all(Character)
    old, new = stored.playing.house_rules, table.campaign.house_rules
    if old != new:
        try:
            renames = house_rules.renames(old, new)
        except Refusal:  # the old file can't be read any more
            renames = house_rules.renames("", new)
        # What an undo has just put back has its old names already.
        rest = {was: now for was, now in renames.items() if was not in after.attributes}
        followers = {True: renaming.Follower(after, rest), False: renaming.Follower(after, renames)}
        restored = {record.id for record in saved}
        sheets = [followers[sheet.id in restored].follow(sheet) for sheet in sheets]
        table.save(*sheets)
        await _follow_macros(table, renames, rest)
    _check_fit(sheets, before, after)
    table.stale_trackers.update(fight.channel for fight in await table.ledger.all(Fight))


async def _follow_macros(table: Table, renames: renaming.Renames, rest: renaming.Renames) -> None:
    restored = {seat.id for seat in table.ledger.saved(Seat)}
    for seat in await table.ledger.all(Seat) if renames else ():
        names = rest if seat.id in restored else renames
        macros = {
            k: renaming.in_text(text, names, any_case=True) for k, text in seat.macros.items()
        }
        table.save(evolve(seat, macros=macros))


async def give(table: Table) -> RulesFile:
    table.require_gm("fetch the house rules")
    own = table.campaign.house_rules
    return RulesFile(own or starter(table.rules), bool(own))


async def _unfit_rosters(table: Table) -> list[str]:
    unfit = []
    for roster in await table.ledger.all(Roster):
        try:
            await combatants.check_roster(table, roster.text)
        except Refusal:
            unfit.append(roster.name)
    return unfit


async def _consequences(table: Table, before: Ruleset) -> AsyncIterator[Words]:
    """What a change of rules leaves in place, but not working as it did."""
    sheets, after = await table.ledger.all(Character), table.rules
    if kept := sorted({n for sheet in sheets for n in sheet_fit.unlisted(sheet, before, after)}):
        own = "No longer listed, and kept on the sheets as their own: {names}."
        yield say(own, names=_some(kept, _NAMED))
    if idle := [key for key in table.campaign.options if key not in after.options]:
        yield say("Set, but with no effect under these rules: {names}.", names=idle)
    for key, chosen in table.campaign.options.items():
        was, now = before.options.get(key), after.options.get(key)
        if was and now and now.kind == "boxes" and now.default not in (was.default, chosen):
            told = "The {key} option stays at {chosen}. For these rules' own, set it to {own}."
            yield say(told, key=key, chosen=chosen, own=now.default)
    if before.bestiary.keys() - after.bestiary.keys() and (unfit := await _unfit_rosters(table)):
        yield say("These prepared fights can't start now: {names}.", names=_some(unfit, _NAMED))


async def _change(table: Table, text: str, told: str, *remarks: Words) -> Changed:
    before, campaign = table.rules_or_plain, table.campaign
    try:
        table.save(evolve(campaign, house_rules=text))
    except Refusal as refusal:
        raise Refusal(
            "Those rules clash with an option that is set here, which `/campaign option` can put"
            " back to its default. {why}",
            why=refusal.words,
        ) from None
    await check_sheets_fit(table)
    remarks += tuple([each async for each in _consequences(table, before)])
    words = say(told, name=campaign.name, ruleset=campaign.ruleset)
    return Changed(await table.done("rules", words), remarks)


async def take(table: Table, data: bytes) -> Changed:
    table.require_gm("change the house rules")
    file = house_rules.decode(data)
    # A long file takes a while to check, and other servers' commands needn't stand still.
    await asyncio.to_thread(house_rules.check, file.text, table.campaign.ruleset)
    if file.text == table.campaign.house_rules:
        raise Refusal("Those are this campaign's house rules already. Save your changes first.")
    told = "{name} has new house rules, over {ruleset}."
    return await _change(table, file.text, told, *filter(None, [file.note]))


async def remove(table: Table) -> Changed:
    table.require_gm("change the house rules")
    if not table.campaign.house_rules:
        raise Refusal("This campaign has no house rules. `/campaign rules` gives a file for them.")
    return await _change(table, "", "{name} is back to plain {ruleset}, with no house rules.")
