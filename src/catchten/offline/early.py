"""Take over a game that a page began before Python had started."""

from typing import Annotated

from pydantic import Field

from catchten.app.core.caller import Caller
from catchten.app.games.store import GameContext
from catchten.tables import events as e
from catchten.tables.commands import Face, NewSetup
from catchten.tables.kinds import game, lesson
from catchten.tables.model import Model


class EarlyGame(Model):
    """A first deal as far as it went. Each of its `moves` is a card, or "undo".

    With no `dealt` cards it is the first lesson.
    """

    id: Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
    setup: NewSetup = NewSetup()
    face: Face = ""
    dealt: e.Dealt | None = None
    moves: Annotated[list[str], Field(max_length=2000)] = []  # noqa: RUF012

    def events(self, player: str) -> list[e.Event]:
        """List the events that the service would have written, had it dealt these cards."""
        first = lesson.opening(player)
        if self.dealt:
            steps = game.against_bots(player, self.setup.checked(), "")
            first = [one if isinstance(one, e.Event) else self.dealt for one in steps]
        first[1] = first[1].model_copy(update={"face": self.face})  # the player's seat
        return first + [e.Undone(seat=0) if m == "undo" else e.Played(card=m) for m in self.moves]


async def take_over(context: GameContext, caller: Caller, early: EarlyGame) -> None:
    """Store a game, whose cards the rules check. If it is sent again, add what is new."""
    events = early.events(caller.id)
    await context.rooms.open(caller, events, early.id)
    await (await context.rooms.get(early.id)).act(lambda table: events[table.seq :])
