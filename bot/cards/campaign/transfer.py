"""The answers to `/campaign export` and `/campaign import`."""

import re
from collections.abc import Iterator

from bot.cards.card import Card, Colour, Embed, Field, fields
from bot.cards.text import clip, counted, escape, escape_message, some
from bot.play.campaign.transfer import Contents, Exported, Imported
from bot.rules.combat.fights import Fight


def _inventory(contents: Contents) -> tuple[Field, Field]:
    rules = escape(contents.ruleset) + (" with house rules" if contents.house_rules else "")
    lines = (
        f"{counted(contents.played, 'player character')} and {counted(contents.npcs, 'NPC')}",
        f"{counted(contents.macros, 'macro')} and {counted(contents.prepared, 'prepared fight')}",
        *(counted(count, kind) for kind, count in contents.others.items() if count),
        f"{rules}, and {counted(contents.options, 'option')} set",
    )
    gms = some([f"<@{gm}>" for gm in contents.gms])
    return Field("Holds", "\n".join(lines)), Field("GMs", gms)


def _fight(fight: Fight) -> str:
    name = escape(clip(fight.name, 30)) or "A fight"
    return f"{name} (round {fight.turn.round}, {counted(len(fight.present), 'combatant')})"


def _fights(contents: Contents, resumed: str, ended: str) -> Iterator[Field]:
    if contents.fights:
        yield Field("Fight", f"{_fight(contents.fights[0])} {resumed}")
    if others := list(map(_fight, contents.fights[1:])):
        kept = "Their sheets keep their wounds, and lose what lasts only for a fight."
        yield Field("Other fights", f"A channel has one fight, so {ended} {kept}\n{some(others)}")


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
        *fields("Worth a look", map(escape_message, result.notes))[:1],
    )
    title = f"Imported {escape(result.contents.name)}"
    return Card(Embed(title, told, found, Colour.GOOD), private=True)
