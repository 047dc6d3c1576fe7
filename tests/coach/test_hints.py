"""Each reason is a claim. Here it is checked against the real hands, which the hint never saw."""

from collections import Counter

import pytest
from helpers import EVERY_RULES, cards, dealt, label, play, play_randomly, rearranged

from catchten import Card, Game, Rank, Rules, coach
from catchten.coach.hints import explain
from catchten.locale import catalogue


def takers(deal):
    """Every card that can end up taking the trick in play, however the others play to it."""
    number = len(deal.tricks)

    def ends(deal):
        if len(deal.tricks) > number:
            return {deal.tricks[number].best}
        highest = {c.suit: c for c in reversed(deal.legal_cards)}.values()
        return set().union(*(ends(deal.play(card)) for card in highest))

    return ends


def claims(game, card):
    deal, seat, rules = game.last_deal, game.turn, game.rules
    trick, trumps, hand = deal.trick, deal.trumps, deal.hand(seat)
    ten, after, ends = Card(Rank.TEN, trumps), deal.play(card), takers(deal)
    others = [c for s in range(rules.players) if s != seat for c in deal.hand(s)]
    higher = [
        c for c in others if c.suit == card.suit and c.strength(trumps) > card.strength(trumps)
    ]
    on_top, rest = trick.after(card).best == card, [c for c in hand if c != card]
    could_beat = any(trick.after(c).best == c for c in deal.legal_cards)
    partners = set(rules.seats_of(rules.side_of(seat))) - {seat}
    foes_ten = any(c == ten and s not in (seat, *partners) for s, c in trick.plays)
    captor = rules.honours == "captor"
    return {
        "forced": lambda: deal.legal_cards == (card,),
        "best": lambda: len(deal.legal_cards) > 1,
        "bank_ten": lambda: captor and ends(after) == {ten} == {card},
        "give_ten": lambda: card == ten and trick.taker in partners and ends(after) == {trick.best},
        "risk_ten": lambda: captor and card == ten and on_top and trick.led != trumps,
        "keep_ten": lambda: captor and ten in rest and not _ten_is_safe(game),
        "hunt_ten": lambda: (
            all(c != ten for _, c in deal.plays) and card.points(trumps) in (2, 3, 4, 11)
        ),
        "catch_ten": lambda: captor and foes_ten and ends(after) == {card},
        "cover_ten": lambda: captor and foes_ten and on_top,
        "top_trump": lambda: card.suit == trumps and not higher,
        "draw_trumps": lambda: (
            card.suit == trumps and not trick.cards and all(map(trick.must_follow, trick.seats))
        ),
        "partner_trumps": lambda: any(
            all(c.suit != card.suit for c in deal.hand(s)) for s in partners
        ),
        "top_of_suit": lambda: card.suit != trumps and not higher and not trick.cards,
        "make_void": lambda: (
            card.suit not in {c.suit for c in rest} and trumps in {c.suit for c in rest}
        ),
        "lead_low": lambda: any(c.suit == card.suit and c.rank > card.rank for c in rest),
        "keep_trumps": lambda: card.suit != trumps and any(c.suit == trumps for c in rest),
        "trump_it": lambda: (
            card.suit == trumps and on_top and all(c.suit != trick.led for c in hand)
        ),
        "take_it": lambda: ends(after) == {card},
        "go_high": lambda: on_top and trick.after(card).turn is not None,
        "partner_leads": lambda: trick.taker in partners and not on_top,
        "duck": lambda: could_beat and not on_top,
        "spare": lambda: not could_beat and any(c.suit == card.suit for c in rest),
        "cannot_beat": lambda: not could_beat,
    }


def _ten_is_safe(game):
    """Whether the seat could know that the Ten, played now, goes to its own side."""
    view = game.view(game.turn)
    after = view.trick.after(Card(Rank.TEN, view.trumps))
    ours = game.rules.side_of(after.taker) == view.side
    rivals = {game.rules.side_of(seat) for seat in after.seats[len(after.cards) :]} - {view.side}
    return ours and (not rivals or after.best.points(view.trumps) == 11)


def test_every_kind_of_reason_is_true_wherever_it_is_given():
    given = Counter()
    for number, rules in enumerate(EVERY_RULES * 2 + [Rules(4, 2), Rules(5)] * 40):
        game = Game(rules).deal(number)
        while game.turn is not None:
            for card in game.legal_cards:
                hint = explain(game.view(game.turn), card)
                assert claims(game, card)[hint.reason](), (hint, game.last_deal, label(rules))
                given[hint.reason] += 1
                assert "None" not in hint.message("en").replace("None of", "") + hint.message("it")
            game = play_randomly(game, number, 1)
    assert set(given) == {key[7:] for key in catalogue("en") if key.startswith("reason.")}


def test_the_ten_goes_to_the_partners_jack_with_that_reason():
    game = dealt(Rules(4, 2), "JH", "6H", "TH 8H 6C 7C 9C KC 6D 8D JD", turned="7H")
    hint = coach.hint(play(game, "JH 6H").view(2))
    assert (hint.card,) == cards("TH")
    assert hint.message() == "Your partner's Jack of hearts takes this trick: give it the Ten."


@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(3)], ids=label)
def test_the_unseen_cards_do_not_change_the_advice(rules):
    game = play_randomly(Game(rules).deal(3), 3, rules.players)
    view, other = game.view(game.turn), rearranged(game, game.turn, 1).view(game.turn)
    assert (coach.hint(view), coach.appraise(view)) == (coach.hint(other), coach.appraise(other))
