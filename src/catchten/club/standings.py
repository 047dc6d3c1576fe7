"""An evening's scores and standings, and the league that adds evenings up."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from catchten.club.evenings import Evening, Round
from catchten.club.results import TableResult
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


def scores(
    evening: Evening, drawn: Round, results: Sequence[TableResult]
) -> list[list[list[float]]]:
    """By table, deal and seat: with real cards the side's points, and otherwise its gain.

    That is its margin less the mean of the people who had its cards at the other tables. It is at
    most 0 for a seat in which a bot played.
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
        usual = margin(drawn.par[number], side)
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
    """Of those who have taken part, best first. Whoever sits out gets the round's mean."""
    if not any(result.deals for _, results in rounds for result in results):
        return {}
    totals, present = defaultdict[str, float](float), Counter[str]()
    for drawn, results in rounds:
        made = {
            one: sum(deal[seat] for deal in deals)
            for seats, deals, result in zip(
                drawn.tables, scores(evening, drawn, results), results, strict=True
            )
            for seat, one in enumerate(seats)
            if one and seat not in result.absent
        }
        made |= dict.fromkeys(drawn.resting, fmean(made.values() or [0]))
        present.update(made.keys())
        for one, score in made.items():
            totals[one] += score
    placings = {}
    for one, rank, score in _ranked(totals):
        share = (len(totals) - rank + 1) / len(totals) * present[one] / len(rounds)
        placings[one] = Placing(rank, score, round(100 * share, 1))
    return placings


def league(points: Iterable[tuple[str, float]], best: int) -> list[LeaguePlacing]:
    """From each member's league points at each evening."""
    won = defaultdict(list)
    for member, made in points:
        won[member].append(made)
    totals = {member: sum(sorted(made)[-best:]) for member, made in won.items()}
    return [LeaguePlacing(one, rank, total, len(won[one])) for one, rank, total in _ranked(totals)]


def rounded(score: float) -> float:
    """As it is shown. Twice, so that equal sums of thirds come out equal."""
    return round(round(score, 6), 1) + 0.0


def _ranked(totals: Mapping[str, float]) -> list[tuple[str, int, float]]:
    """Totals that are shown alike share a rank."""
    shown = {one: rounded(total) for one, total in totals.items()}
    firsts, ranked = dict[float, int](), []
    for place, one in enumerate(sorted(shown, key=lambda one: (-shown[one], one)), 1):
        ranked.append((one, firsts.setdefault(shown[one], place), shown[one]))
    return ranked
