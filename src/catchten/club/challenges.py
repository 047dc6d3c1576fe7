"""A challenge: the same deals, seat and bots for whoever plays it, scored by the summed margin."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from catchten.rules import Deal, Rules
from catchten.rules.ruleset import MAX_TARGET
from catchten.tables import events as e
from catchten.tables import openings
from catchten.tables.table import Table

# So few that no side comes near MAX_TARGET, and each deal is played for its own margin.
MOST_DEALS = 16
_GRACE = 24 * 3600  # seconds in which a day's deals can still be finished


class Challenge(BaseModel):
    """As it is stored. The id of a day's deals is the day, and they have a time when it `ends`.

    `lines` are the cards of each deal as played in the game that it was made from, if any.
    `sender` is the table of its maker's attempt, and `language` the maker's.
    """

    id: str
    setup: e.Setup
    seat: int
    deals: list[e.Dealt]
    lines: list[list[str]] = []
    ends: float | None = None
    sender: str | None = None
    language: str | None = None

    @property
    def day(self) -> str | None:
        return None if self.ends is None else self.id

    @property
    def side(self) -> int:
        return self.setup.rules().side_of(self.seat)

    def opening(
        self, player: str, name: str, now: float, *, program: bool = False
    ) -> list[e.Event]:
        """The first events of an attempt, up to its first deal. A program's is only practice."""
        until = None if self.ends is None else self.ends + _GRACE if now < self.ends else 0
        return [
            openings.opened(player, self.setup, kind="challenge"),
            *openings.among_bots(player, self.setup, self.seat, name, program=program),
            e.Assigned(
                challenge=self.id,
                day=self.day,
                deals=self.deals,
                lines=self.lines,
                counts_until=0 if program else until,
            ),
        ]


def setup_of(rules: Rules, level: str) -> e.Setup:
    return e.Setup(**{**vars(rules), "target": MAX_TARGET}, level=level)


class Line(BaseModel):
    """One deal as somebody played it."""

    margin: float
    cards: list[str]

    @classmethod
    def of(cls, deal: Deal, side: int) -> "Line":
        return cls(margin=deal.score.margin(side), cards=[str(card) for _, card in deal.plays])


class Benchmark(BaseModel):
    """A deal's par, as a margin, and what each bot level did in the seat."""

    par: float
    bots: dict[str, Line]


class Attempt(NamedTuple):
    """What the standings know of a table. It `counts` unless it is practice, or a second try."""

    table_id: str
    challenge: str | None
    day: str | None
    name: str
    done: int  # deals
    finished: bool
    margin: float
    counts: bool
    aided: bool  # the game that the challenge was made from had any mark


def attempt_at(table: Table, now: float) -> tuple[Attempt, list[Line]]:
    assert table.assigned
    game, assigned, [seat] = table.game, table.assigned, table.seats_of(table.host)
    finished = [deal for deal in game.deals[: len(game.scores)] if isinstance(deal, Deal)]
    lines = [Line.of(deal, game.rules.side_of(seat)) for deal in finished]
    attempt = Attempt(
        table.id,
        assigned.challenge,
        assigned.day,
        table.seats[seat].name,
        len(lines),
        table.phase == "finished",
        total(lines),
        assigned.counts_until is None or now < assigned.counts_until,
        any(mark != "copied" for _, mark in table.marks),
    )
    return attempt, lines


def total(lines: Sequence[Line]) -> float:
    """Rounded, so that equal sums of thirds are equal."""
    return round(sum(line.margin for line in lines), 6)


def first_difference(one: Line, other: Line) -> int | None:
    """The place of the first card in which two lines differ."""
    pairs = zip(one.cards, other.cards, strict=True)
    return next((place for place, (a, b) in enumerate(pairs) if a != b), None)
