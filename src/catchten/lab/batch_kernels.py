"""The kernels of `batch.py`. A state is a position with its history, and then the words below."""

from typing import Any

import numpy as np

from catchten.engine import history
from catchten.engine.buffers import Singles, Words
from catchten.engine.history import DEALER, LIVE, TURNED, VOID
from catchten.engine.kernels import outcome
from catchten.engine.kernels.bits import count, draw, high_product, lowest
from catchten.engine.kernels.history import copy_all, step
from catchten.engine.kernels.jit import compiled, inline, with_numba
from catchten.engine.kernels.memory import address, local_floats, shift
from catchten.engine.kernels.play import legal
from catchten.engine.position import (
    CARDS,
    HAND,
    HELD,
    LED,
    LEFT,
    PLAYERS,
    SIDE,
    SIDES,
    TRICK,
    TRUMPS,
    TURN,
    WON,
)
from catchten.lab.observation import ACTIONS
from catchten.rules import Suit

GONE = history.SIZE  # by seat: its cards of the whole deal so far
CHANCE, LEADER, TRUMP_SUIT = GONE + 8, GONE + 9, GONE + 10
PACK = GONE + 11  # actions, in the order of dealing; the first is turned up
PLAYS = PACK + 36  # actions, by how many cards were left
SIZE = PLAYS + 37

# By the trump suit's number: a card's action from its place in a set of cards, and the reverse.
_ACTION = np.array([[ACTIONS[card] for card in CARDS[trumps]] for trumps in Suit])
_PLACE = np.argsort(_ACTION)


@inline
def _below(p: Words, size: int) -> int:
    p[CHANCE], bits = draw(p[CHANCE])
    return high_product(bits, size)


@compiled
def _deal(tables: Words, pack: Words, size: int, p: Words) -> None:
    """Shuffle and deal into `p`.

    `tables` has a new deal by each dealer, whose hands give the sizes.
    """
    table = shift(tables, history.SIZE * _below(p, tables[PLAYERS]))
    copy_all(table, p)
    for n in range(size):  # Fisher and Yates's shuffle, inside out
        other = _below(p, n + 1)
        p[PACK + n] = p[PACK + other]
        p[PACK + other] = pack[n]
    p[TRUMP_SUIT], p[LEADER], p[LIVE] = p[PACK] // 9, p[TURN], 0
    places = _PLACE[p[TRUMP_SUIT]]
    for n in range(size):
        p[LIVE] |= 1 << places[p[PACK + n]]
    p[TURNED], dealt = 1 << places[p[PACK]], 1
    for place in range(8):
        p[HELD + place] = p[GONE + place] = 0
    for place in range(8):
        hand = p[TURNED] if table[HAND + place] & table[TURNED] else 0
        while count(hand) < count(table[HAND + place]):
            hand |= 1 << places[p[PACK + dealt]]
            dealt += 1
        p[HAND + place] = hand
        p[HELD + p[SIDE + place]] |= hand


@inline
def _mark(row: Singles, cards: int, trumps: int) -> None:
    while cards:
        row[_ACTION[trumps, lowest(cards)]] = 1
        cards &= cards - 1


@compiled
def _observe(p: Words, rows: Singles, mask: Any) -> None:
    """Write the observation and mask of the seat to play, as `observation.observe` would."""
    players, sides, own, trumps = p[PLAYERS], p[SIDES], p[TURN], p[TRUMP_SUIT]
    for n in range(36 * (4 + 3 * players + sides)):
        rows[n] = 0
    for n in range(36):
        mask[n] = 0
    _mark(mask, legal(p), trumps)
    _mark(rows, p[HAND + own], trumps)
    rows[36 + p[PACK]] = 1
    _mark(shift(rows, 72), TRUMPS, trumps)
    rows[108 + (p[DEALER] - own) % players] = 1
    rows[116 + (p[LEADER] - own) % players] = 1
    if p[LED]:
        rows[132 + _ACTION[trumps, lowest(p[LED])] // 9] = 1
    for away in range(players):
        seat, row = own + away - players * (own + away >= players), shift(rows, 36 * (4 + away))
        _mark(row, p[GONE + seat] & p[TRICK], trumps)
        _mark(shift(row, 36 * players), p[GONE + seat] & ~p[TRICK], trumps)
        _mark(shift(row, 72 * players), p[VOID + seat], trumps)
        if away < sides:
            _mark(shift(row, 108 * players), p[WON + p[SIDE + seat]], trumps)


@with_numba
def advance(tables: Any, pack: Any, states: Any, actions: Any, out: Any) -> int:
    """Play the actions, if there are any, and deal wherever no card is left.

    Returns -1; or the first table whose action is illegal, and then nothing has changed.
    """
    for n in range(len(actions)):
        p = shift(address(states), n * SIZE)
        if not (0 <= actions[n] < 36 and legal(p) >> _PLACE[p[TRUMP_SUIT], actions[n]] & 1):
            return n
    margins = local_floats(8)
    for n in range(len(states)):
        p = shift(address(states), n * SIZE)
        if len(actions):
            card = _PLACE[p[TRUMP_SUIT], actions[n]]
            p[GONE + p[TURN]] |= 1 << card
            p[PLAYS + p[LEFT]] = actions[n]
            step(p, card)
            p[LEADER] = p[LEADER] if p[TRICK] else p[TURN]
            if not p[LEFT]:
                outcome.margins(p, margins)
            for seat in range(p[PLAYERS]):
                out.rewards[n, seat] = 0 if p[LEFT] else margins[p[SIDE + seat]]
            out.done[n] = not p[LEFT]
        if not p[LEFT]:
            _deal(address(tables), address(pack), len(pack), p)
        out.seats[n] = p[TURN]
        rows = shift(address(out.observations), n * out.observations.shape[1] * 36)
        _observe(p, rows, shift(address(out.masks), n * 36))
    return -1
