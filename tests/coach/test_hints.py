"""A reason's claims, checked against the real hands and against playouts made card by card."""

import random
from collections import Counter
from pathlib import Path

import pytest
from helpers import EVERY_RULES, cards, dealt, label, play, play_randomly, rearranged

from catchten import Card, Game, Rank, Rules, coach, records
from catchten.bots.heuristics import outranks
from catchten.coach import hints, review
from catchten.coach.causes import causes
from catchten.coach.chapters import OF_REASON
from catchten.coach.clues import clue, clues
from catchten.coach.playouts import Playouts
from catchten.coach.verdict import judge
from catchten.engine.model import policy
from catchten.locale import catalogue
from catchten.rules.scoring import HONOUR_NAMES, STEPS

REVIEWS = Path(__file__).parent / "reviews"


def takers(deal, number):
    """Every seat that can end up taking a trick, however the opponents play to it."""
    if len(deal.tricks) > number:
        return {deal.tricks[number].taker}
    highest = {c.suit: c for c in reversed(deal.legal_cards)}.values()
    return set().union(*(takers(deal.play(card), number) for card in highest))


def claims(game, card, column):
    """What each cause says of playing `card`, in the real deal."""
    deal, seat, rules = game.last_deal, game.turn, game.rules
    trick, trumps, hand = deal.trick, deal.trumps, deal.hand(seat)
    honour = Card(HONOUR_NAMES.get(column, Rank.SIX), trumps)
    after, rest = trick.after(card), [c for c in hand if c != card]
    side = set(rules.seats_of(rules.side_of(seat)))
    gone = {*hand, *(c for _, c in deal.plays)}
    higher = [
        c
        for c in rules.pack
        if c not in gone and c.suit == card.suit and c.strength(trumps) > card.strength(trumps)
    ]
    on_top, trump = after.best == card, card.suit == trumps
    above = [c for c in rules.pack if c not in gone and c.suit == trumps]
    unbeatable = after.best.suit == trumps and all(
        c.strength(trumps) < after.best.strength(trumps) for c in above
    )
    sure = after.taker in side and (set(after.seats[len(after.cards) :]) <= side or unbeatable)
    if sure:
        assert takers(deal.play(card), len(deal.tricks)) <= side
    beats = trump and card.strength(trumps) > honour.strength(trumps)
    suits = {c.suit for c in rest}
    others = [c for c in rules.pack if c not in gone and c.suit == card.suit]
    may_have_it = [
        s
        for s in after.seats[len(after.cards) :]
        if s not in side and trumps not in deal.voids[s] and honour not in gone
        if deal.turned != honour or s == deal.dealer
    ]
    rivals = set(range(rules.players)) - side
    return {
        "bank": card == honour and sure and on_top,
        "give": card == honour and sure and not on_top,
        "risk": card == honour and on_top and trick.led not in (None, trumps) and bool(higher),
        "falls": card != honour or after.taker in side,
        "exposed": card != honour or sure,
        "secure": honour in trick.cards and on_top and sure,
        "cover": honour in trick.cards and after.taker in side,
        "hunt": honour not in gone and beats,
        "top_trump": trump and not higher and bool(above),
        "draw_trumps": trump and not trick.cards and bool(above),
        "partner_trumps": any(
            card.suit in deal.voids[s] and trumps not in deal.voids[s] for s in side - {seat}
        ),
        "avoid_void": not any(
            card.suit in deal.voids[s] and trumps not in deal.voids[s] for s in rivals
        ),
        "keep_lead": not above and (trump or not higher),
        "shut_out": not any(after.after(honour).best == honour for _ in may_have_it),
        "above": len(higher),
        "out": len(others),
        "top_of_suit": not higher,
        "make_void": not trump and card.suit not in suits and trumps in suits and bool(others),
        "keep_trumps": not trump,
        "trump_it": trump and on_top and trick.led not in {c.suit for c in hand},
        "take_it": on_top and sure,
        "go_high": on_top and after.turn is not None,
        "partner_leads": after.taker in side - {seat},
        "duck": not on_top,
    }


