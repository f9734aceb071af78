"""The time, in Unix seconds: as the host's clock has it, and as far as Discord bears that out."""

import time


def now() -> int:
    return int(time.time())


class ConfirmedTime:
    """A time that has certainly been reached, however wrong the host's clock is.

    It is the newest time that Discord has given, plus how long the process has run since.
    """

    def __init__(self) -> None:
        self._reached, self._read_at = 0.0, time.monotonic()

    def read(self, discord_time: int) -> int:
        running = time.monotonic()
        self._reached = max(discord_time, self._reached + running - self._read_at)
        self._read_at = running
        return min(now(), int(self._reached))
