"""What a page needs to play a first deal by itself, taken from the code that the service runs."""

import base64
import json
from itertools import combinations
from typing import Any

from catchten import bots
from catchten.app.core.connection import refusal
from catchten.engine import position
from catchten.locale import LANGUAGES, Language
from catchten.offline.build import wasm
from catchten.offline.early import EarlyGame
from catchten.rules import Card, Rank, Suit
from catchten.rules.cards import arrange
from catchten.tables import views
from catchten.tables.commands import NewSetup
from catchten.tables.decide import automatic_card
from catchten.tables.errors import TableError
from catchten.tables.kinds import game
from catchten.tables.log import table_after
from catchten.tables.presence import Presence
from catchten.tables.table import Table
from catchten.tables.timers import Timeouts
from catchten.tables.updates import Updates

PLAYER = "player"
# The levels need Python. Until it is there, each is played by a tree search of about its strength
# in the arena. None is as strong as the levels above `skilled`, and the page then says so.
_ITERATIONS = {"random": 1, "beginner": 20, "casual": 80, "keen": 800, "skilled": 10_000}


def facts() -> dict[str, Any]:
    """Gather the `EarlyFacts` of `client/offline/kernel-deal.js`."""
    return {
        "kernel": base64.b64encode(wasm.module_for_pages()).decode(),
        "iterations": _ITERATIONS,
        "cards": {suit: list(map(str, cards)) for suit, cards in position.CARDS.items()},
        "points": position.POINTS,
        "suits": {trumps: _suit_orders(trumps) for trumps in Suit},
        "blank": _blank(),
        "lesson": _lesson(),
    }


def update_of(table: Table) -> dict[str, Any]:
    """Return what the service sends to the table's one player."""
    (who := Presence()).present = {PLAYER: 0}
    changing = views.changing(table, who, Timeouts(), 1e9, 0)
    [text] = Updates().encode(table, who.present, changing, [PLAYER], warming=False)
    return dict(json.loads(text))


def _blank() -> dict[str, Any]:
    """Return a first update, whose keys about the setup and the cards the page fills in."""
    update = update_of(table_after(game.against_bots(PLAYER, NewSetup().checked(), "")))
    update["table"]["deal"] = None
    update["you"] |= {"hands": {}, "legal": [], "why": None, "settled": None}
    return update


def _suit_orders(trumps: Suit) -> list[str]:
    """List the order in which a hand shows its suits, for each set of suits that it may have."""
    hands = (suits for size in range(1, 5) for suits in combinations(Suit, size))
    shown = (arrange([Card(Rank.ACE, suit) for suit in suits], trumps) for suits in hands)
    return ["".join(card.suit for card in cards) for cards in shown]


def _lesson() -> dict[str, Any]:
    """Record the first lesson's first deal in every way that it can go, by the cards played."""
    recorded: dict[str, Any] = {}

    def record(moves: list[str]) -> None:
        table = table_after(EarlyGame(id="0" * 20, moves=moves).events(PLAYER))
        recorded[" ".join(moves)] = step = {"update": update_of(table), "next": [], "refusal": {}}
        if (turn := table.game.turn) is None:
            return
        view, scripted = table.game.view(turn), automatic_card(table, turn)
        cards = view.legal_cards if turn == 0 else [bots.create(table.setup.level).choose(view)]
        step["next"] = following = list(map(str, [scripted] if scripted else cards))
        if scripted and turn == 0:
            error = TableError("off_script", card=str(scripted))
            step["refusal"] = {code: refusal(error, Language(code)) for code in LANGUAGES}
        for card in following:
            record([*moves, card])

    record([])
    return recorded
