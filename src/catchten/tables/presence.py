"""Who has a table open, and since when."""

from collections import Counter
from collections.abc import Collection


class Presence:
    def __init__(self) -> None:
        self.present: dict[str, float] = {}
        self.gone: dict[str, float] = {}
        self.elsewhere: set[str] = set()  # on other nodes
        self._pages: Counter[str] = Counter()

    @property
    def here(self) -> list[str]:
        return sorted(self._pages)

    def enter(self, player: str) -> bool:
        """Count a page that the player has opened, and return whether it is their only one."""
        self._pages[player] += 1
        return self._pages[player] == 1

    def exit(self, player: str, last_heard: float) -> bool:
        """Note that the player has closed a page, and return whether it was their last."""
        self._pages -= Counter([player])
        if player in self._pages:
            return False
        self.gone[player] = last_heard
        return True

    def update(self, expected: Collection[str], now: float) -> None:
        """Note since when each player has been present, and each expected one gone."""
        self.present = {
            player: self.present.get(player, now) for player in {*self._pages, *self.elsewhere}
        }
        self.gone = {p: self.gone.get(p, now) for p in expected if p not in self.present}
