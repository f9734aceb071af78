"""The least of Discord's JSON that discord.py accepts."""

import discord

APPLICATION = 900
GUILD = 800
CHANNEL = 700
EVER = "2024-01-01T00:00:00+00:00"

ALLOWED = discord.Permissions.text().value | discord.Permissions(view_channel=True).value

_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"username": "fudgebot", "bot": True}

APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "fudgebot",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def ready(gateway, guilds=(), shard=(0, 1)):
    return {
        "v": 10,
        "user": BOT,
        "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
        "shard": list(shard),
        "session_id": "session",
        "resume_gateway_url": gateway,
        "application": {"id": str(APPLICATION), "flags": 0},
    }


def guild(guild_id, permissions=ALLOWED):
    return {"id": str(guild_id), "name": f"Server {guild_id}", "permissions": str(permissions)}


def message(message_id, channel):
    return {
        "id": str(message_id),
        "channel_id": str(channel),
        "author": BOT,
        "type": 0,
        "flags": 0,
        "timestamp": EVER,
        "edited_timestamp": None,
        "content": "",
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        **{key: [] for key in ("embeds", "components", "attachments", "mentions", "mention_roles")},
    }


def command(name, options):
    """The data of a slash command such as `fight add`."""
    root, *subcommand = name.split()
    given = [
        {"name": option, "type": _OPTION_TYPES[type(value)], "value": value}
        for option, value in options.items()
    ]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"id": "1", "type": 1, "name": root, "options": given}


def _resolving(name, option, kind, key, resolved):
    data = command(name, {option: key})
    data["options"][0]["options"][0]["type"] = kind
    return data | {"resolved": resolved}


def command_with_member(name, option, user_id):
    key, member = str(user_id), {"roles": [], "joined_at": EVER, "flags": 0}
    return _resolving(name, option, 6, key, {"users": {key: user(key)}, "members": {key: member}})


def command_with_file(name, option, file):
    return _resolving(name, option, 11, file["id"], {"attachments": {file["id"]: file}})


def interaction(interaction_id, kind, data, *, by, guild, channel):
    allowed = str(ALLOWED)
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "data": data,
        "token": f"interaction-{interaction_id}",
        "version": 1,
        "guild_id": str(guild),
        "guild": {"id": str(guild), "locale": "en-GB", "features": []},
        "channel_id": str(channel),
        "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
        "member": {
            "user": user(by),
            "roles": [],
            "joined_at": EVER,
            "flags": 0,
            "permissions": allowed,
        },
        "app_permissions": allowed,
        "attachment_size_limit": 10 * 1024 * 1024,
        "context": 0,
    }
