"""A challenge's link, which carries its deals and the result of whoever sends it."""

import base64
import zlib
from datetime import date
from functools import partial
from string import ascii_lowercase, digits
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer

from catchten.app.challenges import attempts, daily, days
from catchten.app.challenges.model import Challenge, setup_of
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Found
from catchten.rules import Card, CatchTenError
from catchten.rules.ruleset import check_seat
from catchten.tables import decide
from catchten.tables import events as e
from catchten.tables.commands import NewSetup
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.log import table_after
from catchten.tables.model import RuleFields
from catchten.tables.names import clean_name
from catchten.tables.table import Table

_Id = Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
_MOST_BYTES = 50_000
# A card is one sign, since chat apps cut a message off at 2,000 characters.
_SIGNS = dict(
    zip(
        (rank + suit for suit in "SHDC" for rank in "6789TJQKA"),
        ascii_lowercase + digits,
        strict=True,
    )
)
_CARDS = {sign: card for card, sign in _SIGNS.items()}


def _written(cards: list[str]) -> str:
    return "".join(_SIGNS[card] for card in cards)


def _read(signs: object) -> object:
    """Read a row of cards. A link of version 1 has a list of their codes."""
    return [_CARDS.get(sign, "") for sign in signs] if isinstance(signs, str) else signs


_Cards = Annotated[list[str], BeforeValidator(_read), PlainSerializer(_written)]


class _Result(BaseModel):
    """A friend's attempt in a link: its `table` on their device, and its cards by deal."""

    table: _Id
    name: str
    lines: list[_Cards]
    aided: bool
    imported: bool = False
    edition: int = Field(1, ge=0, le=1_000_000)


class _Dealt(BaseModel):
    dealer: int
    turned: str
    hands: list[list[_Cards]]


class _Contents(BaseModel):
    """A `Challenge` in a link. People keep their links, so fields can only be added."""

    version: Literal[1, 2] = 2
    id: _Id | date
    rules: RuleFields
    level: str
    seat: int
    deals: Annotated[list[_Dealt], Field(min_length=1, max_length=MOST_DEALS)]
    lines: list[_Cards]
    sender: _Id | None
    language: str | None
    result: _Result | None


class Received(BaseModel):
    """What stands after the # of a link."""

    text: str


async def pack(context: ChallengeContext, caller: Caller, challenge: Challenge) -> str:
    own, result = await attempts.own_attempt(context, caller, challenge), None
    if own and own.finished and (own.counts or not challenge.day):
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
        if isinstance(contents.id, date):
            challenge = await _of_day(context, contents.id, challenge)
        events = _attempt(challenge, contents.result) if contents.result else []
    except (ValueError, zlib.error):
        raise CatchTenError("bad_challenge_link") from None
    kept = await context.store.keep_challenge(challenge)
    if kept.model_copy(update={"ends": challenge.ends}) != challenge:
        raise CatchTenError("other_deals_of_day" if challenge.day else "bad_challenge_link")
    if contents.result:
        await context.rooms.open(caller, events, contents.result.table)
        await _follow_name(context, contents.result.table, table_after(events))
    return {"id": challenge.id}


async def _of_day(context: ChallengeContext, day: date, challenge: Challenge) -> Challenge:
    """Make a day's deals end as they do here. The sender's day may be ahead of this device's."""
    if day > await daily.today(context) + 2 * days.DAY or challenge.setup != daily.SETUP:
        raise ValueError("not a day's deals")
    return challenge.model_copy(update={"ends": days.end_of(day, context.zone)})


async def _follow_name(context: ChallengeContext, table_id: str, sent: Table) -> None:
    """Give a friend's result the name that a later link has for it."""
    [seat] = sent.seats_of(sent.host)
    renamed = e.Renamed(player=sent.host, seat=seat, name=sent.seats[seat].name)
    room = await context.rooms.get(table_id)
    if renamed.name and room.table.host == sent.host:
        await room.act(partial(decide.rename, renamed=renamed))


def _checked(link: _Contents) -> Challenge:
    """Refuse a link that cannot be played to its end, since anyone can write one."""
    rules = NewSetup(**vars(link.rules), level=link.level).checked().rules()
    check_seat(rules, link.seat)
    challenge = Challenge(
        **link.model_dump(include={"seat", "sender", "language"}),
        id=str(link.id),
        setup=setup_of(rules, link.level),
        deals=[e.Dealt(**vars(one)) for one in link.deals],
        lines=link.lines,
    )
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


def _attempt(challenge: Challenge, result: _Result) -> list[e.Event]:
    name = result.name and clean_name(result.name)
    *seated, assigned = challenge.opening(f"sender of {result.table}", name, 0)
    marks = [(challenge.seat, mark) for mark in ("aided", "imported") if getattr(result, mark)]
    return [
        *seated,
        assigned.model_copy(update={"edition": result.edition, "counts_until": None}),
        *_played(challenge, result.lines),
        e.Imported(among_people=False, marks=marks),
    ]
