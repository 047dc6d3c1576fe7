"""The lessons: prepared deals in which every seat follows a script. The pupil is in seat 0."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from catchten.rules import Card, Deal, Game, Rules
from catchten.rules.ruleset import MAX_TARGET

FIRST = "first"


class Stage(NamedTuple):
    """One step of a lesson: a tip, and each seat's scripted card (none where play is free)."""

    tip: str
    cards: tuple[Card, ...] = ()


class ScriptedDeal(NamedTuple):
    """A lesson's deal and scripted `tricks`, with tips for `free` play and for `after` the deal."""

    deal: Deal
    tricks: list[Stage]
    free: str
    after: str


class Script(NamedTuple):
    """The script of one lesson.

    `start` is the game before its first deal, and `level` that of the other seats.
    """

    start: Game
    level: str
    deals: list[ScriptedDeal]

    def stage(self, game: Game) -> Stage:
        now, played = self.deals[len(game.deals) - 1], game.last_deal
        if not played or game.turn is None:
            return Stage(now.after)
        number = len(played.tricks)
        return now.tricks[number] if number < len(now.tricks) else Stage(now.free)

    def card(self, game: Game) -> Card | None:
        """Return the card that the seat to play must play, if the lesson has one in mind."""
        cards = self.stage(game).cards
        return cards[game.turn] if cards and game.turn is not None else None


@cache
def scripts() -> dict[str, Script]:
    """Return the lessons by name, from `lessons.toml`."""
    found = {}
    text = files(__package__).joinpath("lessons.toml").read_text("utf-8")
    for name, one in tomllib.loads(text).items():
        players = len(one["deals"][0]["hands"])
        rules = Rules(players, 2) if "start" in one else Rules(players, 2, target=MAX_TARGET)
        deals = []
        for deal in one["deals"]:
            hands, dealer = [[_cards(hand)] for hand in deal["hands"]], deal["dealer"]
            tricks = [Stage(tip, _cards(cards)) for tip, cards in deal["tricks"].items()]
            dealt = Deal(rules, dealer, hands[dealer][0][-1], hands)
            deals.append(ScriptedDeal(dealt, tricks, deal.get("free", "rest"), deal["after"]))
        found[name] = Script(Game(rules, start=one.get("start")), one["level"], deals)
    return found


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, codes.split()))
