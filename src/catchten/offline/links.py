"""A challenge's link, which carries its deals and the result of whoever sends it."""

import base64
import time
import zlib
from typing import Annotated

from pydantic import BaseModel, Field

from catchten.club.challenges import MOST_DEALS, Challenge, setup_of
from catchten.rules import Card, CatchTenError
from catchten.rules.ruleset import check_seat
from catchten.service import challenges
from catchten.service.caller import Caller
from catchten.service.registry import Registry
from catchten.service.replies import Found
from catchten.tables import events as e
from catchten.tables.commands import NewSetup
from catchten.tables.log import to_writes
from catchten.tables.names import clean_name
from catchten.tables.table import Table

_Id = Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
_MOST_BYTES = 50_000


class _Result(BaseModel):
    """`table` is that of the attempt, on its player's device. `lines` are its cards by deal."""

    table: _Id
    name: str
    lines: list[list[str]]
    aided: bool


class _Contents(BaseModel):
    """Links are stored by their users, so this can only grow."""

    id: _Id
    challenge: Challenge
    result: _Result | None


class Received(BaseModel):
    """What stands after the # of a link."""

    text: str


async def pack(registry: Registry, caller: Caller, challenge: Challenge) -> str:
    own, result = await challenges.own_attempt(registry, caller, challenge), None
    if own and own.finished:
        lines = [line.cards for line in (await registry.store.lines([own.table_id]))[own.table_id]]
        result = _Result(table=own.table_id, name=own.name, lines=lines, aided=own.aided)
    text = _Contents(id=challenge.id, challenge=challenge, result=result).model_dump_json()
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


async def receive(registry: Registry, link: Received) -> Found:
    """Opening a link again adds nothing, and another friend's adds their result."""
    try:
        reader = zlib.decompressobj()
        text = reader.decompress(base64.urlsafe_b64decode(link.text + "=="), _MOST_BYTES)
        contents = _Contents.model_validate_json(text if reader.eof else "")
        challenge = _checked(
            contents.challenge.model_copy(update={"id": contents.id, "ends": None})
        )
        events = _attempt(challenge, contents.result) if contents.result else []
    except (ValueError, zlib.error):
        raise CatchTenError("bad_challenge_link") from None
    if (await registry.store.keep_challenge(challenge)) != challenge:
        raise CatchTenError("bad_challenge_link")
    if contents.result and not await registry.store.listings([contents.result.table]):
        await registry.store.append(to_writes(Table(contents.result.table), events, time.time()))
    return {"id": challenge.id}


def _checked(challenge: Challenge) -> Challenge:
    """Anyone can write a link. What is not refused here can be played to its end."""
    rules = NewSetup.model_validate(vars(challenge.setup)).checked().rules()
    check_seat(rules, challenge.seat)
    dealers = [dealt.deal(rules).dealer for dealt in challenge.deals]
    in_turn = [(dealers[0] + n) % rules.players for n in range(len(dealers))] if dealers else None
    if challenge.setup != setup_of(rules, challenge.setup.level) or dealers != in_turn:
        raise ValueError("not a challenge's table")
    if len(dealers) > MOST_DEALS:
        raise ValueError("too many deals")
    if challenge.lines:
        _played(challenge, challenge.lines)
    return challenge


def _played(challenge: Challenge, lines: list[list[str]]) -> list[e.Event]:
    events: list[e.Event] = []
    for dealt, line in zip(challenge.deals, lines, strict=True):
        deal = dealt.deal(challenge.setup.rules())
        for card in line:
            deal = deal.play(Card.parse(card))
        if deal.turn is not None:
            raise ValueError("an unfinished deal")
        events += [dealt, *(e.Played(card=str(card)) for _, card in deal.plays)]
    return events


def _attempt(challenge: Challenge, result: _Result) -> list[e.Event]:
    name = result.name and clean_name(result.name)
    return [
        *challenge.opening(f"sender of {result.table}", name, time.time()),
        *_played(challenge, result.lines),
        e.Imported(among_people=False, marks=[(challenge.seat, "aided")] * result.aided),
    ]
