"""An evening's scores and standings, and the league that adds evenings up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from catchten.app.club.model.evenings import Evening, Round
from catchten.app.club.model.results import TableResult
from catchten.locale import to_tenths
from catchten.rules.scoring import margin

FEWEST_OTHERS = 2  # tables to be compared with; with fewer, par is the measure


class Placing(NamedTuple):
    rank: int
    score: float
    league_points: float


class LeaguePlacing(NamedTuple):
    member: str
    rank: int
    points: float
    evenings: int


class Sheet(NamedTuple):
    """A round's scores as they are shown, which add up to the standings.

    `scores` are by table, deal and seat, and `totals` by member. Whoever sat out has `resting`.
    """

    counts: bool
    scores: list[list[list[float]]]
    resting: float
    totals: dict[str, float]


def sheet(evening: Evening, round_: Round, results: Sequence[TableResult]) -> Sheet:
    """Score a round.

    A round counts only once some table has played more than half a deal. A seat scores 0 if its
    person never came, or has an earlier seat under a name since merged.
    """
    counts = any(not deal.void for result in results for deal in result.deals)
    scores, totals = [], dict[str, float]()
    for seats, result, deals in zip(
        round_.tables, results, _scores(evening, round_, results), strict=True
    ):
        scoring = set()
        for seat, one in enumerate(seats):
            if counts and one and one not in totals and seat not in result.absent:
                totals[one] = sum(to_tenths(deal[seat]) for deal in deals)
                scoring.add(seat)
        scores.append(
            [
                [to_tenths(n) if seat in scoring else 0 for seat, n in enumerate(deal)]
                for deal in deals
            ]
        )
    resting = to_tenths(fmean(totals.values() or [0]))
    return Sheet(
        counts, scores, resting, dict.fromkeys(round_.resting if counts else (), resting) | totals
    )


def _scores(
    evening: Evening, round_: Round, results: Sequence[TableResult]
) -> list[list[list[float]]]:
    """Return the scores by table, deal and seat.

    With real cards a score is the side's points. Otherwise it is the side's margin less the mean of
    the people who had its cards at the other tables, and at most 0 for a seat in which a bot
    played.
    """
    rules = evening.setup.rules()
    sides = [rules.side_of(seat) for seat in range(rules.players)]
    if evening.real_cards:
        return [[[deal.points[side] for side in sides] for deal in one.deals] for one in results]
    by_people = defaultdict[tuple[int, int], dict[int, float]](dict)  # by deal and side, and table
    for table, result in enumerate(results):
        for number, deal in enumerate(result.deals):
            for seat, side in enumerate(sides):
                if seat not in deal.by_bots and not deal.cut_short:
                    by_people[number, side][table] = margin(deal.points, side)
    sums = {key: sum(margins.values()) for key, margins in by_people.items()}

    def gain(table: int, number: int, seat: int) -> float:
        deal, side = results[table].deals[number], sides[seat]
        made = by_people[number, side]
        usual = margin(round_.par[number], side)
        if (others := len(made) - (table in made)) >= FEWEST_OTHERS:
            usual = (sums[number, side] - made.get(table, 0)) / others
        gained = margin(deal.points, side) - usual
        return min(0, gained) if seat in deal.by_bots else 0 if deal.void else gained

    return [
        [[gain(table, n, seat) for seat in range(rules.players)] for n in range(len(result.deals))]
        for table, result in enumerate(results)
    ]


def standings(
    evening: Evening, rounds: Sequence[tuple[Round, Sequence[TableResult]]]
) -> dict[str, Placing]:
    """Rank those who have taken part in a round that counts, best first."""
    sheets = [made for played in rounds if (made := sheet(evening, *played)).counts]
    totals, present = defaultdict[str, float](float), Counter[str]()
    for counted in sheets:
        present.update(counted.totals.keys())
        for one, score in counted.totals.items():
            totals[one] += score
    placings = {}
    for one, rank, score in _ranked(totals):
        share = (len(totals) - rank + 1) / len(totals) * present[one] / len(sheets)
        placings[one] = Placing(rank, score, round(100 * share, 1))
    return placings


def league(points: Iterable[tuple[str, float]], best: int) -> list[LeaguePlacing]:
    """Rank a season's members, each by their points at their `best` evenings."""
    won = defaultdict(list)
    for member, made in points:
        won[member].append(made)
    totals = {member: sum(sorted(made)[-best:]) for member, made in won.items()}
    return [LeaguePlacing(one, rank, total, len(won[one])) for one, rank, total in _ranked(totals)]


def _ranked(totals: Mapping[str, float]) -> list[tuple[str, int, float]]:
    """Rank the totals. Those that are shown alike share a rank."""
    shown = {one: to_tenths(total) for one, total in totals.items()}
    firsts, ranked = dict[float, int](), []
    for place, one in enumerate(sorted(shown, key=lambda one: (-shown[one], one)), 1):
        ranked.append((one, firsts.setdefault(shown[one], place), shown[one]))
    return ranked
