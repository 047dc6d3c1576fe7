"""A game with the names and notes that its file keeps."""

import unicodedata
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from catchten.records.keys import DEAL_KEYS, GAME_KEYS, check_extra
from catchten.rules import CatchTenError, Game
from catchten.rules.errors import quote

FORMAT = 1
HUMAN = "human"
# These reorder the text that follows a name. Joiners and plain direction marks are harmless.
_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class RecordError(CatchTenError):
    """A game file cannot be read. `fields` hold the `deal` and `trick` where they apply."""


@dataclass(frozen=True)
class Record:
    """A game with the names and notes that its file keeps.

    `players` are the names in seat order; `seats`, if given, is `human` or a bot for each.

    `extra` holds the file's other keys, such as `event`, and `deal_extra` those inside each deal,
    by the deal's index.
    """

    game: Game
    players: tuple[str, ...]
    _: KW_ONLY
    seats: tuple[str, ...] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)
    deal_extra: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key in ("players", "seats") if self.seats is not None else ("players",):
            names = tuple(getattr(self, key))
            object.__setattr__(self, key, names)
            if len(names) != self.game.rules.players:
                raise CatchTenError("by_seat", key=key, players=self.game.rules.players)
            for name in names:
                check_name(name)
        for key in self.extra:
            check_extra(key, GAME_KEYS)
        for extra in self.deal_extra.values():
            for key in extra:
                check_extra(key, DEAL_KEYS)


def check_name(name: str) -> None:
    """Refuse a name that is blank, or that could do more on a screen than be read."""
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _OVERRIDES for c in name):
        raise CatchTenError("name_control", text=quote(name))
    if not name.strip():
        raise CatchTenError("name_blank")
