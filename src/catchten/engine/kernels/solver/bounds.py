"""What a side is sure to take, whatever the others do. Here all sides against us count as one."""

from catchten.engine.buffers import Words
from catchten.engine.kernels.bits import count, either, highest, lowest
from catchten.engine.kernels.cards import FROM, WORTH
from catchten.engine.kernels.jit import inline
from catchten.engine.kernels.solver.transpositions import MISS
from catchten.engine.position import (
    HAND,
    LAST_TRICK,
    PLAYERS,
    SIDES,
    TEN,
    TRUMPS,
)
from catchten.engine.workspace import (
    HONOURS,
    LATER,
    LEAST_ROOM,
    OUR_CARDS,
    OUR_SEATS,
    ROOM,
    US,
)


@inline
def _at_least(w: Words, left: int, tricks: int, honours: int) -> int:
    """Return our least gain if we take these tricks and honours."""
    cards = tricks * w[PLAYERS]
    ours = w[SIDES] * WORTH[honours >> TEN] + (w[SIDES] - 1) * max(0, cards - w[ROOM + w[US]])
    return int(ours - max(0, left - cards - w[LEAST_ROOM]))


@inline
def _at_most(w: Words, left: int, tricks: int, honours: int) -> int:
    """Return our greatest gain if they take these tricks, and these honours are still open."""
    cards = max(0, left - tricks * w[PLAYERS] - w[ROOM + w[US]])
    return int(w[SIDES] * WORTH[honours >> TEN] + (w[SIDES] - 1) * cards)


@inline
def _above(cards: int, rivals: int) -> int:
    """Return those of the cards that are higher than all the rivals."""
    return cards >> highest(rivals << 1 | 1) << highest(rivals << 1 | 1)


@inline
def _down_to(cards: int) -> int:
    """Return the ranks from the lowest of the cards up. The cards must be of one suit."""
    return either(cards, FROM[lowest(cards | 1 << 35)], 0)


@inline
def settled(w: Words, leader: int, live: int, left: int, need: int) -> int:
    """Return a result that settles whether we gain `need` without any search, or MISS."""
    honours = (live | w[LATER]) & w[HONOURS]
    gain = _at_least(w, left, 0, 0)
    if gain >= need:
        return gain << 36
    gain = _at_most(w, left, 0, honours)
    if gain < need:
        return gain << 36

    # The side with the best trump takes a trick for each top trump in one hand. And a hand's trumps
    # fall in different tricks, so each takes its trick unless one of the rivals' trumps is spent.
    trumps = live & TRUMPS
    ours, theirs = trumps & w[OUR_CARDS], trumps & ~w[OUR_CARDS]
    our_tops, their_tops = _above(ours, theirs), _above(theirs, ours)
    our_tricks = their_tricks = longest = 0
    for seat in range(w[PLAYERS]):
        hand = w[HAND + seat] & TRUMPS
        our_tricks = max(our_tricks, count(hand & our_tops), count(hand & ours) - count(theirs))
        their_tricks = max(
            their_tricks, count(hand & their_tops), count(hand & theirs) - count(ours)
        )
        longest = max(longest, count(hand) * (seat != leader))
    if w[LAST_TRICK] != w[PLAYERS]:  # but the dealer of five plays two to one trick, and freely
        our_tricks, their_tricks = max(0, our_tricks - 1), max(0, their_tricks - 1)
    gain = _at_least(w, left, our_tricks, our_tops & honours)
    if gain >= need:
        return gain << 36 | _down_to(our_tops)
    gain = _at_most(w, left, their_tricks, honours & ~their_tops)
    if gain < need:
        return gain << 36 | _down_to(their_tops)
    if w[LAST_TRICK] != w[PLAYERS]:
        return MISS

    # The leader can also cash the top cards of his plain suits, while nobody can trump them.
    hand, we_lead = w[HAND + leader], w[OUR_SEATS] >> leader & 1
    tops = either(we_lead, our_tops, their_tops)
    tricks, ranks = either(we_lead, our_tricks, their_tricks), _down_to(tops)
    draws = count(_above(hand & TRUMPS, trumps & ~hand)) >= longest
    if draws:  # every other trump falls under his
        tricks, tops = count(hand & TRUMPS), trumps
    for shift in range(0, 27, 9):
        suit = 0x1FF << shift
        winners = _above(hand & suit, live & suit & ~hand)
        if winners:
            safe, rounds = 9, 0
            for seat in range(w[PLAYERS]):
                other = either(seat - leader, w[HAND + seat], 0)
                rounds = max(rounds, count(other & suit))
                safe = min(safe, either((other & TRUMPS != 0) & ~draws, count(other & suit), 9))
            cashed = min(safe, either(count(winners) >= rounds, count(hand & suit), count(winners)))
            tricks += cashed
            for _ in range(count(winners) - min(cashed, rounds)):
                winners &= winners - 1
            ranks |= _down_to(winners)
        if we_lead:
            gain = _at_least(w, left, tricks, tops & honours)
        else:
            gain = _at_most(w, left, tricks, honours & ~tops)
        if (gain >= need) == we_lead:
            return gain << 36 | ranks
    return MISS
