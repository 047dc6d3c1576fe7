"""The self-taught bot: its policy proposes, and a search overrules it only for a clear gain."""

import numpy as np

from catchten.bots.aims import in_the_count, near_target
from catchten.engine.net import lookahead
from catchten.rules import Card, View

_IMAGINED = 700
_PLAYED_OUT = 420
_ROUNDS = 6
_WORTH_A_LOOK = 0.004  # the policy's chance of a card
_CLEAR = 0.7  # standard errors


def choose(view: View, seed: int) -> Card:
    odds = lookahead.instinct(view)
    # The policy knows nothing of the score, so at the end of a game every card gets a look.
    first, *rivals = odds
    if not in_the_count(view):
        rivals = [card for card in rivals[:3] if odds[card] > _WORTH_A_LOOK]
    if not rivals:
        return first
    positions, shares = lookahead.imagine(view, _IMAGINED, seed).thinned(_PLAYED_OUT)
    to_win = near_target(view)
    gains, seen, worth = {card: np.zeros(len(shares)) for card in rivals}, 0, {}
    for part in np.array_split(positions, min(_ROUNDS, -(-len(shares) // 40))):
        usual, start = lookahead.outcomes(view, part, first).aim(to_win), seen
        seen += len(part)
        for card in rivals:
            gains[card][start:seen] = lookahead.outcomes(view, part, card).aim(to_win) - usual
        worth = {card: lookahead.estimate(gains[card][:seen], shares[:seen]) for card in rivals}
        # Stop work on a card that is unlikely to come out ahead.
        bar = max(0, *(gain - error for gain, error in worth.values()))
        rivals = [card for card, (gain, error) in worth.items() if gain + error >= bar]
        if not rivals:
            return first
    clear = {card: worth[card][0] - _CLEAR * worth[card][1] for card in rivals}
    return max({first: 1e-9, **clear}.items(), key=lambda item: item[1])[0]
