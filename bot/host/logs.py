"""The log, which goes to standard error and never holds a token."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp

from bot.host.connection_errors import BadCertificate
from bot.store.database import Unavailable
from bot.store.files import Unusable

log = logging.getLogger(__name__)

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_RECONNECT_MESSAGES = ("Attempting a reconnect", "Failed to connect for shard")


class Redacting(logging.Formatter):
    """Keeps the bot's token, and the token in an interaction's address, out of the log."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "[token]")
        return _INTERACTION_TOKEN.sub(r"\1[token]", text)


def start(token: str) -> None:
    """Sends all logging, warnings and uncaught exceptions to the log."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    handler.addFilter(_drop_reconnect_traceback)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "cogs", "discord.gateway"):
        logging.getLogger(name).setLevel(logging.INFO)
    # Python would print these itself, with nothing blanked out.
    logging.captureWarnings(True)
    sys.excepthook = lambda *failure: logging.critical("Stopped by a fault", exc_info=failure)


@contextmanager
def logging_failure(job: str) -> Iterator[None]:
    """Logs a failure and carries on, since the next hour's upkeep makes up for it."""
    try:
        yield
    except (Unusable, Unavailable) as error:
        log.error("%s failed, and will be tried again within the hour: %s", job, error)
    except Exception:
        log.exception("%s failed, and will be tried again within the hour", job)


def _drop_reconnect_traceback(record: logging.LogRecord) -> bool:
    """A log filter that passes every record, but strips the traceback from a routine reconnect.

    A bad certificate is named, as it would otherwise look like an outage that never ends.
    """
    if str(record.msg).startswith(_RECONNECT_MESSAGES):
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, aiohttp.ClientConnectorCertificateError):
            record.msg, record.args = f"{record.getMessage()} ({BadCertificate(error)})", None
        record.exc_info = None
    return True
