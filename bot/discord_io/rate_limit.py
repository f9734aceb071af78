"""Holds each user to a pace that no person playing would reach."""

import time
from collections import deque

from bot import limits
from bot.errors import Refusal


class RateLimit:
    def __init__(self) -> None:
        self._recent: dict[int, deque[float]] = {}  # the user who acted longest ago comes first

    def check(self, user: int) -> None:
        now = time.monotonic()
        since = now - limits.ACTIONS_SECONDS
        while self._recent and self._recent[oldest := next(iter(self._recent))][-1] <= since:
            del self._recent[oldest]
        times = self._recent.get(user) or deque(maxlen=limits.ACTIONS)
        if len(times) == limits.ACTIONS and times[0] > since:
            raise Refusal(
                "The limit is {actions} actions in {seconds} seconds. Wait a moment.",
                actions=limits.ACTIONS,
                seconds=limits.ACTIONS_SECONDS,
            )
        times.append(now)
        self._recent.pop(user, None)
        self._recent[user] = times
