"""Data going out and coming in: a campaign's file, and `/privacy`."""

import re
from collections.abc import Iterator

from bot.cards.card import Button, Card, Colour, Embed, Field, fields, paged, route
from bot.cards.text import clip, counted, escape, worded
from bot.play import privacy
from bot.play.moving import Contents, Exported, Imported
from bot.play.privacy import Copy, Holdings, Share
from bot.rules.fights import Fight

_NAMED = 8
_POSTED = "Messages that I have already posted stay in Discord, where a moderator can delete them."


def _some(things: list[str]) -> str:
    more = [f"and {len(things) - _NAMED} more"] if len(things) > _NAMED else []
    return ", ".join(things[:_NAMED] + more)


def _inventory(contents: Contents) -> tuple[Field, Field]:
    rules = escape(contents.ruleset) + (" with house rules" if contents.house_rules else "")
    lines = (
        f"{counted(contents.played, 'player character')} and {counted(contents.npcs, 'NPC')}",
        f"{counted(contents.macros, 'macro')} and {counted(contents.prepared, 'prepared fight')}",
        f"{rules}, and {counted(contents.options, 'option')} set",
    )
    gms = _some([f"<@{gm}>" for gm in contents.gms])
    return Field("Holds", "\n".join(lines)), Field("GMs", gms)


def _fight(fight: Fight) -> str:
    name = escape(clip(fight.name, 30)) or "A fight"
    return f"{name} (round {fight.turn.round}, {counted(len(fight.present), 'combatant')})"


def _fights(contents: Contents, resumed: str, ended: str) -> Iterator[Field]:
    if contents.fights:
        yield Field("Fight", f"{_fight(contents.fights[0])} {resumed}")
    if others := list(map(_fight, contents.fights[1:])):
        kept = "Their sheets keep their wounds, and lose what lasts only for a fight."
        yield Field("Other fights", f"A channel has one fight, so {ended} {kept}\n{_some(others)}")


def exported(result: Exported) -> Card:
    contents = result.contents
    ended = "an import ends these. To carry one of them on instead, export from its channel."
    found = (
        *_inventory(contents),
        *_fights(contents, "goes on in the channel where the file is imported.", ended),
        Field("Stays here", "The history, with its undo and recap, and the choice of channels."),
    )
    told = "Give this file to `/campaign import` in any server. It holds the GMs' secrets."
    stem = re.sub(r"[^a-z0-9]+", "-", contents.name.lower()).strip("-")
    return Card(
        Embed(f"Exported {escape(contents.name)}", told, found),
        private=True,
        file=(f"{stem}.campaign.json".lstrip("."), result.file),
    )


def imported(result: Imported) -> Card:
    where = "every channel" if result.everywhere else "this channel and its threads"
    told = f"It is played in {where}."
    if result.displaced:
        told += f" `/campaign use` brings {escape(result.displaced)} back here."
    told += " Players keep their sheets, and `/character assign` hands one to someone else."
    resumed = "goes on here. `/fight show` posts its tracker."
    found = (
        *_inventory(result.contents),
        *_fights(result.contents, resumed, "these have ended."),
        Field("History", "It starts afresh: nothing from before can be undone or changed."),
        *fields("Worth a look", map(worded, result.notes))[:1],
    )
    title = f"Imported {escape(result.contents.name)}"
    return Card(Embed(title, told, found, Colour.GOOD), private=True)


def _share(share: Share) -> Field:
    sheets = _some([escape(clip(name, 40)) for name in share.sheets])
    lines = (
        (share.gm, "Your place as its **only GM**" if share.only_gm else "Your place as a GM"),
        (share.sheets, f"{counted(len(share.sheets), 'sheet')}: {sheets}"),
        (share.macros, counted(share.macros, "macro")),
        (share.entries, f"{counted(share.entries, 'entry', 'entries')} in the history"),
    )
    told = "\n".join(line for held, line in lines if held)
    return Field(escape(share.campaign), told or "Your seat")


def _holdings(result: Holdings) -> tuple[Field, ...]:
    drafts = f"{counted(result.drafts, 'refused form')}, kept for a day"
    return (*map(_share, result.shares), *([Field("Drafts", drafts)] if result.drafts else ()))


def _leaderless(result: Holdings) -> str:
    return _some([escape(share.campaign) for share in result.shares if share.only_gm])


def holdings(result: Holdings, page: int = 0) -> Card:
    told = (
        "I keep your Discord id, your sheets and macros, and a history of what you do with me,"
        " under your display name. I never read chat. History is kept for"
        f" {privacy.JOURNAL_DAYS} days, and everything goes {privacy.GRACE_DAYS} days after I am"
        " removed from the server. `/character edit` corrects a sheet."
    )
    if result.empty:
        told += "\n\nI keep nothing about you in this server."
    embed, pages = paged(Embed("Your data in this server", told, _holdings(result)), page, "mydata")
    buttons = (Button("Export", route("mycopy")), Button("Erase…", route("mydoom", 0), "danger"))
    return Card(embed, (pages, () if result.empty else buttons), private=True)


def copy(result: Copy) -> Card:
    told = "Your data in this server. Each of its `characters` suits `/character import`."
    return Card(content=told, private=True, file=(result.name, result.data))


def doomed(result: Holdings, page: int = 0) -> Card:
    lines = [
        "All that is listed below goes for good, in every campaign here. Your characters leave"
        " their fights. The history loses what you did, and what others did with your characters."
        " Other sheets stay as they are, and `/undo` will reach nothing from before.",
        "To leave a character to the table, have a GM `/character assign` it first. NPCs, prepared"
        f" fights and house rules belong to the campaign, and stay. {_POSTED}",
    ]
    if leaderless := _leaderless(result):
        lines.append(f"**{leaderless}** would have no GM. Appoint one first with `/campaign gm`.")
    embed = Embed("Erase your data?", "\n\n".join(lines), _holdings(result), Colour.HARM)
    embed, pages = paged(embed, page, "mydoom")
    buttons = (Button("Erase it", route("myerase"), "danger"), Button("Keep it", route("cancel")))
    return Card(embed, (pages, buttons), private=True)


def erased(result: Holdings) -> Card:
    told = f"I now keep nothing about you in this server. {_POSTED}"
    if leaderless := _leaderless(result):
        told += f"\n\nSomeone with Manage Server can give {leaderless} a GM with `/campaign gm`."
    return Card(Embed("Erased", told), private=True)
