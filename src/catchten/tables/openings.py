"""The first events of each kind of table."""

from collections.abc import Sequence

from catchten.bots.levels import BOT_NAMES
from catchten.coach import lesson
from catchten.rules import Game
from catchten.rules.ruleset import check_seat
from catchten.tables import events as e
from catchten.tables import referee
from catchten.tables.table import Table, TableError


def for_friends(host: str, setup: e.Setup, name: str) -> list[e.Event]:
    seated = e.Seated(seat=0, name=referee.clean_name(name), player=host)
    return [referee.opening(host, setup), seated]


def against_bots(host: str, setup: e.Setup, name: str) -> list[e.Event]:
    seated = e.Seated(seat=0, name=name and referee.clean_name(name), player=host)
    events: list[e.Event] = [referee.opening(host, setup), seated]
    return events + referee.starting(Table("").after_all(events, 0))


def first_lesson(host: str) -> list[e.Event]:
    game = Game(lesson.RULES, start=lesson.START).add(lesson.deal(0))
    return _prepared(host, game, 0, "beginner", "lesson")


def practice(host: str, game: Game, seat: int, level: str) -> list[e.Event]:
    """Play on from the middle of a deal, against bots."""
    check_seat(game.rules, seat)
    return _prepared(host, game, seat, level, "practice")


def _prepared(host: str, game: Game, own: int, level: str, kind: e.Kind) -> list[e.Event]:
    deal, setup = game.last_deal, e.Setup(**vars(game.rules), level=level)
    assert deal
    seats = [e.Seated(seat=n, name=BOT_NAMES[n], bot=level) for n in range(setup.players)]
    seats[own] = e.Seated(seat=own, player=host)
    plays = [e.Played(card=str(card)) for _, card in deal.plays]
    opened = referee.opening(host, setup, kind=kind, start=list(game.start))
    return [opened, *seats, e.Dealt.of(deal), *plays]


def score_pad(host: str, setup: e.Setup, names: Sequence[str], dealer: int) -> list[e.Event]:
    opened = referee.opening(host, setup, kind="pad", first_dealer=dealer)
    check_seat(setup.rules(), dealer)
    if len(names) != setup.players:
        raise TableError("by_seat", key="names", players=setup.players)
    return [
        opened,
        *(e.Seated(seat=n, name=referee.clean_name(name)) for n, name in enumerate(names)),
    ]
