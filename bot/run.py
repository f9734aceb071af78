"""`fudgebot run`: the bot on Discord, until it is told to stop."""

import asyncio
import logging
import re

import aiohttp
import discord

from bot.client import PERMISSIONS, create_bot
from bot.formats.words import Refusal
from bot.settings import TOKEN_PAGE, Settings, make_data_dir
from bot.store.database import Unusable

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class Unreachable(Refusal):
    """Discord can't be reached. Unlike a wrong setting, this may pass by itself."""

    def __init__(self, why: str) -> None:
        super().__init__(
            "Can't reach Discord ({why}). Check the network and discordstatus.com, then try again.",
            why=why,
        )


class Redacting(logging.Formatter):
    """Keeps the bot's token, and the token in an interaction's address, out of the log."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "[token]")
        return _INTERACTION_TOKEN.sub(r"\1[token]", text)


async def serve(settings: Settings) -> None:
    """Plays until cancelled. What can be checked without Discord is checked before connecting."""
    if settings.token is None:
        raise Refusal(
            "No token is set. Put DISCORD_TOKEN in .env or the environment, with the token from "
            "{page}, or try `fudgebot practice`, which needs none.",
            page=TOKEN_PAGE,
        )
    make_data_dir(settings.data_dir)
    _start_logging(settings.token)
    try:
        await _play(settings.token, settings)
    except Unusable as error:
        raise Refusal("{why}", why=str(error)) from None
    except discord.LoginFailure:
        raise _wrong_token(settings) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise _wrong_token(settings) from None
        raise Unreachable(f"it closed the connection with code {error.code}") from None
    except discord.HTTPException as error:
        raise Unreachable(f"it answered with status {error.status}") from None
    except aiohttp.ClientConnectorError as error:
        raise Unreachable(f"no connection to {error.host}") from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError):
        raise Unreachable("the connection broke or timed out") from None


async def _play(token: str, settings: Settings) -> None:
    async with create_bot(settings.data_dir) as bot:
        await bot.login(token)
        assert bot.application_id is not None
        invite = discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
        log.info("Logged in as %s. The data is in %s", bot.user, settings.data_dir)
        log.info("Invite the bot to a server: %s", invite)
        try:
            # Shielded, so that the connection stays open while closing finishes the work in hand.
            await asyncio.shield(_stay_connected(bot))
        except asyncio.CancelledError:
            log.info("Stopping, once the work in hand is done")
            raise


async def _stay_connected(bot: discord.Client) -> None:
    try:
        await bot.connect()
    except AttributeError:
        # discord.py 2.7 retries by resuming, and trips if there was never a connection to resume.
        if bot.ws is None:
            raise Unreachable("no connection to its gateway") from None
        raise


def _wrong_token(settings: Settings) -> Refusal:
    return Refusal(
        "Discord refused the token in {source}. Get a new one with Reset Token on {page}.",
        source=settings.token_from,
        page=TOKEN_PAGE,
    )


def _start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "cogs", "discord.gateway"):
        logging.getLogger(name).setLevel(logging.INFO)
    logging.getLogger("discord.client").addFilter(_reconnect_briefly)


def _reconnect_briefly(record: logging.LogRecord) -> bool:
    """A dropped connection is routine, and needs no traceback."""
    if str(record.msg).startswith("Attempting a reconnect"):
        record.exc_info = None
    return True
