"""Starting, choosing, setting up and deleting campaigns."""

from collections.abc import Iterable

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names, rulesets
from bot.formats.rulesets import boxes
from bot.message import say
from bot.play import find_character
from bot.play.campaign import house_rules
from bot.play.context import Notice, Table
from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.store.guilds import EVERYWHERE
from bot.store.records import Campaign

_SWITCH = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


@frozen
class Overview:
    campaign: Campaign
    rules: Ruleset
    channels: tuple[int, ...]  # holds EVERYWHERE if it serves all the rest
    party: tuple[str, ...]
    others: tuple[str, ...]


@frozen
class Doomed:
    """A campaign whose deletion awaits a second tap."""

    id: int
    name: str
    characters: int


def _check_no_fight(table: Table) -> None:
    if table.fight_here:
        raise Refusal("A fight is on in this channel. Finish it with `/fight end` first.")


async def found(table: Table, name: str, ruleset: str) -> Table:
    """Makes a campaign for this channel, and gives the table at which it is played."""
    caller, campaigns = table.caller, await table.guild.campaigns()
    if campaigns and not caller.manages_server and all(caller.user not in c.gms for c in campaigns):
        raise Refusal("This server has a campaign already. Another needs a GM or Manage Server.")
    if len(campaigns) >= limits.CAMPAIGNS:
        raise Refusal(
            "A server holds at most {limit} campaigns. Delete one.", limit=limits.CAMPAIGNS
        )
    name = names.new_name(name)
    if names.exact(name, [campaign.name for campaign in campaigns]):
        raise Refusal("There is a campaign called {name} already. Pick another name.", name=name)
    _check_no_fight(table)
    (number,) = await table.guild.new_ids()
    await table.guild.bind(caller.channel if campaigns else EVERYWHERE, number)
    fresh = await table.of_campaign(number)
    fresh.save(Campaign(id=number, name=name, ruleset=ruleset, gms=(caller.user,)))
    return fresh


async def start(table: Table, name: str, ruleset: str | None = None) -> Notice:
    chosen = names.find(ruleset, rulesets.names(), "ruleset") if ruleset else rulesets.DEFAULT
    fresh = await found(table, name, chosen)
    words = say(
        "{gm} is the GM of {name}, played by the {ruleset} rules.",
        gm=table.caller.name,
        name=fresh.campaign.name,
        ruleset=chosen,
    )
    advice = "Players: make a character with `/character new`."
    return await fresh.done("campaign", words, advice=advice, kind="note")


async def _named(table: Table, name: str | None) -> Campaign:
    if not name:
        return table.campaign
    campaigns = {campaign.name: campaign for campaign in await table.guild.campaigns()}
    return campaigns[names.find(name, list(campaigns), "campaign")]


def _require_keeper(table: Table, campaign: Campaign, to: str) -> None:
    if table.caller.user not in campaign.gms and not table.caller.manages_server:
        raise Refusal(
            "Only a GM of {name}, or someone with Manage Server, can {to}.",
            name=campaign.name,
            to=to,
        )


async def use(table: Table, name: str) -> Notice:
    campaign = await _named(table, name)
    _require_keeper(table, campaign, "bring it to a channel")
    if table.playing and table.playing.id == campaign.id:
        raise Refusal("This channel plays {name} already.", name=campaign.name)
    _check_no_fight(table)
    await table.guild.bind(table.caller.channel, campaign.id)
    words = say("This channel, with its threads, now plays {name}.", name=campaign.name)
    return await (await table.of_campaign(campaign.id)).done("campaign", words, kind="note")


def _named_like(typed: str, keys: Iterable[str], what: str) -> str:
    """A space will do for an underscore."""
    return names.find("_".join(typed.split()), list(keys), what)


def _choice(rules: Ruleset, key: str, value: str) -> str:
    if rules.options[key].kind == "boxes":
        return boxes.write(boxes.read(value, rules))
    choices = list(rules.options[key].choices)
    switch = _SWITCH.get(value.strip().casefold())
    return switch if switch in choices else _named_like(value, choices, f"value of {key}")


async def option(table: Table, name: str, value: str) -> Notice:
    table.require_gm("set an option")
    options = table.rules.options
    key = _named_like(name, options, "option")
    chosen = _choice(table.rules, key, value)
    others = {k: each for k, each in table.campaign.options.items() if k != key}
    changed = others if chosen == options[key].default else {**others, key: chosen}
    table.save(evolve(table.campaign, options=changed))
    await house_rules.check_sheets_fit(table)
    words = say("{key} is now {value}.", key=key, value=chosen)
    return await table.done("option", words)


async def appoint(table: Table, user: int, name: str, is_bot: bool, remove: bool = False) -> Notice:
    campaign = table.campaign
    _require_keeper(table, campaign, "choose its GMs")
    if is_bot:
        raise Refusal("A bot can't be a GM. Pick a member of the table.")
    if remove and user not in campaign.gms:
        raise Refusal("{name} isn't a GM.", name=name)
    if not remove and user in campaign.gms:
        raise Refusal("{name} is a GM already.", name=name)
    gms = tuple(gm for gm in campaign.gms if gm != user) if remove else (*campaign.gms, user)
    if not gms:
        raise Refusal("A campaign needs a GM. Appoint another first.")
    table.save(evolve(campaign, gms=gms))
    told = (
        "{name} is no longer a GM of {campaign}." if remove else "{name} is now a GM of {campaign}."
    )
    return await table.done("gm", say(told, name=name, campaign=campaign.name))


async def show(table: Table) -> Overview:
    campaign, channels = table.campaign, await table.guild.channels()
    return Overview(
        campaign,
        table.rules,
        tuple(channel for channel, played in channels.items() if played == campaign.id),
        tuple(sheet.name for sheet in await find_character.party(table)),
        tuple(each.name for each in await table.guild.campaigns() if each.id != campaign.id),
    )


async def doom(table: Table, name: str | None = None) -> Doomed:
    campaign = await _named(table, name)
    _require_keeper(table, campaign, "delete it")
    ledger = (await table.of_campaign(campaign.id)).ledger
    return Doomed(campaign.id, campaign.name, await ledger.count(Character))


async def delete(table: Table, number: int) -> Notice:
    doomed = await table.of_campaign(number)
    if doomed.playing is None:
        raise Refusal("That campaign has been deleted already.")
    _require_keeper(table, doomed.playing, "delete it")
    table.stale_trackers.update(fight.channel for fight in await doomed.ledger.all(Fight))
    await table.guild.erase_campaign(number)
    return Notice(
        say("Deleted {name}, with its sheets and history.", name=doomed.playing.name), private=True
    )
