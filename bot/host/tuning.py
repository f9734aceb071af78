"""Costs that grow with the number of servers, and would stall a busy bot."""

import gc
import sys
from time import monotonic

import discord
from discord.http import Ratelimit

_SWEEP_SECONDS = 5
_SWITCH_SECONDS = 0.0003


def hasten_threads() -> None:
    """SQLite's thread needs the interpreter several times for each statement. By default it waits
    up to 5 ms each time for a busy event loop, and every other write waits behind it."""
    sys.setswitchinterval(_SWITCH_SECONDS)


def _is_spent(bucket: Ratelimit) -> bool:
    """Whether it holds nothing back, so that a new one would do as well."""
    waiting = bucket.outgoing or bucket._pending_requests
    return not waiting and (bucket.expires is None or bucket.is_expired())


def sweep_buckets(bot: discord.Client) -> None:
    """discord.py makes a rate-limit bucket for each channel in which a tracker is edited, keeps it
    five minutes, and looks over them all whenever it makes one. This keeps only those in use."""
    due = 0.0

    def sweep() -> None:
        nonlocal due
        if monotonic() >= due:
            due, buckets = monotonic() + _SWEEP_SECONDS, bot.http._buckets
            for key in list(buckets)[:-1]:  # the last has just been made, and is about to be used
                if _is_spent(buckets[key]):
                    del buckets[key]

    bot.http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]


async def settle(bot: discord.Client) -> None:
    """Every server's channels and roles are in memory by now. Keeping the garbage collector off
    them spares each full collection a walk that holds up every command."""
    await bot.wait_until_ready()
    gc.collect()
    gc.freeze()
