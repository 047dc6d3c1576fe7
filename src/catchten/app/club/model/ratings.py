"""Ratings, by openskill. Each deal is a match, in which the sides rank by their gain on par."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from openskill.models import BradleyTerryFull

from catchten.app.club.model.members import Rating
from catchten.app.club.model.results import TableResult
from catchten.coach.skill import LADDER
from catchten.rules import Rules
from catchten.tables.table import Table

# With a gamma of 1, sigma is the real uncertainty. The usual one lets it fall far more slowly.
_MODEL = BradleyTerryFull(beta=250, tau=2, gamma=lambda *_: 1)
# Bots never move, which keeps the scale in place. `benchmarks/ratings.py` checks their ratings.
BOTS = dict(zip(LADDER, (1370, 1405, 1435, 1465, 1500, 1540, 1580), strict=True))


def rate(rules: Rules, seats: Sequence[Rating], gains: Sequence[float]) -> list[Rating]:
    """Return each seat's rating after one match, which the side with the greater gain wins."""
    sides = [rules.seats_of(side) for side in range(rules.sides)]
    teams = [[_MODEL.rating(seats[n].mu, seats[n].sigma) for n in side] for side in sides]
    # What openskill does with a tie is not settled, so it is given none. In this model a draw is
    # worth exactly the mean of a win and a loss.
    outcomes = [_MODEL.rate(teams, ranks=list(ranks)) for ranks in _untied(gains)]
    after = {}
    for side, members in enumerate(sides):
        for n, seat in enumerate(members):
            rated = [outcome[side][n] for outcome in outcomes]
            mu, sigma = fmean(one.mu for one in rated), fmean(one.sigma for one in rated)
            after[seat] = Rating(mu, sigma, seats[seat].deals + 1)
    return [after[seat] for seat in range(rules.players)]


def _untied(gains: Sequence[float]) -> set[tuple[int, ...]]:
    """Return the sides' ranks, with every tie broken one way and then the other."""
    ways = ([(gain, way * side) for side, gain in enumerate(gains)] for way in (1, -1))
    return {tuple(sum(other > own for other in keys) for own in keys) for keys in ways}


def gains_on_par(points: Sequence[int], par: Sequence[float]) -> list[float]:
    """Return each side's points above par, rounded so that a deal with no choices is a draw."""
    return [round(made - worth) for made, worth in zip(points, par, strict=True)]


def is_fair(table: Table) -> bool:
    """Return whether the table's bots played at a strength that is known."""
    known = all(seat.bot in (None, *BOTS) for seat in table.seats)
    return known and all(mark != "weaker_bots" for _, mark in table.not_counted)


def after_table(
    table: Table, pars: Sequence[Sequence[float]], before: Mapping[str, Rating]
) -> dict[str, Rating]:
    """Return the players' new ratings. One who left is last in those deals, and cannot gain."""
    rules, result = table.game.rules, TableResult.of(table)
    bot = Rating(BOTS.get(table.setup.level, Rating().mu), 1)
    now = [before.get(seat.player or "", bot) for seat in table.seats]
    people = {
        n: seat.player
        for n, seat in enumerate(table.seats)
        if seat.player and seat.player in before and n not in result.absent
    }
    for deal, par in zip(result.deals, pars, strict=True):
        gains = gains_on_par(deal.points, par)
        start = list(now)
        usual = start if deal.void else rate(rules, start, gains)
        for seat in people:
            now[seat] = usual[seat]
            if seat in deal.by_bots:
                last = [-100 if n == rules.side_of(seat) else gain for n, gain in enumerate(gains)]
                now[seat] = rate(rules, start, last)[seat]
    for seat in {seat for _, seat in table.by_bots} & people.keys():
        now[seat] = now[seat]._replace(mu=min(now[seat].mu, before[people[seat]].mu))
    return {player: now[seat] for seat, player in people.items()}
