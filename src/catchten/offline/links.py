"""A challenge's link, which carries its deals and the result of whoever sends it."""

import base64
import zlib
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from catchten.app.challenges import attempts
from catchten.app.challenges.model import Challenge, setup_of
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Found
from catchten.rules import Card, CatchTenError
from catchten.rules.ruleset import check_seat
from catchten.tables import events as e
from catchten.tables.commands import NewSetup
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.model import RuleFields
from catchten.tables.names import clean_name

_Id = Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
_MOST_BYTES = 50_000


class _Result(BaseModel):
    """A friend's attempt in a link: its `table` on their device, and its cards by deal."""

    table: _Id
    name: str
    lines: list[list[str]]
    aided: bool
    imported: bool = False
    edition: int = Field(1, ge=0, le=1_000_000)


class _Dealt(BaseModel):
    dealer: int
    turned: str
    hands: list[list[list[str]]]


class _Contents(BaseModel):
    """A `Challenge` in a link. People keep their links, so fields can only be added."""

    version: Literal[1] = 1
    id: _Id
    rules: RuleFields
    level: str
    seat: int
    deals: Annotated[list[_Dealt], Field(min_length=1, max_length=MOST_DEALS)]
    lines: list[list[str]]
    sender: _Id | None
    language: str | None
    result: _Result | None


class Received(BaseModel):
    """What stands after the # of a link."""

    text: str


async def pack(context: ChallengeContext, caller: Caller, challenge: Challenge) -> str:
    own, result = await attempts.own_attempt(context, caller, challenge), None
    if own and own.finished:
        lines = [line.cards for line in (await context.store.lines([own.table_id]))[own.table_id]]
        result = _Result(
            table=own.table_id,
            name=own.name,
            lines=lines,
            aided=own.aided,
            imported=own.imported,
            edition=own.edition,
        )
    rules = RuleFields(**vars(challenge.setup.rules()))
    level = challenge.setup.level
    text = _Contents(
        **challenge.model_dump(), rules=rules, level=level, result=result
    ).model_dump_json()
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


async def receive(context: ChallengeContext, caller: Caller, link: Received) -> Found:
    """Take in a link. Opening it again adds nothing, and another friend's adds their result."""
    try:
        reader = zlib.decompressobj()
        text = reader.decompress(base64.urlsafe_b64decode(link.text + "=="), _MOST_BYTES)
        contents = _Contents.model_validate_json(text if reader.eof else "")
        challenge = _checked(contents)
        events = (
            _attempt(challenge, contents.result, context.clock.now()) if contents.result else []
        )
    except (ValueError, zlib.error):
        raise CatchTenError("bad_challenge_link") from None
    if (await context.store.keep_challenge(challenge)) != challenge:
        raise CatchTenError("bad_challenge_link")
    if contents.result and not await context.store.listings([contents.result.table]):
        await context.rooms.open(caller, events, contents.result.table)
    return {"id": challenge.id}


def _checked(link: _Contents) -> Challenge:
    """Refuse a link that cannot be played to its end, since anyone can write one."""
    rules = NewSetup(**vars(link.rules), level=link.level).checked().rules()
    check_seat(rules, link.seat)
    challenge = Challenge(**link.model_dump(), setup=setup_of(rules, link.level))
    dealers = [dealt.deal(rules).dealer for dealt in challenge.deals]
    if dealers != [(dealers[0] + n) % rules.players for n in range(len(dealers))]:
        raise ValueError("the deal does not pass to the left")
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


def _attempt(challenge: Challenge, result: _Result, now: float) -> list[e.Event]:
    name = result.name and clean_name(result.name)
    *seated, assigned = challenge.opening(f"sender of {result.table}", name, now)
    marks = [(challenge.seat, mark) for mark in ("aided", "imported") if getattr(result, mark)]
    return [
        *seated,
        assigned.model_copy(update={"edition": result.edition}),
        *_played(challenge, result.lines),
        e.Imported(among_people=False, marks=marks),
    ]
