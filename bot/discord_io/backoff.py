"""The pauses before something that Discord wouldn't take is tried again."""

import asyncio
from contextlib import suppress

PAUSES = (2, 10, 60, 300)  # seconds


class Backoff:
    """Pauses for longer after each failure. Once the bot is stopping, one try is left."""

    def __init__(self) -> None:
        self._stopping = asyncio.Event()

    def stop(self) -> None:
        self._stopping.set()

    @property
    def stopping(self) -> bool:
        return self._stopping.is_set()

    async def pause(self, failures: int) -> bool:
        """Waits after so many failures in a row, and says whether to try again."""
        if failures > (1 if self.stopping else len(PAUSES)):
            return False
        with suppress(TimeoutError):
            async with asyncio.timeout(PAUSES[failures - 1]):
                await self._stopping.wait()
        return True
