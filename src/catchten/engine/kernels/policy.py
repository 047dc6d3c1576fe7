"""The policy's choice for the seat to play. A list by *choice* has the lowest card first."""

import math

from catchten.engine.buffers import Floats, Singles, Words
from catchten.engine.features import MOST_ACTIVE
from catchten.engine.history import LIVE
from catchten.engine.kernels import network
from catchten.engine.kernels.bits import count, deposit, lowest, single
from catchten.engine.kernels.encode import encode, outputs_of, suit_order
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.memory import local_singles, local_words
from catchten.engine.kernels.play import legal, seconds
from catchten.engine.model import MOST_UNITS
from catchten.engine.position import TEN

MOST_CHOICES = 10


@inline
def choices(p: Words) -> int:
    """Return the legal cards, with only the lowest of each sequence of equals."""
    cards = legal(p)
    return cards ^ seconds(cards & (1 << TEN) - 1, p[LIVE])


@inline
def card_of(cards: int, choice: int) -> int:
    return lowest(deposit(1 << choice, cards))


@inline
def choice_of(cards: int, card: int) -> int:
    return count(cards & (1 << card) - 1)


@compiled
def evaluate(model: Words, p: Words, cards: int, logits: Singles) -> int:
    """Write each choice's logit, and return the best choice."""
    active, hidden, order = local_words(MOST_ACTIVE), local_singles(MOST_UNITS), suit_order(p)
    output_layer = network.forward(model, active, encode(p, order, active), hidden)
    best, rest = 0, cards
    for choice in range(count(cards)):
        outputs = outputs_of(p, order, cards, lowest(rest))
        rest &= rest - 1
        logits[choice] = network.logit(model, output_layer, hidden, outputs)
        best = choice if logits[choice] > logits[best] else best
    return best


@inline
def softmax(values: Singles, size: int, best: int) -> None:
    """Turn logits into chances, none of them quite 0."""
    top, whole = values[best], single(0)
    for choice in range(size):
        values[choice] = math.exp(max(values[choice] - top, single(-30)))
        whole += values[choice]
    for choice in range(size):
        values[choice] /= whole


@inline
def best_card(model: Words, p: Words) -> int:
    cards = choices(p)
    if count(cards) == 1:
        return lowest(cards)
    return card_of(cards, evaluate(model, p, cards, local_singles(MOST_CHOICES)))


@compiled
def card_odds(model: Words, p: Words, odds: Floats) -> None:
    cards, chances = choices(p), local_singles(MOST_CHOICES)
    softmax(chances, count(cards), evaluate(model, p, cards, chances))
    for choice in range(count(cards)):
        odds[card_of(cards, choice)] = chances[choice]
