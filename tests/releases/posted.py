"""Uses a button, a menu or a form by its raw id, as if an earlier release had posted it."""

import discord
from discord import ui

from tests.table.server import Form


async def _post(member, item):
    view = ui.View(timeout=None).add_item(item)
    view.stop()  # or discord.py would answer it too
    return await member.server.env.bot.get_channel(member.channel.id).send(view=view)


async def _click(member, custom_id):
    message = await _post(member, ui.Button(label="Old", custom_id=custom_id))
    return await member.actor.click(message, custom_id=custom_id)


async def press(member, custom_id, refused=False):
    return member._answer(await _click(member, custom_id), refused)


async def open_form(member, custom_id):
    """Presses a button that must answer with a form."""
    return Form(member, await _click(member, custom_id))


async def choose(member, custom_id, value, refused=False):
    options = [discord.SelectOption(label="Old", value=value)]
    message = await _post(member, ui.Select(custom_id=custom_id, options=options))
    return member._answer(await member.actor.select(message, [value], custom_id=custom_id), refused)


async def submit(member, custom_id, boxes, refused=False):
    """simcord submits only a form that it has seen opened, so this writes Discord's payload."""
    label, text = discord.ComponentType.label.value, discord.ComponentType.text_input.value
    components = [
        {"type": label, "component": {"type": text, "custom_id": key, "value": value}}
        for key, value in boxes.items()
    ]
    result = await member.actor._dispatch_interaction(
        discord.InteractionType.modal_submit.value,
        member.channel,
        {"custom_id": custom_id, "components": components},
    )
    return member._answer(result, refused)