def tells_apart(game, cause, card, other, column):
    if cause in ("keep_catcher", "keep_guard", "keep_higher"):  # these name the card that is kept
        trumps = game.last_deal.trumps
        return other != card and other.suit == (card.suit if column == "cards" else trumps)
    own, its = (claims(game, one, column) for one in (card, other))
    if cause in ("go_higher", "fewer_above"):
        return own["above"] < its["above"]
    if cause == "keep_better":
        return own["above"] > its["above"]
    if cause == "more_out":
        return own["out"] > its["out"] and own["avoid_void"]
    if cause in ("risk_less", "lost_anyway"):
        trumps = game.last_deal.trumps
        cheaper = card.points(trumps) < other.points(trumps)
        at_risk = not (own["take_it"] or its["take_it"])
        return cheaper and at_risk if cause == "risk_less" else card == (Rank.TEN, trumps)
    key = {"keep_ten": "exposed", "catch_ten": "secure"}.get(cause, cause.removesuffix("_ten"))
    return own[key] and not its[key]


def test_every_cause_is_true_of_one_card_and_false_of_the_other():
    given, chance = Counter(), random.Random(1)
    for number, rules in enumerate(EVERY_RULES + [Rules(4, 2), Rules(5)] * 40):
        game = Game(rules).deal(number)
        while game.turn is not None:
            view = game.view(game.turn)
            for column in STEPS if len(view.legal_cards) > 1 else ():
                card, other = chance.sample(view.legal_cards, 2)
                for cause in causes(view, card, other, column):
                    assert tells_apart(game, cause, card, other, column), (cause, card, other, game)
                    given[cause] += 1
            game = play_randomly(game, number, 1)
    worded = {key[7:] for key in catalogue("en") if key.startswith("reason.")}
    assert set(given) == worded - {"forced", "best", "all_equal", "lost_anyway"}
    assert (set(OF_REASON), given.total() > 10_000) == ({*given, "lost_anyway"}, True)


def faults(count):
    tables = [Rules(4, 2), Rules(2), Rules(3), Rules(4), Rules(5), Rules(6, 3)]
    for number in range(10_000):
        game = Game(tables[number % 6], start=[number % 5 * 7] * tables[number % 6].sides).deal(
            number
        )
        while game.turn is not None and count:
            after = play_randomly(game, number, 1)
            if len(game.legal_cards) > 1:
                played = after.last_deal.plays[-1][1]
                verdict = judge(Playouts(game.view(game.turn), deals=60), played)
                if verdict.choice.grade != "good":
                    count -= 1
                    yield game, verdict
            game = after
        if not count:
            return


def test_no_reason_for_500_faults_is_equally_true_of_both_cards_and_few_are_figures_alone():
    causeless = 0
    for game, verdict in faults(500):
        why = verdict.why()
        causeless += why.reason == "best" and bool(why.difference.column)
        told = why.difference
        better, other = told.figures or told.chances
        digits = 1 if told.column == "cards" else 2
        assert round(better, digits) != round(other, digits), why.message()
        assert (better < other) == (told.measure in ("loses", "theirs"))
        if told.column:
            best, played = (verdict.cards[card].parts for card in (verdict.best, verdict.played))
            assert best[told.column] - played[told.column] == pytest.approx(
                max(best[column] - played[column] for column in STEPS)
            )
        assert why.reason == "best" or tells_apart(
            game, why.reason, why.card, told.other, told.column
        )
        assert "None" not in why.message("en") + why.message("it")
    assert causeless <= 500 / 20


def sample(name):
    return records.load(REVIEWS / f"{name}.toml").game


def worst(game):
    verdicts = [review.verdict(game, 0, cards) for cards in review.choices(game, 0, 0)]
    return max(verdicts, key=lambda verdict: verdict.choice.weight)


@pytest.mark.parametrize(
    ("name", "played", "begins", "cause"),
    [
        ("leads-the-ten", "TC", "You lose the trump Ten", "keep_ten"),
        ("wastes-the-jack", "JD", "You lose the trump Ten", "keep_guard"),
        ("queen-under-jack", "QS", "Your side gets the trump Ten", "keep_catcher"),
        ("ace-or-ten", "AH", "You lose the trump Ace", "lost_anyway"),
    ],
)
def test_a_reasons_figures_are_of_what_is_at_stake(name, played, begins, cause):
    verdict = worst(sample(name))
    assert (str(verdict.played), verdict.why().reason) == (played, cause)
    assert verdict.why().words("en")["figures"].startswith(begins)


