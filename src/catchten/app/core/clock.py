"""The app's time: the calendar's, and the play clock that every timer runs on."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable

from catchten.app.core.errors import StoreError

_SLACK = 3  # seconds by which a beat may be late


class Clock:
    """Tells the time in three ways.

    `now` is the date, and `steady` a count of seconds that setting the date does not upset. The
    play clock counts only time in which a card could have been stored. It is kept in the store by a
    beat, and if the next beat is late it goes back to the last. So it stands still while the server
    is stopped or suspended, or cannot write. With no beats at all it simply runs.
    """

    def __init__(
        self, now: Callable[[], float] = time.time, steady: Callable[[], float] = time.monotonic
    ) -> None:
        self.now, self.steady = now, steady
        self._play, self._since, self._allowed = now(), steady(), math.inf
        self._halted = False

    def play(self) -> float:
        passed = self.steady() - self._since
        return self._play + passed if passed < self._allowed else self._play

    @property
    def running(self) -> bool:
        return self.steady() - self._since < self._allowed

    async def sleep_until(self, play: float) -> None:
        while (left := play - self.play()) > 0:
            await asyncio.sleep(max(left, 0.001 if self.running else 0.5))

    def resume(self, play: float) -> None:
        """Go on from the time that the store has."""
        self._play, self._since, self._allowed = play, self.steady(), _SLACK

    def halt(self) -> None:
        """Stop the play clock after a failed write, and give back the time since the last beat."""
        self._allowed, self._halted = 0, True

    async def beat(self, advance: Callable[[float], Awaitable[float]], next_in: float) -> None:
        """Store the play clock's reading.

        `advance` stores the time, unless another node is ahead, and returns what is stored. After a
        failure the clock waits for one more beat, in which pages send their cards again.
        """
        began, halted, self._halted = self.steady(), self._halted, False
        try:
            stored = await advance(self.play())
        except StoreError:
            self.halt()
            raise
        self._play, self._since = stored, began
        self._allowed = 0 if halted or self._halted else next_in + _SLACK
