"""The score pad: a table whose deals are played with real cards, and entered by its host."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from catchten.rules import Deal, Game, Tally
from catchten.rules.ruleset import check_seat
from catchten.rules.scoring import HONOUR_NAMES
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables import match, messages, openings, seating
from catchten.tables.errors import TableError
from catchten.tables.names import clean_name
from catchten.tables.outcome import Outcome
from catchten.tables.table import Policy, Table


class Entries(NamedTuple):
    """All that was entered on a pad, even deals that a correction has put after the win.

    `struck` are the deals that were struck out since the last new one, in that order.
    """

    first_dealer: int = 0
    tallies: tuple[Tally, ...] = ()
    struck: tuple[Tally, ...] = ()


def entries_of(table: Table) -> Entries:
    return table.part(Entries) or Entries()


def _dealer_of(table: Table, deal: int) -> int:
    return (entries_of(table).first_dealer + deal) % table.setup.players


def opening(host: str, setup: e.Setup, names: Sequence[str], dealer: int) -> list[e.Event]:
    check_seat(setup.rules(), dealer)
    if len(names) != setup.players:
        raise TableError("by_seat", key="names", players=setup.players)
    clean = [clean_name(name, names[:n]) for n, name in enumerate(names)]
    return _opening(host, setup, clean, dealer)


def _opening(host: str, setup: e.Setup, names: Sequence[str], dealer: int) -> list[e.Event]:
    seats = [e.Seated(seat=n, name=name) for n, name in enumerate(names)]
    return [e.Opened(host=host, setup=setup, kind="pad", first_dealer=dealer), *seats]


class Pad(Policy):
    page = "pad/pad"
    has_lobby = False

    def rematch(self, table: Table, player: str, present: Collection[str]) -> Outcome:
        names, dealer = seating.names_beside(table), _dealer_of(table, len(table.game.deals))
        events = _opening(player, table.setup, names, dealer)
        return openings.rematch(table, [*events, match.score_after(table)])

    def events_of(self, number: int, deal: Deal | Tally) -> list[e.Event]:
        if not isinstance(deal, Tally):
            raise TableError("taken_and_played")
        return [e.Tallied(deal=number, cards=list(deal.cards), honours=_honours(deal))]

    def decide(self, table: Table, player: str, command: c.Command) -> Outcome:
        table.check_host(player)
        if isinstance(command, c.Sit):  # a name is corrected
            check_seat(table.game.rules, command.seat)
            name = clean_name(command.name, seating.names_beside(table, command.seat))
            return [e.Seated(seat=command.seat, name=name)]
        if command.seq < table.moved_seq:  # as from a second tab, which has not seen the last entry
            raise TableError("pad_changed")
        first_dealer, tallies, struck = entries_of(table)
        match command:
            case c.Plain(type="undo") if tallies:
                return [e.Erased()]
            case c.Plain(type="restore") if struck:
                return self.events_of(len(tallies), struck[-1])
            case c.CorrectFirstDealer(seat=seat):
                check_seat(table.game.rules, seat)
                return [] if seat == first_dealer else [e.FirstDealerCorrected(seat=seat)]
            case c.Plain(type="rematch") if table.game.winners:
                return [] if table.rematch else self.rematch(table, player, ())
            case c.Enter() if 0 <= command.deal < len(tallies) + (not self.is_over(table)):
                cards = command.taken if command.unit == "cards" else _as_cards(table, command)
                honours = {str(name): side for name, side in command.honours.items()}
                return [e.Tallied(deal=command.deal, cards=cards, honours=honours)]
        raise TableError("not_now")

    def apply(self, table: Table, event: e.Event, at: float) -> None:
        first_dealer, tallies, struck = entries_of(table)
        match event:
            case e.Opened():
                table.keep(Entries(event.first_dealer))
            case e.Tallied(deal=deal):
                honours: dict[Any, Any] = event.honours
                new = Tally(
                    table.game.rules, _dealer_of(table, deal), tuple(event.cards), **honours
                )
                after = (*tallies[:deal], new, *tallies[deal + 1 :])
                if deal == len(tallies):  # and not a correction
                    struck = struck[:-1] if struck[-1:] == (new,) else ()
                _score(table, Entries(first_dealer, after, struck), at)
            case e.FirstDealerCorrected(seat=seat):
                every = tuple(
                    replace(one, dealer=(seat + n) % table.setup.players)
                    for n, one in enumerate((*tallies, *reversed(struck)))
                )
                kept = len(tallies)
                _score(table, Entries(seat, every[:kept], every[kept:][::-1]), at)
            case e.Erased():
                _score(table, Entries(first_dealer, tallies[:-1], (*struck, tallies[-1])), at)

    def extend_view(self, table: Table, view: messages.Changing, now: float, date: float) -> None:
        rules, (_, tallies, struck) = table.game.rules, entries_of(table)
        view["pad"] = {
            "deals": [_deal_view(tally) for tally in tallies],
            "struck": bool(struck),
            "dealer": _dealer_of(table, len(tallies)),
            "tricks": rules.tricks_per_deal,
            "cards": rules.cards_dealt,
            "undealt": rules.cards_dealt < len(rules.pack),
            "long_trick": rules.cards_dealt % rules.players > 0,
        }


def _score(table: Table, entries: Entries, at: float) -> None:
    """Add the entries up again, as far as the deal that ends the game."""
    table.game = Game(table.game.rules)
    for tally in entries.tallies:
        if not table.game.winners:
            table.game = table.game.add(tally)
    table.keep(entries)
    table.note_move(at)


def _as_cards(table: Table, command: c.Enter) -> list[int]:
    rules = table.game.rules
    if sum(command.taken) != rules.tricks_per_deal:
        raise TableError("tricks_sum", found=sum(command.taken), wanted=rules.tricks_per_deal)
    extra = rules.cards_dealt % rules.players
    if extra and command.long_trick is None:
        raise TableError("one_long_trick")
    return [
        tricks * rules.players + extra * (side == command.long_trick and tricks > 0)
        for side, tricks in enumerate(command.taken)
    ]


def _honours(tally: Tally) -> dict[str, int | None]:
    return {name: getattr(tally, name) for name in HONOUR_NAMES}


def _deal_view(tally: Tally) -> messages.PadDeal:
    players = tally.rules.players
    return {
        "dealer": tally.dealer,
        "tricks": [cards // players for cards in tally.cards],
        "long_trick": next((n for n, cards in enumerate(tally.cards) if cards % players), None),
        "honours": _honours(tally),
        "points": tally.score.points,
    }


POLICY = Pad()
