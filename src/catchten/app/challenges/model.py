"""A challenge: the same deals, seat and bots for whoever plays it, scored by the summed margin."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from catchten.bots.levels import EDITIONS
from catchten.coach.skill import LADDER
from catchten.rules import Deal, Rules
from catchten.rules.ruleset import MAX_TARGET
from catchten.tables import events as e
from catchten.tables import openings
from catchten.tables.kinds.challenge import opponent_in, set_deals
from catchten.tables.log import Write

_GRACE = 24 * 3600  # seconds in which a day's deals can still be finished


class Challenge(BaseModel):
    """A challenge as it is stored.

    The id of a day's deals is the day, and they have a time when it `ends`. `lines` are the cards
    of each deal as played in the game that it was made from, if any. `sender` is the table of its
    maker's attempt, and `language` the maker's.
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

    @property
    def levels(self) -> tuple[str, ...]:
        """Return the levels that play the deals too."""
        opponent = opponent_in(self.id)
        return (opponent,) if opponent else LADDER

    @property
    def edition(self) -> int:
        """Return the current edition of this challenge's bots."""
        return EDITIONS[self.setup.level]

    @property
    def closes(self) -> float | None:
        """Return when the time is up for an attempt at a day's deals that was begun on the day."""
        return None if self.ends is None else self.ends + _GRACE

    def opening(
        self, player: str, name: str, now: float, *, program: bool = False
    ) -> list[e.Event]:
        """Make an attempt's events up to its first deal. A program's attempt is only practice."""
        until = self.closes if self.ends is None or now < self.ends else 0
        return [
            e.Opened(host=player, setup=self.setup, kind="challenge"),
            *openings.among_bots(
                player,
                self.setup,
                self.seat,
                name,
                program=program,
                duel=bool(opponent_in(self.id)),
            ),
            e.SetDeals(
                challenge=self.id,
                day=self.day,
                deals=self.deals,
                lines=self.lines,
                counts_until=0 if program else until,
                edition=self.edition,
            ),
        ]


def setup_of(rules: Rules, level: str) -> e.Setup:
    return e.Setup(**{**vars(rules), "target": MAX_TARGET}, level=level)


class PlayedDeal(BaseModel):
    """One deal as somebody played it."""

    margin: float
    cards: list[str]

    @classmethod
    def of(cls, deal: Deal, side: int) -> "PlayedDeal":
        return cls(margin=deal.score.margin(side), cards=[str(card) for _, card in deal.plays])


class BotResults(BaseModel):
    """A deal's par, as a margin, and what each bot level did in the seat.

    `editions` has the levels that were not of their first edition then. `earlier` has the results
    against former editions of the challenge's bots, for those who played against them.
    """

    par: float
    bots: dict[str, PlayedDeal]
    editions: dict[str, int] = {}
    earlier: dict[int, dict[str, PlayedDeal]] = {}

    def by_edition(self, level: str) -> dict[int, dict[str, PlayedDeal]]:
        """Return all the results, by the edition of `level` that they were made against."""
        return self.earlier | {self.editions.get(level, 1): self.bots}

    def is_current(self, challenge: Challenge) -> bool:
        return self.editions == later_editions() and self.bots.keys() >= set(challenge.levels)


def later_editions() -> dict[str, int]:
    return {level: edition for level, edition in EDITIONS.items() if edition > 1}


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
    imported: bool = False  # it, or that game, came from an export
    edition: int = 1  # as in `SetDeals`


class MarginCount(NamedTuple):
    """How many `people` made one margin in the deal of this `number`, or in all if IN_ALL."""

    edition: int
    number: int
    margin: float
    people: int


IN_ALL = -1


def margins_of(attempt: Attempt, margins: Sequence[float]) -> list[tuple[int, int, float]]:
    """List the edition, number and margin of each `MarginCount` that counts this attempt."""
    made = [*enumerate(margins), *[(IN_ALL, attempt.margin)] * attempt.finished]
    return [(attempt.edition, *one) for one in made if attempt.counts and attempt.edition]


def attempt_at(write: Write, before: Attempt | None) -> tuple[Attempt, list[PlayedDeal]]:
    """Work out what a store keeps of an attempt after a write, from what it kept `before`."""
    table = write.table
    game, deals, [seat] = table.game, set_deals(table), table.seats_of(table.host)
    finished = [deal for deal in game.deals[: len(game.scores)] if isinstance(deal, Deal)]
    lines = [PlayedDeal.of(deal, game.rules.side_of(seat)) for deal in finished]
    attempt = Attempt(
        table.id,
        deals.challenge,
        deals.day,
        table.seats[seat].name,
        len(lines),
        table.phase == "finished",
        total(lines),
        deals.counts_until is None or write.at < deals.counts_until,
        any(mark not in ("copied", "imported") for _, mark in table.not_counted),
        any(mark == "imported" for _, mark in table.not_counted)
        or (table.imported and not deals.edition),
        deals.edition,
    )
    if before and before.done == attempt.done:
        # Whether it was in time is settled by its cards, and not by a later change of name.
        attempt = before._replace(name=attempt.name, edition=attempt.edition)
    return attempt, lines


def total(lines: Sequence[PlayedDeal]) -> float:
    """Add up the lines' margins, and round so that equal sums of thirds are equal."""
    return round(sum(line.margin for line in lines), 6)


def first_difference(one: PlayedDeal, other: PlayedDeal) -> int | None:
    """Return the place of the first card in which two lines differ, if any."""
    pairs = zip(one.cards, other.cards, strict=True)
    return next((place for place, (a, b) in enumerate(pairs) if a != b), None)
