"""A campaign's overview, and the question that comes before deleting it."""

from attrs import evolve

from bot.cards import routes
from bot.cards.campaign.gms import gms_field
from bot.cards.card import Button, Card, Colour, Embed, fields
from bot.cards.text import clip, counted, escape
from bot.play.campaign.settings import DeletePrompt, Overview


def _option(name: str, value: str, about: str) -> str:
    return f"`{name}` **{escape(value)}**{'. If on' if value == 'off' else ''}: {escape(about)}"


def overview(result: Overview) -> Card:
    campaign, rules = result.campaign, result.rules
    options = (
        _option(name, campaign.options.get(name, option.default), option.about)
        for name, option in rules.options.items()
    )
    channels = (f"<#{c}>" if c else "every channel that has no other" for c in result.channels)
    found = (
        gms_field(campaign.gms, result.display_names),
        *fields("Party", map(escape, result.party), ", ")[:1],
        *fields("Played in", channels, ", ")[:1],
        *fields("Options", options)[:2],
        *fields("Other campaigns here", map(escape, result.others), ", ")[:1],
    )
    about = f"The {rules.name} rules. {clip(escape(rules.about), 300)}"
    embed = Embed(escape(campaign.name), about, found)
    return Card(embed if embed.fits else evolve(embed, fields=found[:-1]), private=True)


def confirm_delete(result: DeletePrompt) -> Card:
    warning = f"This erases {counted(result.characters, 'sheet')} and the whole history for good."
    embed = Embed(f"Delete {escape(result.name)}?", warning, colour=Colour.HARM)
    delete = Button("Delete", routes.delete_campaign(result.id), "danger")
    return Card(embed, [(delete, Button("Keep it", routes.cancel()))], private=True)
