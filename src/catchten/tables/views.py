"""All that a client is ever told of a table.

`changing` and `steady` are built from the face-up cards alone, and `own` from the player's hands.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache

from catchten.rules import Card, CountStep, Deal, IllegalCardError, Suit, Trick
from catchten.rules.board import Board
from catchten.rules.cards import HONOURS, PACK, arrange
from catchten.rules.scoring import Score
from catchten.tables import decide, events, match, messages, pace, timers
from catchten.tables.presence import Presence
from catchten.tables.table import SCREEN, Table, among_friends
from catchten.tables.timers import Timeouts

_SHOWN = {trumps: {card: (str(card), card.points(trumps)) for card in PACK} for trumps in Suit}


def changing(
    table: Table, who: Presence, timeouts: Timeouts, now: float, date: float
) -> messages.Changing:
    """Build what any card may change. `now` is on the play clock, and `date` on the calendar's."""
    ends, deal = timers.deadline(table, who.present, timeouts), table.game.last_deal
    shows_tricks = deal and (table.is_slow or table.policy.allows_hints(table))
    view: messages.Changing = {
        "seq": table.seq,
        "deal": deal_view(deal, len(table.game.deals)) if deal else None,
        "tricks": [trick_view(deal, one) for one in deal.tricks] if deal and shows_tricks else [],
        "seconds_left": None if ends is None else round(ends - now, 1),
        "waiting": timers.waiting(table, who, timeouts, now),
        "rematch_seconds": round(max(0, table.rematched_at + timeouts.absence - now), 1),
        "lesson": None,
        "pad": None,
        "attempt": None,
        "round": None,
        "original_points": None,
    }
    table.policy.extend_view(table, view, now, date)
    return view


def steady(table: Table, present: Collection[str]) -> messages.Steady:
    """Build the rest of what everyone sees."""
    game, people, policy, winners = table.game, table.people, table.policy, table.game.winners
    return {
        "kind": table.kind,
        "code": table.code,
        "phase": table.phase,
        "setup": setup_view(table.setup),
        "seats": [
            {
                "name": seat.name,
                "side": game.rules.side_of(n),
                "person": seat.player is not None,
                "bot": seat.bot,
                "host": seat.player == table.host,
                "present": seat.player in present,
                "away": table.has_stand_in(n),
                "ready": seat.player in table.ready,
                "invited": seat.player in table.invited,
                "program": seat.program,
                "face": seat.face,
                "hints": seat.hints,
            }
            for n, seat in enumerate(table.seats)
        ],
        "spectators": sum(one not in people and one not in (SCREEN, table.host) for one in present),
        # At a table that strangers can find, one of them could otherwise shrink everyone's cloth.
        "screen": SCREEN in present and not (table.published or policy.rated),
        "totals": game.totals,
        "points": game.points,
        "sheet": sheet(game.scores[-1]) if game.scores and game.turn is None else None,
        "count_out": list(map(_count_step, game.count_out)) if winners else [],
        "winners": winners,
        "undo": table.undo.seat if table.undo else None,
        "rewound_seq": table.rewound_seq,
        "said": table.said and (table.said[0], table.said[1].seat, table.said[1].phrase),
        "substituted": table.substituted,
        "rematch": table.rematch,
        "hints": policy.allows_hints(table),
        "allows_seat_hints": policy.allows_seat_hints,
        "allows_undo": decide.allows_undo(table),
        "allows_joining": policy.allows_joining,
        "allows_slow_pace": policy.allows_slow_pace,
        "among_friends": among_friends(policy, table.seats, published=table.published),
        "hinted": table.hinted,
        "has_target": policy.has_target(table),
        "match": match.score(table),
        "public": table.public,
        "quick_game": table.quick,
        "rated": policy.rated,
        "stopped": table.stopped,
    }


def own(table: Table, player: str | None) -> messages.You:
    game, seats = table.game, table.seats_of(player)
    deal, turn, to_play = game.last_deal, game.turn, None
    if turn is not None and turn in seats and not table.plays_itself(turn):
        to_play = game.view(turn)
    legal, host = to_play.legal_cards if to_play else (), table.policy.is_host(table, player)
    claims = table.claims if table.claims and table.phase != "finished" else ()
    asked = bool(claims) and any(claim.player == player for claim in claims)
    return {
        "seats": seats,
        "host": host,
        "can_deal": not deal and pace.may_deal(table, player),
        "hands": {seat: _hand(deal, seat) for seat in seats if deal and turn is not None},
        "legal": [str(card) for card in legal],
        "why": _why_not(deal, to_play.hand, legal) if deal and to_play else None,
        "can_undo": decide.can_undo(table, player),
        "must_vote": bool(table.undo and player in table.undo.voters),
        "barred": player in table.barred,
        "claim": "asked" if asked else "refused" if player in table.refused else None,
        "claims": [{"seat": claim.seat, "name": claim.name} for claim in claims if host],
        "removed": [seat.name for seat in table.removed if host],
        "settled": decide.why_play_out(table, to_play) if to_play else None,
        "playing_out": bool(seats) and all(map(table.is_playing_out, seats)),
        "can_challenge": decide.can_challenge(table, player),
        "plays": _plays(to_play) if to_play and table.seats[to_play.seat].program else None,
    }


def _plays(board: Board) -> list[tuple[int, str]]:
    return [(seat, str(card)) for seat, card in board.plays]


def _hand(deal: Deal, seat: int) -> list[tuple[str, int]]:
    return _shown_hand(deal.hand(seat), deal.trumps)


@lru_cache(maxsize=16_384)  # a hand is sent with every card that the others play
def _shown_hand(hand: tuple[Card, ...], trumps: Suit) -> list[tuple[str, int]]:
    return [_SHOWN[trumps][card] for card in arrange(hand, trumps)]


def sheet(score: Score) -> dict[str, tuple[int, ...]]:
    return {**score.__dict__, "points": score.points}


def deal_view(board: Board, number: int) -> messages.Deal:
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
        "trick": trick_view(board, board.trick) if board.trick else None,
        "last_trick": trick_view(board, board.tricks[-1]) if board.tricks else None,
        "cards_left": [board.cards_left(seat) for seat in range(rules.players)],
        "tricks_taken": [takers.count(seat) for seat in range(rules.players)],
        "points": board.score.points,
        "honours": honours,
        "honours_out": [rank.letter for rank in HONOURS if rank not in played],
        "voids": [sorted(map(str, voids)) for voids in board.voids],
    }


def trick_view(board: Board, trick: Trick) -> messages.Trick:
    return {
        "plays": [(seat, str(card)) for seat, card in trick.plays],
        "size": len(trick.seats),
        "best": str(trick.best) if trick.cards else None,
        "taker": trick.taker if trick.cards else None,
        "ten": board.fate_of_ten(trick),
    }


def _count_step(step: CountStep) -> messages.CountStep:
    return {"name": step.name, "points": step.points, "totals": step.totals, "ahead": step.ahead}


def _why_not(deal: Deal, hand: Iterable[Card], legal: Collection[Card]) -> messages.Why | None:
    """Return the rules' own reason why some cards of the hand are not legal, if any are not."""
    for card in (card for card in hand if card not in legal):
        try:
            deal.play(card)
        except IllegalCardError as error:
            return {"code": error.code, "suit": str(error.fields["suit"])}
    return None


@lru_cache(maxsize=256)
def setup_view(setup: events.Setup) -> messages.Setup:
    return messages.Setup(**{**vars(setup), "sides": setup.rules().sides})
