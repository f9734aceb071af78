"""Turns each failure to log in or connect to Discord into one line that says what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import aiohttp
import discord

from bot.errors import Refusal
from bot.host import clock
from bot.host.settings import TOKEN_PAGE, Settings

_AUTHENTICATION_FAILED = 4004
_INTENTS_DENIED = 4014
_UPGRADE = "Upgrade fudgebot."
# The gateway's close codes that no second attempt can get past.
_FATAL_CODES = {
    4010: "It doesn't accept those shards. Check FUDGEBOT_SHARDS.",
    4011: "The bot is in too many servers for its shards. Allow one for each 1,000 servers, as in "
    "FUDGEBOT_SHARDS=0-3/4.",
    4012: f"It no longer speaks this version of its API. {_UPGRADE}",
    4013: f"It doesn't know the intents asked for. {_UPGRADE}",
    _INTENTS_DENIED: f"It doesn't allow the intents asked for. {_UPGRADE}",
}


class Temporary(Refusal):
    """A failure to connect. Unlike a wrong setting, it may pass by itself."""


class BadCertificate(Temporary):
    """Discord's certificate can't be verified. A clock that is set late in a boot is one cause."""

    def __init__(self, error: aiohttp.ClientConnectorCertificateError) -> None:
        cause = error.certificate_error
        super().__init__(
            "The certificate of {host} can't be trusted ({why}). Check this machine's clock, which "
            "says {now} UTC. Install or update its CA certificates. If a proxy or antivirus "
            "inspects HTTPS, set SSL_CERT_FILE in the environment to a bundle that has its CA.",
            host=error.host,
            why=str(getattr(cause, "verify_message", cause)).rstrip("."),
            now=f"{datetime.fromtimestamp(clock.now(), UTC):%Y-%m-%d %H:%M}",
        )


class Unreachable(Temporary):
    """Discord can't be reached."""

    def __init__(self, why: str) -> None:
        super().__init__(
            "Can't reach Discord ({why}). Check the network and discordstatus.com, then try again.",
            why=why,
        )


def required_token(settings: Settings) -> str:
    if settings.token is None:
        raise Refusal(
            "No token is set. Put DISCORD_TOKEN in .env or the environment, with the token from "
            "{page}, or try `fudgebot practice`, which needs none.",
            page=TOKEN_PAGE,
        )
    return settings.token


@contextmanager
def as_refusals(settings: Settings) -> Iterator[None]:
    """Raises a `Refusal` in place of any connection error from discord.py or aiohttp."""
    try:
        yield
    except discord.LoginFailure:
        raise _close_code_refusal(_AUTHENTICATION_FAILED, settings) from None
    except discord.PrivilegedIntentsRequired:
        raise _close_code_refusal(_INTENTS_DENIED, settings) from None
    except discord.ConnectionClosed as error:
        raise _close_code_refusal(error.code, settings) from None
    except discord.RateLimited as error:
        raise Unreachable(f"it asks for a wait of {error.retry_after:.0f} seconds") from None
    except discord.HTTPException as error:
        raise Unreachable(f"it answered with status {error.status}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise BadCertificate(error) from None
    except aiohttp.ClientSSLError as error:
        why = f"HTTPS to {error.host} couldn't be set up, so a proxy or filter may be in the way"
        raise Unreachable(why) from None
    except aiohttp.ClientConnectorError as error:
        raise Unreachable(f"no connection to {error.host}") from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError):
        raise Unreachable("the connection broke or timed out") from None


def _close_code_refusal(code: int, settings: Settings) -> Refusal:
    if code == _AUTHENTICATION_FAILED:
        problem = "Discord refused the token in {source}. Get a new one with Reset Token on {page}."
        return Refusal(problem, source=settings.token_from, page=TOKEN_PAGE)
    if why := _FATAL_CODES.get(code):
        return Refusal("Discord hung up with code {code}. {why}", code=code, why=why)
    return Unreachable(f"it closed the connection with code {code}")