@pytest.mark.parametrize(
    ("name", "cards_played", "cause"),
    [
        ("no-next-time", 30, "keep_trumps"),
        ("no-trump-out", 24, "keep_lead"),
        ("ten-under-jack", 15, "lost_anyway"),
    ],
)
def test_a_reason_says_nothing_that_the_cards_belie(name, cards_played, cause):
    assert review.verdict(sample(name), 0, cards_played).why().reason == cause


def test_a_clue_is_true_of_the_real_deal_and_leads_the_reason_only_if_it_changes_the_card():
    told = Counter()
    for number in range(400):
        game = play_randomly(Game(Rules(4, 2)).deal(number), number, 9 + number % 16)
        deal, view = game.last_deal, game.view(game.turn)
        for one in clues(view):
            played = dict([*deal.tricks, deal.trick][one.number - 1].plays)[one.seat]
            held = {card.suit for card in deal.hand(one.seat)}
            if one.kind == "void":
                assert one.against.suit not in {played.suit, *held}
            if one.kind == "no_higher":
                assert outranks(view, one.against, played)
        card, *others = policy(view)
        assert not any(clue(view, other) for other in others)
        if found := clue(view, card):
            told[found.kind] += 1
            suit = view.trumps if found.kind == "no_ten" else found.against.suit
            assert next(iter(policy(view, unnoticed=(found.seat, suit)))) != card
            why = coach.Hint(card, "best", None, hints.Difference(others[0], clue=found))
            assert f"trick {found.number}" in why.words("en")["reason"].split(". ")[0]
            assert why.words("it")["chapter"] == "read"
    assert {"void", "no_higher"} <= set(told)


def test_the_stated_figures_agree_with_playouts_made_through_the_rules():
    """At the opening lead every deal is equally likely, so a plain shuffle can stand in."""
    game = review.rewound(sample("leads-the-ten"), 0, 0)
    why = review.verdict(sample("leads-the-ten"), 0, 0).why()
    told, random_deals = why.difference, random.Random(1)
    known = [[[c for c in hand if c] for hand in seat] for seat in game.last_deal.seen_by(0).hands]
    for card, stated in zip((why.card, told.other), told.figures, strict=True):
        lost = 0
        for _ in range(150):
            rest = list(game.view(0).unseen)
            random_deals.shuffle(rest)
            hands = [[own + [rest.pop() for _ in range(9 - len(own))]] for [own] in known]
            deal = type(game.last_deal)(game.rules, 3, game.last_deal.turned, hands)
            one = Game(game.rules).add(deal).play(card)
            while one.turn is not None:
                one = one.play(next(iter(policy(one.view(one.turn)))))
            lost += one.scores[0].ten[1] > 0
        assert lost / 150 == pytest.approx(stated, abs=0.12)  # three standard errors


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_show_me_is_one_deal_that_fits_what_was_known_and_bears_the_reason_out(rules):
    shown = 0
    for number in range(200):
        if shown == 4:
            break
        played = 7 * number % (rules.cards_dealt - rules.players)
        game = play_randomly(Game(rules).deal(number), number, played)
        view = game.view(game.turn)
        why = judge(Playouts(view, deals=60), view.legal_cards[0]).why()
        if lines := hints.example(why):
            shown += 1
            (_, better), (_, other) = lines
            assert better.hands == other.hands
            for card, deal in lines:
                assert deal.plays[: len(view.plays) + 1] == (*view.plays, (view.seat, card))
                assert set(deal.rewound(len(view.plays)).hand(view.seat)) == set(view.hand)
            assert better.score.margin(view.side) > other.score.margin(view.side)
    assert shown


def test_the_ten_goes_to_the_partners_jack_with_that_reason():
    game = dealt(Rules(4, 2), "JH", "6H", "TH 8H 6C 7C 9C KC 6D 8D JD", turned="7H")
    hint = coach.hint(play(game, "JH 6H").view(2))
    assert hint == coach.Hint(*cards("TH"), "give_ten", *cards("JH"))
    assert hint.message().startswith(
        "Your partner's Jack of hearts takes this trick: give it the Ten. "
        "You lose the trump Ten 0% of the time if you play the Ten of hearts, and"
    )


@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(3)], ids=label)
def test_the_unseen_cards_do_not_change_the_advice(rules):
    def advice(view):
        hint = coach.hint(view)
        return hint, hint.message(), hints.example(hint), coach.appraise(view)

    game = play_randomly(Game(rules).deal(3), 3, rules.players)
    assert advice(game.view(game.turn)) == advice(rearranged(game, game.turn, 1).view(game.turn))
