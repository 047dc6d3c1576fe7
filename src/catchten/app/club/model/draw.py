"""Seat a round so that partners and opponents repeat as little as can be found."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from catchten.rules import Rules

Seating = list[list[str | None]]  # by table and seat; None is a bot
_Group = tuple[str | None, ...]  # those who move together: one person, or a fixed pair
_TRIES = 400  # swaps for each group
# What two people cost, for each time that they have been partners, and have been opponents.
_AS_PARTNERS, _AS_OPPONENTS = (12, 1), (1, 3)
_TWO_BOTS = 1000


def paired(partners: Mapping[str, str | None], chance: random.Random) -> list[_Group]:
    """Keep the chosen pairs, and pair the rest by lot. One person may be left with a bot."""
    kept = [(a, b) for a, b in partners.items() if b and b in partners and a < b]
    single: list[str | None] = [one for one, other in partners.items() if other not in partners]
    chance.shuffle(single)
    return [*kept, *zip(single[::2], [*single[1::2], None], strict=False)]


def filling_tables(
    groups: Sequence[_Group], rules: Rules, rests: Counter[str], chance: random.Random
) -> list[_Group]:
    """Choose as many groups as fill whole tables, first those who have sat out most."""
    due = sorted(
        groups, key=lambda group: (-max(rests[str(one)] for one in group), chance.random())
    )
    return due[: len(due) - len(due) % (rules.players // len(groups[0]))]


def draw(
    groups: Sequence[_Group], rules: Rules, past: Sequence[Seating], chance: random.Random
) -> Seating:
    """Seat the groups by a local search, which swaps two whenever the draw gets no worse."""
    size = len(groups[0])
    each = rules.players // size
    seats = [rules.seats_of(n) if size > 1 else (n,) for n in range(each)]
    meetings = [
        (a, b, rules.side_of(a) == rules.side_of(b))
        for a, b in combinations(range(rules.players), 2)
    ]
    costs = _costs([table for seating in past for table in seating], meetings)
    places = [*groups, *[(None,) * size] * (-len(groups) % each)]
    chance.shuffle(places)

    def table(number: int) -> list[str | None]:
        seated: list[str | None] = [None] * rules.players
        for own, group in zip(seats, places[number * each : (number + 1) * each], strict=True):
            for seat, one in zip(own, group, strict=True):
                seated[seat] = one
        return seated

    def cost(number: int) -> int:
        seated = table(number)
        return sum(costs[seated[a], seated[b], partners] for a, b, partners in meetings)

    now = [cost(number) for number in range(len(places) // each)]
    for _ in range(_TRIES * max(len(places), 20)):
        a, b = chance.randrange(len(places)), chance.randrange(len(places))
        if now[a // each]:
            places[a], places[b] = places[b], places[a]
            after = {number: cost(number) for number in {a // each, b // each}}
            if sum(after.values()) > sum(now[number] for number in after):
                places[a], places[b] = places[b], places[a]
                continue
            for number, value in after.items():
                now[number] = value
    return [table(number) for number in range(len(now))]


def _costs(
    tables: Seating, meetings: Sequence[tuple[int, int, bool]]
) -> Counter[tuple[str | None, str | None, bool]]:
    """Price each meeting of two, as partners or not. All bots count as one person."""
    costs = Counter[tuple[str | None, str | None, bool]]()
    for table in tables:
        for a, b, were_partners in meetings:
            for pair in ((table[a], table[b]), (table[b], table[a])):
                costs[*pair, True] += _AS_PARTNERS[not were_partners]
                costs[*pair, False] += _AS_OPPONENTS[not were_partners]
    costs[None, None, True] = costs[None, None, False] = _TWO_BOTS
    return costs
