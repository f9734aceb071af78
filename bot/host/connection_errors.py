"""Why Discord wouldn't have the bot, in one line that says what to do."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import Refusal
from bot.host.settings import TOKEN_PAGE, Settings

_AUTHENTICATION_FAILED = 4004
_INTENTS_DENIED = 4014
_UPGRADE = "Upgrade fudgebot."
# The gateway's close codes that no second attempt can get past.
_FINAL = {
    4010: "It doesn't accept those shards. Check FUDGEBOT_SHARDS.",
    4011: "The bot is in too many servers for its shards. Allow one for each 1,000 servers, as in "
    "FUDGEBOT_SHARDS=0-3/4.",
    4012: f"It no longer speaks this version of its API. {_UPGRADE}",
    4013: f"It doesn't know the intents asked for. {_UPGRADE}",
    _INTENTS_DENIED: f"It doesn't allow the intents asked for. {_UPGRADE}",
}


class Unreachable(Refusal):
    """Discord can't be reached. Unlike a wrong setting, this may pass by itself."""

    def __init__(self, why: str) -> None:
        super().__init__(
            "Can't reach Discord ({why}). Check the network and discordstatus.com, then try again.",
            why=why,
        )


def token_of(settings: Settings) -> str:
    if settings.token is None:
        raise Refusal(
            "No token is set. Put DISCORD_TOKEN in .env or the environment, with the token from "
            "{page}, or try `fudgebot practice`, which needs none.",
            page=TOKEN_PAGE,
        )
    return settings.token


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise _closed(_AUTHENTICATION_FAILED, settings) from None
    except discord.PrivilegedIntentsRequired:
        raise _closed(_INTENTS_DENIED, settings) from None
    except discord.ConnectionClosed as error:
        raise _closed(error.code, settings) from None
    except discord.RateLimited as error:
        raise Unreachable(f"it asks for a wait of {error.retry_after:.0f} seconds") from None
    except discord.HTTPException as error:
        raise Unreachable(f"it answered with status {error.status}") from None
    except aiohttp.ClientConnectorError as error:
        raise Unreachable(f"no connection to {error.host}") from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError):
        raise Unreachable("the connection broke or timed out") from None


def _closed(code: int, settings: Settings) -> Refusal:
    if code == _AUTHENTICATION_FAILED:
        return Refusal(
            "Discord refused the token in {source}. Get a new one with Reset Token on {page}.",
            source=settings.token_from,
            page=TOKEN_PAGE,
        )
    if code in _FINAL:
        return Refusal("Discord hung up with code {code}. {why}", code=code, why=_FINAL[code])
    return Unreachable(f"it closed the connection with code {code}")
