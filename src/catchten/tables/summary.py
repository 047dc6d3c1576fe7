"""A table in brief, stored beside its log so that a list of games needs no replay."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from pydantic import BaseModel

from catchten.rules import Card, Deal, Game, Rank
from catchten.rules.cards import HONOURS
from catchten.tables import events as e
from catchten.tables import match, pace
from catchten.tables.events import Setup
from catchten.tables.kinds import policy_of
from catchten.tables.table import Seat, Table, among_friends


class Result(NamedTuple):
    """One person's finished game. `against` is a bot level, "people" or "programs".

    It is empty if the game is only graded.
    """

    against: str
    players: int
    counted: bool
    won: bool
    caught: int
    saved: int
    lost: int
    all_honours: int
    all_tricks: int
    out_first: int


class Summary(BaseModel):
    kind: str
    setup: Setup
    host: str
    seats: tuple[Seat, ...]
    among_people: bool
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    tens: list[dict[str, int]]  # by seat
    marks: frozenset[tuple[int, str]] = frozenset()  # as `Table.not_counted`
    deals: int = 0
    feats: list[tuple[int, int]] = []  # by side: its deals with all the honours, and all the tricks
    over: bool = False  # with no winners, as a challenge is
    challenge: str | None = None
    day: str | None = None
    duel: e.DuelEnded | None = None
    games: list[int] | None = None  # won by each side in a match
    evening: str | None = None
    round: int = 0
    published: bool = False
    with_programs: bool = False
    hidden_from: frozenset[str] = frozenset()
    counts_until: float | None = None  # of an attempt
    to_play: str | None = None  # the player whose card a slow table waits for
    unseen_by: frozenset[str] = frozenset()  # those who have yet to see how a slow game ended
    challenges: tuple[str, ...] = ()  # that were sent to the table

    @classmethod
    def of(cls, table: Table) -> "Summary":
        game, score = table.game, match.score(table)
        attempt, evening = table.part(e.SetDeals), table.part(e.EveningRound)
        return cls(
            kind=table.kind,
            setup=table.setup,
            host=table.host,
            seats=table.seats,
            among_people=table.among_people,
            totals=game.totals,
            winners=game.winners,
            marks=table.not_counted,
            deals=len(game.deals),
            tens=_tens(game),
            feats=_feats(game),
            over=table.phase == "finished" and not game.winners,
            challenge=attempt.challenge if attempt else None,
            day=attempt.day if attempt else None,
            duel=table.part(e.DuelEnded),
            games=score and score["games"],
            evening=evening.evening if evening else None,
            round=evening.round if evening else 0,
            published=table.published,
            with_programs=table.with_programs,
            hidden_from=table.hidden_from,
            counts_until=attempt.counts_until if attempt else None,
            to_play=pace.to_play(table),
            unseen_by=pace.unseen_by(table),
            challenges=table.challenges,
        )

    @property
    def members(self) -> set[str]:
        """The players whose lists of games include this table."""
        return {self.host, *(seat.player for seat in self.seats if seat.player)} - self.hidden_from

    @property
    def among_friends(self) -> bool:
        return among_friends(policy_of(self.kind), self.seats, published=self.published)

    def seats_of(self, players: Collection[str]) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.player in players]

    def why_not_counted(self, players: Collection[str]) -> list[str]:
        """Return the reasons why the game is not the players' own doing; none if it is."""
        own = self.seats_of(players)
        return sorted({mark for seat, mark in self.marks if seat in own})

    def graded_seats(self) -> dict[str, int]:
        """Return the seat of each player whose play is graded. Play on a shared device is not."""
        programs = {seat.player for seat in self.seats if seat.program}
        people = self.members - programs if policy_of(self.kind).graded else ()
        return {one: own[0] for one in people if len(own := self.seats_of([one])) == 1}

    def results(self) -> dict[str, Result]:
        """Return each graded player's result, or nothing until the game is over."""
        policy = policy_of(self.kind)
        if not (self.winners or self.over):
            return {}
        against = "people" if self.among_people else self.setup.level
        against = "" if not policy.counts else "programs" if self.with_programs else against
        return {
            player: Result(
                against,
                self.setup.players,
                not self.why_not_counted([player]) and not (self.over and policy.counts),
                self.result([player]) == "won",
                *self._counts_of(seat),
            )
            for player, seat in self.graded_seats().items()
        }

    def _counts_of(self, seat: int) -> list[int]:
        """Count the seat's Tens and its side's feats, in the order of `Result`."""
        side = self.setup.rules().side_of(seat)
        tens = (self.tens[seat].get(fate, 0) for fate in ("caught", "saved", "lost"))
        out_first = side in self.winners and self.totals[side] < max(self.totals)
        return [*tens, *(self.feats[side] if self.feats else (0, 0)), int(out_first)]

    def result(self, players: Collection[str]) -> str:
        if not self.winners:
            return "finished" if self.over else "unfinished"
        sides = {self.setup.rules().side_of(seat) for seat in self.seats_of(players)}
        return "finished" if len(sides) != 1 else "won" if sides & set(self.winners) else "lost"


class Listing(NamedTuple):
    id: str
    phase: str
    updated: float
    summary: Summary


def _feats(game: Game) -> list[tuple[int, int]]:
    side_of, honours, tricks = game.rules.side_of, Counter[int](), Counter[int]()
    for deal, score in zip(game.deals, game.scores, strict=False):
        if isinstance(deal, Deal):
            for side, points in enumerate(score.points):
                honours[side] += points - score.cards[side] == sum(HONOURS.values())
                tricks[side] += all(side_of(trick.taker) == side for trick in deal.tricks)
    return [(honours[side], tricks[side]) for side in range(game.rules.sides)]


def _tens(game: Game) -> list[dict[str, int]]:
    """Count the Tens that each seat caught, saved and lost in the finished deals."""
    tens: list[dict[str, int]] = [Counter() for _ in range(game.rules.players)]
    for deal in game.deals[: len(game.scores)]:
        for trick in deal.tricks if isinstance(deal, Deal) else ():
            if isinstance(deal, Deal) and (fate := deal.fate_of_ten(trick)):
                holder = trick.seats[trick.cards.index(Card(Rank.TEN, deal.trumps))]
                tens[holder]["saved" if fate == "saved" else "lost"] += 1
                tens[trick.taker]["caught"] += fate == "caught"
    return tens
