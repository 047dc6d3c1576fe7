"""One page's connection to a table: JSON text in, JSON text out. A socket only carries it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from pydantic import ValidationError
from pydantic_core import to_json

from catchten.app.core.caller import Caller, hashed
from catchten.app.core.room import Listener, Room
from catchten.locale import Language
from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.tables import messages
from catchten.tables.commands import MESSAGE, PROTOCOL, Command, Envelope, Ping


class Connection:
    """Joins one page to one table.

    `send` must not block. Whoever calls `open` must call `close`, even if it fails. A club may have
    the caller act as another `player`, and `check` or amend each command.
    """

    def __init__(
        self,
        room: Room,
        caller: Caller,
        send: Callable[[str], None],
        player: str | None = None,
        check: Callable[[Command], Awaitable[Command]] | None = None,
    ) -> None:
        self._room, self._say, self._check = room, caller.say, check
        token = hashed(caller.tokens[0]) if caller.tokens else ""
        self._listener = Listener(
            player or caller.at(room.table),
            token,
            send,
            lambda error: send(refused(error, caller.say)),
        )

    async def open(self) -> None:
        await self._room.enter(self._listener)

    def close(self, silent: float = 0) -> None:
        self._room.exit(self._listener, silent)

    async def receive(self, text: str | bytes) -> None:
        self._listener.send(await self._answer(text))

    async def _answer(self, text: str | bytes) -> str:
        try:
            command = MESSAGE.validate_json(text)
        except ValidationError as error:
            envelope = Envelope()
            with suppress(ValidationError):
                envelope = Envelope.model_validate_json(text)
            if envelope.v != PROTOCOL:
                return refused(CatchTenError("old_client"), self._say, envelope.id)
            return refused(malformed(error.errors()[0]["loc"]), self._say, envelope.id)
        if self._listener not in self._room.listeners:
            return refused(CatchTenError("signed_out"), self._say)
        if isinstance(command, Ping):
            return _text({"type": "pong"})
        try:
            checked = await self._check(command) if self._check else command
            await self._room.handle(self._listener.player, checked)
        except CatchTenError as error:
            return refused(error, self._say, command.id)
        except Exception as error:
            self._room.report(error)
            return refused(CatchTenError("failed"), self._say, command.id)
        return _text({"type": "ack", "id": command.id})


def malformed(place: tuple[int | str, ...]) -> CatchTenError:
    return CatchTenError("malformed", field=quote(".".join(map(str, place[1:])) or "type"))


def refusal(error: CatchTenError, say: Language) -> messages.Refusal:
    return {"code": error.code, "fields": error.fields, "message": error.message(say.code)}


def refused(error: CatchTenError, say: Language, command_id: str | None = None) -> str:
    return _text({"type": "error", "id": command_id, **refusal(error, say)})


def _text(message: messages.Message) -> str:
    return to_json(message).decode()
