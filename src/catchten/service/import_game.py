"""One game of an export, made a table again."""

import datetime
import re
import time
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field

from catchten.locale import LANGUAGES, Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import CatchTenError, Deal, Tally
from catchten.rules.ruleset import check_seat
from catchten.rules.unknown import filled_in
from catchten.service.caller import hashed
from catchten.tables import events as e
from catchten.tables import openings
from catchten.tables.commands import NewSetup
from catchten.tables.log import Write, to_writes
from catchten.tables.names import MAX_NAME
from catchten.tables.policy import policy_of
from catchten.tables.table import Table

_Word = Annotated[str, Field(pattern="^[a-z_]{1,20}$")]
_Count = Annotated[int, Field(ge=0, le=1_000_000)]


class _WonBefore(BaseModel):
    games: list[_Count]
    matches: list[_Count]


class _PlayedOut(BaseModel):
    deal: _Count
    seat: _Count
    after: _Count


class _Challenge(BaseModel):
    day: datetime.date | None = None
    counts: bool = False


class Result(BaseModel):
    """The keys with defaults came after the first release."""

    file: str | None
    date: AwareDatetime
    kind: _Word
    level: str
    seats: list[int]
    result: str
    totals: tuple[int, ...]
    hints_or_undo: bool
    marks: Annotated[list[_Word], Field(max_length=10)] = []
    among_people: bool | None = None
    first_dealer: int = 1
    best_of: Literal[1, 3, 5] = 1
    won_before: _WonBefore | None = None
    original_points: list[_Count] | None = None
    played_out: Annotated[list[_PlayedOut], Field(max_length=2400)] = []
    challenge: _Challenge = _Challenge()

    @property
    def prefix(self) -> str:
        """The start of a table's id goes with it from server to server."""
        found = re.search(r"([0-9a-f]{8})\.toml$", self.file or "")
        return found[1] if found else hashed(self.file or "")[:8]

    @property
    def is_unbegun(self) -> bool:
        """An attempt at a challenge with no deal finished, whose other deals stayed behind."""
        return self.kind in ("challenge", "evening") and not any(self.totals)

    def is_within(self, totals: Sequence[int]) -> bool:
        """Whether a copy of the game with these totals has come as far."""
        if self.result == "unfinished":
            return sum(totals) >= sum(self.totals)
        return tuple(totals) == self.totals


def table_of(player: str, result: Result, record: Record) -> Write:
    try:
        kind = policy_of(result.kind).imported_as or result.kind
    except (ImportError, AttributeError):
        raise CatchTenError("later_export") from None
    game, own = record.game, [seat - 1 for seat in result.seats]
    for seat in own:
        check_seat(game.rules, seat)
    setup = NewSetup(**vars(game.rules), level=result.level, best_of=result.best_of).checked()
    policy = policy_of(kind)
    levels = record.seats or (HUMAN,) * setup.players
    others = [seat for seat, level in enumerate(levels) if level == HUMAN and seat not in own]
    marks = {*result.marks, *["aided"] * result.hints_or_undo}

    deals, dealer = (
        list(game.deals),
        game.deals[0].dealer if game.deals else result.first_dealer - 1,
    )
    check_seat(game.rules, dealer)
    going = policy.has_lobby and not game.winners
    if game.last_deal and not game.last_deal.is_open:
        deals[-1] = filled_in(game.last_deal)
        marks.add("moved")
    elif going and others and deals:
        marks.add("moved")
    events: list[e.Event] = [
        openings.opened(player, setup, kind=kind, start=list(game.start), first_dealer=dealer)
    ]
    for seat, name in enumerate(record.players):
        nameless = name in [Language(code)("table.player", number=seat + 1) for code in LANGUAGES]
        name = "" if nameless else name[:MAX_NAME]
        if seat in own:
            events.append(e.Seated(seat=seat, name=name, player=player))
        elif deals or not policy.has_lobby:  # friends cannot come along, so bots go on for them
            bot = setup.level if going or seat not in others else None
            events.append(e.Seated(seat=seat, name=name, bot=bot))
    events += _carried_over(result, game.rules.sides)
    if kind == "challenge":
        events.append(_attempt(result, deals))
    for number, deal in enumerate(deals):
        events += policy.events_of(number, deal)
    among_people = (
        bool(own and others and deals) if result.among_people is None else result.among_people
    )
    marked = [(seat, mark) for seat in own for mark in sorted(marks)]
    played_out = [(one.deal - 1, one.seat - 1, one.after) for one in result.played_out]
    played_out = [one for one in played_out if one[0] < len(game.scores)]
    events.append(e.Imported(among_people=among_people, marks=marked, played_out=played_out))
    table_id = result.prefix + hashed(f"{player} {result.prefix} {game.totals}")[:12]
    return to_writes(Table(table_id), events, max(0, min(result.date.timestamp(), time.time())))[0]


def _carried_over(result: Result, sides: int) -> list[e.Event]:
    events: list[e.Event] = []
    if before := result.won_before:
        if {len(before.games), len(before.matches)} != {sides}:
            raise CatchTenError("by_side", key="won_before", sides=sides)
        events.append(e.Carried(previous=None, games=before.games, matches=before.matches))
    if result.original_points:
        if len(result.original_points) != sides:
            raise CatchTenError("by_side", key="original_points", sides=sides)
        events.append(e.Branched(points=result.original_points))
    return events


def _attempt(result: Result, deals: Sequence[Deal | Tally]) -> e.Assigned:
    """It keeps its day, for the streak, but joins no standings: anyone can write such a file."""
    if len(result.seats) != 1 or not deals:
        raise CatchTenError("bad_export")
    day, counts = result.challenge.day, result.challenge.counts
    return e.Assigned(
        challenge=None,
        day=str(day) if day else None,
        deals=[e.Dealt.of(deal) for deal in deals if isinstance(deal, Deal)],
        lines=[],
        counts_until=None if counts else 0,
    )
