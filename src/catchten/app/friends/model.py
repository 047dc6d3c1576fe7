"""The record of a table's people against each other, worked out from its games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from catchten.tables.names import as_seen
from catchten.tables.summary import Summary
from catchten.tables.table import Seat


class Person(NamedTuple):
    """Someone who has sat at a table. `name` is empty unless they share their `player`'s device."""

    player: str
    name: str


class Standing(NamedTuple):
    """The finished games of one person or of partners. `seats` are as they last sat."""

    seats: list[Seat]
    games: int
    won: int
    tens: int  # caught


class Record(NamedTuple):
    """A table's `people` as they last sat, and their standings alone and as partners."""

    people: dict[Person, Seat]
    by_person: list[Standing]
    by_pair: list[Standing]


def players_in(games: Iterable[Summary]) -> set[str]:
    return {seat.player for game in games for seat in game.seats if seat.player}


def record_of(games: Sequence[Summary], mains: Mapping[str, str]) -> Record:
    """Add up a table's games, which are the latest first. `mains` has one id for each player."""
    sharing = {
        player
        for game in games
        for player, seats in Counter(mains[s.player] for s in game.seats if s.player).items()
        if seats > 1
    }
    people: dict[Person, Seat] = {}
    played, won, tens = (Counter[frozenset[Person]]() for _ in range(3))
    for game in games:
        rules = game.setup.rules()
        sides: list[dict[Person, int]] = [{} for _ in range(rules.sides)]
        for number, seat in enumerate(game.seats):
            if seat.player and not seat.program:
                player = mains[seat.player]
                person = Person(player, as_seen(seat.name) if player in sharing else "")
                people.setdefault(person, seat)
                sides[rules.side_of(number)][person] = game.tens[number].get("caught", 0)
        for side, caught in enumerate(sides if game.winners else ()):
            for group in {frozenset(caught), *(frozenset([one]) for one in caught)}:
                played[group] += 1
                won[group] += side in game.winners
                tens[group] += sum(caught[one] for one in group)
    standings = [
        Standing([seat for one, seat in people.items() if one in group], n, won[group], tens[group])
        for group, n in played.items()
    ]
    standings.sort(key=lambda one: (-one.won, one.games, [seat.name for seat in one.seats]))
    return Record(
        people,
        [one for one in standings if len(one.seats) == 1],
        [one for one in standings if len(one.seats) > 1],
    )
