"""Ways to set up a table, shared by the tests."""

import os
import random
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies as st

from catchten import Card, Deal, Game, Rules, records

ROOT = Path(__file__).parent.parent
RECORDS = ROOT / "tests" / "records"
CATCHTEN = [sys.executable, "-m", "catchten"]

TABLES = [
    Rules(players, sides, ruleset=ruleset)
    for ruleset, most in (("italian", 6), ("classic", 8))
    for players in range(2, most + 1)
    for sides in range(2, players + 1)
    if players % sides == 0
]
EVERY_RULES = [
    Rules(table.players, table.sides, ruleset=table.ruleset, honours=honours, must_trump=must)
    for table in TABLES
    for honours in ("captor", "holder")
    for must in (False, True)
]
seeds = st.integers(0, 2**32)


def label(rules):
    return f"{rules.ruleset}-{rules.players}-{rules.sides}-{rules.honours}-{rules.must_trump:d}"


def cards(text):
    return tuple(Card.parse(word) for word in text.split())


def load(name):
    return records.load(RECORDS / "valid" / f"{name}.toml").game


def play(game, text):
    for card in cards(text):
        game = game.play(card)
    return game


def play_randomly(game, seed, count=36):
    chance = random.Random(seed)
    for _ in range(count):
        if game.turn is not None:
            game = game.play(chance.choice(game.legal_cards))
    return game


def whole_game(rules, seed):
    game = Game(rules)
    while not game.winners:
        game = play_randomly(game.deal(seed), seed)
    return game


def dealt(rules, *hands, turned, seed=0, start=None):
    """A game in which seat 0 leads. The hands are filled up from the rest of the pack."""
    named = [list(cards(hand)) for hand in hands] + [[] for _ in range(rules.players - len(hands))]
    if Card.parse(turned) not in named[-1]:
        named[-1].append(Card.parse(turned))
    rest = [card for card in rules.pack if not any(card in hand for hand in named)]
    random.Random(seed).shuffle(rest)
    dealer = rules.players - 1
    for seat, hand in enumerate(named):
        hand += [rest.pop() for _ in range(rules.hand_size(seat, dealer) - len(hand))]
    deal = Deal(rules, dealer, Card.parse(turned), [[hand] for hand in named])
    return Game(rules, start=start).add(deal)


def rearranged(game, seat, seed):
    """The same play, with the cards that `seat` cannot see dealt another way that fits it."""
    deal, chance = game.last_deal, random.Random(seed)
    known = deal.seen_by(seat).hands
    while True:
        unseen = list(game.view(seat).unseen)
        chance.shuffle(unseen)
        hands = [[[c or unseen.pop() for c in hand] for hand in hands] for hands in known]
        other = Game(game.rules, start=game.totals)
        other = other.add(Deal(game.rules, deal.dealer, deal.turned, hands))
        try:
            return play(other, " ".join(str(card) for _, card in deal.plays))
        except ValueError:
            continue


def catchten(*words, typed="", encoding="utf-8", **env):
    """Run the real command."""
    return subprocess.run(
        [*CATCHTEN, *map(str, words)],
        input=typed,
        capture_output=True,
        encoding=encoding,
        env={**os.environ, "PYTHONIOENCODING": encoding, "COLUMNS": "120", **env},
        timeout=300,
    )
