"""Which card to try first. The weights were tuned on node counts; they cannot change a value."""

from catchten.engine.buffers import Words
from catchten.engine.kernels.bits import count, either, highest, lowest
from catchten.engine.kernels.cards import POINTS, SUIT_OF
from catchten.engine.kernels.jit import inline
from catchten.engine.kernels.play import following, left_of
from catchten.engine.position import FORCED, HAND, PLAYERS, TEN, TRUMPS
from catchten.engine.workspace import HISTORY, HONOURS, KILLER, MOVES, OUR_CARDS, OUR_SEATS


@inline
def list_leads(w: Words, seat: int, live: int, left: int, cards: int) -> None:
    """Write `merit << 6 | card` for each of the cards to this depth's list."""
    hand, ours = w[HAND + seat], w[OUR_SEATS] >> seat & 1
    foes = live & either(ours, ~w[OUR_CARDS], w[OUR_CARDS])
    ten = w[HONOURS] & 1 << TEN
    place = MOVES + 12 * left
    while cards:
        suit = int(SUIT_OF[lowest(cards)])
        foe_ruff = friend_ruff = 0
        answers = 0
        for other in range(w[PLAYERS]):
            held = either(other - seat, w[HAND + other], 0)
            ruff = either(held & suit, 0, held & TRUMPS)
            friend = (w[OUR_SEATS] >> other & 1) == ours
            foe_ruff |= either(friend, 0, ruff)
            friend_ruff |= either(friend, ruff, 0)
            answers += either(friend, 0, either(held & suit, count(held & suit), 4))
        friend_takes = (foe_ruff == 0) & (live & suit & ~foes & ~hand > foes & suit)
        # Leave the foes few answers, and let a friend trump or take the trick.
        merit = -8 * answers - count(hand & suit) + 19 * friend_takes
        merit += 16 * (friend_ruff > foe_ruff) - 5 * (foe_ruff > friend_ruff)
        merit += 10 * (suit & foes & ten != 0) - 18 * (foe_ruff & ten != 0)
        while cards & suit:
            card = lowest(cards)
            cards &= cards - 1
            over = count(foes & suit & -1 << card)
            takes = (over == 0) & (foe_ruff == 0)
            own = merit + either(takes, 21 - 11 * friend_takes - 10 * (suit == TRUMPS), -2 * over)
            own += 12 * (w[KILLER + 8 * left + seat] == card) + (w[HISTORY + card] * 20 >> 10)
            w[place] = own << 6 | 63 - card
            place += 1


@inline
def list_answers(
    w: Words, seat: int, live: int, left: int, cards: int, led: int, best: int, to_come: int
) -> None:
    """Write `merit << 6 | card` for each card to this depth's list, for a seat that follows."""
    place = MOVES + 12 * left
    if not cards & ~(led & ~TRUMPS & (best >> 3) - 1):  # it can only follow and lose: lowest first
        while cards:
            w[place] = 63 - lowest(cards)
            cards &= cards - 1
            place += 1
        return
    hand, ours = w[HAND + seat], w[OUR_SEATS] >> seat & 1
    foes = live & either(ours, ~w[OUR_CARDS], w[OUR_CARDS])
    # The best card that each side has played to the trick, or may yet play.
    winning = (w[OUR_SEATS] >> (best & 7) & 1) == ours
    threat, support = either(winning, 0, best >> 3), either(winning, best >> 3, 0)
    other = seat
    for _ in range(to_come - 1):
        other = left_of(other, w[PLAYERS])
        could = following(w[HAND + other], led, w[FORCED]) & (led | TRUMPS)
        friend = (w[OUR_SEATS] >> other & 1) == ours
        threat, support = threat | either(friend, 0, could), support | either(friend, could, 0)
    threat = 1 << highest(threat | 1) >> (threat == 0)
    safe = support > threat
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        suit, bit = int(SUIT_OF[card]), 1 << card
        force, points = bit & (led | TRUMPS), POINTS[card] * (w[HONOURS] != 0)
        takes, over = force > threat, count(foes & suit & -bit)
        ruffs = (suit == TRUMPS) & (led != TRUMPS)
        if safe:  # the trick is the side's without this card: load it
            merit = (
                52 * (card == TEN) + 18 * points * (over != 0) - 50 * ruffs - 5 * (takes & winning)
            )
        else:  # take it, or else lose little and make the foes pay for it
            merit = either(takes, 40 + 30 * (card == TEN), -2 * points - 30 * ruffs)
            merit += 9 * ((force > best >> 3) & ~takes & ~winning)
        merit -= 6 * ((over == 0) & ~takes)
        merit += 4 * ((force == 0) & (hand & suit == bit) & (hand & TRUMPS != 0))  # makes a void
        w[place] = merit << 6 | 63 - card
        place += 1


@inline
def next_card(w: Words, left: int, listed: int) -> int:
    """Take the card of highest merit off the list, which has `listed` cards."""
    first = MOVES + 12 * left
    best = w[first + listed - 1]
    for place in range(first, first + listed - 1):
        best, w[place] = max(best, w[place]), min(best, w[place])
    return int(63 - (best & 63))


@inline
def reward_lead(w: Words, seat: int, left: int, card: int, sufficed: bool) -> None:
    w[HISTORY + card] += (either(sufficed, 1024, -1024) - w[HISTORY + card]) >> 4
    if sufficed:
        w[KILLER + 8 * left + seat] = card
