"""Tunes Python and discord.py against costs that would stall a bot in many servers."""

import gc
import sys
from time import monotonic

import discord
from discord.http import Ratelimit

_SWEEP_SECONDS = 5
_SWITCH_SECONDS = 0.0003


def switch_threads_sooner() -> None:
    """Lets SQLite's thread take the interpreter sooner, as it must several times a statement. By
    default it waits up to 5 ms each time for a busy event loop, holding up every other write."""
    sys.setswitchinterval(_SWITCH_SECONDS)


def _is_idle(bucket: Ratelimit) -> bool:
    """Whether a rate-limit bucket holds no request back, so that a new one would do as well."""
    waiting = bucket.outgoing or bucket._pending_requests
    return not waiting and (bucket.expires is None or bucket.is_expired())


def sweep_buckets(bot: discord.Client) -> None:
    """Keeps only the rate-limit buckets in use. discord.py makes one for each channel in which a
    tracker is edited, keeps it five minutes, and looks over them all whenever it makes one."""
    due = 0.0

    def sweep() -> None:
        nonlocal due
        if monotonic() >= due:
            due, buckets = monotonic() + _SWEEP_SECONDS, bot.http._buckets
            for key in list(buckets)[:-1]:  # the last has just been made, and is about to be used
                if _is_idle(buckets[key]):
                    del buckets[key]

    bot.http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]


def freeze_heap() -> None:
    """Keeps the garbage collector off all that is in memory, such as every server's channels and
    roles. Walking those in each full collection would hold up every command."""
    gc.collect()
    gc.freeze()
