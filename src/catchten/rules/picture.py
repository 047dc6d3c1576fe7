"""A deal as SVG, for notebooks. It needs no file and no font but the reader's own."""

from collections.abc import Mapping, Sequence

from catchten.rules.board import Board
from catchten.rules.cards import Card, Suit

_ROW = 64


def draw(board: Board, hands: Mapping[int, Sequence[Card]]) -> str:
    """Draw a deal as SVG.

    Each seat's row has its card in the trick and then its hand, which is face down where it is not
    given.
    """
    players = board.rules.players
    parts = [_text(12, 30, "turned up"), _card(96, 6, board.turned)]
    for seat in range(players):
        y, known = _ROW * (seat + 1) + 6, hands.get(seat, ())
        parts.append(_text(12, y + 22, f"seat {seat}" + " ▸" * (seat == board.turn)))
        parts.append(_text(12, y + 40, "dealer" * (seat == board.dealer)))
        played = [card for by, card in (board.trick.plays if board.trick else ()) if by == seat]
        parts += [_card(96 + 12 * n, y, card) for n, card in enumerate(played)]
        held = [*known, *[None] * (board.cards_left(seat) - len(known))]
        parts += [_card(160 + 42 * n, y, card) for n, card in enumerate(held)]
    size = f'width="590" height="{_ROW * (players + 1) + 4}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        f'<rect {size} rx="12" fill="#17503c"/>{"".join(parts)}</svg>'
    )


def _text(x: int, y: int, text: str, style: str = 'fill="#fbf5e6" font-size="14"') -> str:
    return f'<text x="{x}" y="{y}" {style}>{text}</text>'


def _card(x: int, y: int, card: Card | None) -> str:
    paper = "#fffdf6" if card else "#9c1c2b"
    shape = f'<rect x="{x}" y="{y}" width="38" height="54" rx="4" fill="{paper}" stroke="#fffdf6"/>'
    if card is None:
        return shape
    ink = "#c0182b" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#1b1b22"
    style = f'fill="{ink}" font-size="20" font-weight="bold" text-anchor="middle"'
    rank = card.rank.letter.replace("T", "10")
    return shape + _text(x + 19, y + 23, rank, style) + _text(x + 19, y + 46, card.suit.sign, style)
