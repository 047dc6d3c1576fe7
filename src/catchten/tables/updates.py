"""All that a client is ever told of a table.

`shared` is built from the face-up cards alone, and `own` from the views of the player's seats.
"""

from collections.abc import Collection
from typing import Any, TypedDict

from catchten.coach import lesson
from catchten.rules import Game, IllegalCardError, Trick, View
from catchten.rules.board import Board
from catchten.rules.cards import HONOURS
from catchten.rules.scoring import Score
from catchten.tables import pad, referee
from catchten.tables.table import Phase, Table


class TrickUpdate(TypedDict):
    plays: list[tuple[int, str]]
    size: int
    best: str | None  # so far
    taker: int | None
    ten: str | None  # "caught" or "saved", once the trick is complete


class DealUpdate(TypedDict):
    number: int
    dealer: int
    turned: str
    turn: int | None
    hand_number: int
    tricks_done: int
    tricks_in_all: int
    trick: TrickUpdate | None
    last_trick: TrickUpdate | None
    cards_left: list[int]
    tricks_taken: list[int]
    honours: list[list[str]]  # by seat
    honours_out: list[str]
    voids: list[list[str]]


class SeatUpdate(TypedDict):
    name: str
    side: int
    person: bool
    bot: str | None
    host: bool
    present: bool
    away: bool
    ready: bool


class Shared(TypedDict):
    seq: int
    kind: str
    code: str
    phase: Phase
    setup: dict[str, Any]
    seats: list[SeatUpdate]
    spectators: int
    deal: DealUpdate | None
    totals: tuple[int, ...]
    points: tuple[tuple[int, ...], ...]
    sheet: dict[str, tuple[int, ...]] | None
    count_out: list[dict[str, Any]]
    winners: tuple[int, ...]
    undo: int | None
    rewound_seq: int
    said: tuple[int, int, str] | None
    seconds_left: float | None
    rematch: str | None
    hints: bool
    hinted: tuple[int, int] | None
    lesson: dict[str, str | None] | None
    pad: dict[str, Any] | None


class Own(TypedDict):
    seats: list[int]
    host: bool
    hands: dict[int, list[tuple[str, int]]]  # each card with its points
    legal: list[str]
    why: dict[str, str | int] | None  # the other cards may not be played
    can_undo: bool
    must_vote: bool
    barred: bool


def shared(table: Table, present: Collection[str], seconds_left: float | None) -> Shared:
    game, people, phase = table.game, table.people, table.phase
    winners = game.winners
    return {
        "seq": table.seq,
        "kind": table.kind,
        "code": table.code,
        "phase": phase,
        "setup": {**table.setup.__dict__, "sides": game.rules.sides},
        "seats": [
            {
                "name": seat.name,
                "side": game.rules.side_of(n),
                "person": seat.player is not None,
                "bot": seat.bot,
                "host": seat.player == table.host,
                "present": seat.player in present,
                "away": seat.player in table.away,
                "ready": seat.player in table.ready,
            }
            for n, seat in enumerate(table.seats)
        ],
        "spectators": sum(player not in people for player in present),
        "deal": deal_update(game.last_deal, len(game.deals)) if game.last_deal else None,
        "totals": game.totals,
        "points": game.points,
        "sheet": sheet(game.scores[-1]) if game.scores and game.turn is None else None,
        "count_out": [step._asdict() for step in game.count_out] if winners else [],
        "winners": winners,
        "undo": table.undo.seat if table.undo else None,
        "rewound_seq": table.rewound_seq,
        "said": table.said and (table.said[0], table.said[1].seat, table.said[1].phrase),
        "seconds_left": seconds_left,
        "rematch": table.rematch,
        "hints": table.allows_hints,
        "hinted": table.hinted,
        "lesson": _lesson(game) if table.kind == "lesson" else None,
        "pad": pad.update(table) if table.kind == "pad" else None,
    }


def own(table: Table, player: str | None) -> Own:
    game, seats = table.game, table.seats_of(player)
    views = [game.view(seat) for seat in seats] if game.turn is not None else []
    to_play = next((view for view in views if view.seat == game.turn), None)
    legal = to_play.legal_cards if to_play else ()
    return {
        "seats": seats,
        "host": player == table.host,
        "hands": {v.seat: [(str(card), card.points(v.trumps)) for card in v.hand] for v in views},
        "legal": [str(card) for card in legal],
        "why": _why_not(game, to_play) if to_play else None,
        "can_undo": referee.undo_seat(table, player) is not None,
        "must_vote": bool(table.undo and player in table.undo.voters),
        "barred": player in table.barred,
    }


def sheet(score: Score) -> dict[str, tuple[int, ...]]:
    return {**score.__dict__, "points": score.points}


def deal_update(board: Board, number: int) -> DealUpdate:
    rules = board.rules
    takers = [trick.taker for trick in board.tricks]
    honours: list[list[str]] = [[] for _ in range(rules.players)]
    taken, on_table = board.honours, board.trick.cards if board.trick else ()
    for rank, seat in taken.items():
        honours[seat].append(rank.letter)
    played = {*taken, *(card.rank for card in on_table if card.suit == board.trumps)}
    return {
        "number": number,
        "dealer": board.dealer,
        "turned": str(board.turned),
        "turn": board.turn,
        "hand_number": board.hand_number,
        "tricks_done": len(board.tricks),
        "tricks_in_all": rules.tricks_per_deal,
        "trick": trick_update(board, board.trick) if board.trick else None,
        "last_trick": trick_update(board, board.tricks[-1]) if board.tricks else None,
        "cards_left": [board.cards_left(seat) for seat in range(rules.players)],
        "tricks_taken": [takers.count(seat) for seat in range(rules.players)],
        "honours": honours,
        "honours_out": [rank.letter for rank in HONOURS if rank not in played],
        "voids": [sorted(voids) for voids in board.voids],
    }


def trick_update(board: Board, trick: Trick) -> TrickUpdate:
    return {
        "plays": [(seat, str(card)) for seat, card in trick.plays],
        "size": len(trick.seats),
        "best": str(trick.best) if trick.cards else None,
        "taker": trick.taker if trick.cards else None,
        "ten": board.fate_of_ten(trick),
    }


def _why_not(game: Game, view: View) -> dict[str, str | int] | None:
    """The rules' own reason against the cards that are not legal."""
    for card in set(view.hand).difference(view.legal_cards):
        try:
            game.play(card)
        except IllegalCardError as error:
            return {"code": error.code, "suit": error.fields["suit"]}
    return None


def _lesson(game: Game) -> dict[str, str | None]:
    tip, cards = lesson.stage(game)
    return {"tip": tip, "card": str(cards[0]) if cards else None}
