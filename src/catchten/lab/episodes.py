"""What the environments share: where an episode starts, its reward, and its picture as text."""

import warnings
from collections.abc import Mapping
from typing import Any

from catchten.rules import CatchTenError, Game, Rules
from catchten.rules.cards import codes
from catchten.rules.unknown import filled_in


def start(rules: Rules, options: Mapping[str, Any] | None, seed: int) -> Game:
    """Return the game that an episode starts from.

    It is a new deal, or the option `game` with a seat to play and any unknown cards dealt.
    """
    if unknown := set(options or ()) - {"game"}:  # PettingZoo's own test sends one
        warnings.warn(f"the only option is 'game', not {sorted(unknown)}", stacklevel=3)
    game = (options or {}).get("game", Game(rules))
    if not isinstance(game, Game) or game.rules != rules:
        raise CatchTenError("other_game")
    if game.turn is None or game.last_deal is None:
        return game.deal(seed)
    if game.last_deal.is_open:
        return game
    return Game(rules, start=game.totals).add(filled_in(game.last_deal, seed))


def reward(game: Game, seat: int, *, whole_game: bool) -> float:
    side = game.rules.side_of(seat)
    return (
        (side in game.winners) / len(game.winners) if whole_game else game.scores[-1].margin(side)
    )


def render(game: Game, mode: str | None) -> str | None:
    if not (deal := game.last_deal) or not mode:
        return None
    lines = [f"turned {deal.turned}, totals {game.totals}"]
    for seat in range(game.rules.players):
        played = codes(c for s, c in (deal.trick.plays if deal.trick else ()) if s == seat)
        mark = ">" if seat == deal.turn else " "
        lines.append(f"{mark} player_{seat} [{played:2}] {codes(deal.hand(seat))}")
    if mode == "ansi":
        return "\n".join(lines)
    print(*lines, sep="\n")
    return None
