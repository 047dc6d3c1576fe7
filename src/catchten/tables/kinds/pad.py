"""The score pad: a table whose deals are played with real cards, and entered by its host."""

from collections.abc import Collection, Sequence

from catchten.rules import Deal, Tally
from catchten.rules.ruleset import check_seat
from catchten.rules.scoring import HONOUR_NAMES
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables import match, messages, openings, seating
from catchten.tables.errors import TableError
from catchten.tables.names import clean_name
from catchten.tables.policy import Outcome, Policy
from catchten.tables.table import Table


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
    page = "pad"
    has_lobby = False

    def rematch(self, table: Table, player: str, present: Collection[str]) -> Outcome:
        names, dealer = seating.names_beside(table), table.dealer_of(len(table.game.deals))
        events = _opening(player, table.setup, names, dealer)
        return openings.rematch(table, [*events, match.carried_from(table)])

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
        match command:
            case c.Plain(type="undo") if table.tallies:
                return [e.Erased()]
            case c.Plain(type="restore") if table.struck:
                return self.events_of(len(table.tallies), table.struck[-1])
            case c.Plain(type="rematch") if table.game.winners:
                return [] if table.rematch else self.rematch(table, player, ())
            case c.Enter() if 0 <= command.deal < len(table.tallies) + (not self.is_over(table)):
                cards = command.taken if command.unit == "cards" else _as_cards(table, command)
                honours = {str(name): side for name, side in command.honours.items()}
                return [e.Tallied(deal=command.deal, cards=cards, honours=honours)]
        raise TableError("not_now")

    def extend_view(self, table: Table, view: messages.Table) -> None:
        rules = table.game.rules
        view["pad"] = {
            "deals": [_deal_view(tally) for tally in table.tallies],
            "struck": bool(table.struck),
            "dealer": table.dealer_of(len(table.tallies)),
            "tricks": rules.tricks_per_deal,
            "cards": rules.cards_dealt,
            "undealt": rules.cards_dealt < len(rules.pack),
            "long_trick": rules.cards_dealt % rules.players > 0,
        }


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
