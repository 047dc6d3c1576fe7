"""The score pad: a table whose deals are played with real cards, and entered by its host."""

from typing import Any

from catchten.rules import Tally
from catchten.rules.scoring import HONOUR_NAMES
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables.table import Table, TableError


def decide(table: Table, player: str, command: c.Command) -> list[e.Event]:
    if player != table.host:
        raise TableError("host_only")
    if command.seq < table.moved_seq:  # as from a second tab, which has not seen the last entry
        raise TableError("pad_changed")
    match command:
        case c.Plain(type="undo") if table.tallies:
            return [e.Erased()]
        case c.Enter() if 0 <= command.deal < len(table.tallies) + (not table.game.winners):
            cards = command.taken if command.unit == "cards" else _as_cards(table, command)
            return [e.Tallied(deal=command.deal, cards=cards, honours=command.honours)]
    raise TableError("not_now")


def _as_cards(table: Table, command: c.Enter) -> list[int]:
    rules = table.game.rules
    if sum(command.taken) != rules.tricks_per_deal:
        raise TableError("tricks_sum", found=sum(command.taken), wanted=rules.tricks_per_deal)
    extra = rules.cards_dealt % rules.players
    return [
        tricks * rules.players + extra * (side == command.long_trick and tricks > 0)
        for side, tricks in enumerate(command.taken)
    ]


def update(table: Table) -> dict[str, Any]:
    """The pad's deals, and what the entry form needs to know of the rules."""
    rules = table.game.rules
    return {
        "deals": [_entry(tally) for tally in table.tallies],
        "dealer": table.dealer_of(len(table.tallies)),
        "tricks": rules.tricks_per_deal,
        "cards": rules.cards_dealt,
        "undealt": rules.cards_dealt < len(rules.pack),
        "long_trick": rules.cards_dealt % rules.players > 0,
    }


def _entry(tally: Tally) -> dict[str, Any]:
    players = tally.rules.players
    return {
        "dealer": tally.dealer,
        "tricks": [cards // players for cards in tally.cards],
        "long_trick": next((n for n, cards in enumerate(tally.cards) if cards % players), None),
        "honours": {name: getattr(tally, name) for name in HONOUR_NAMES},
        "points": tally.score.points,
    }
