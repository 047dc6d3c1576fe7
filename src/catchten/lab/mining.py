"""Find puzzles in play: one idea is clearly best on what the seat knows, and it is not obvious."""

import itertools
import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rich.console import Console
from rich.progress import track

from catchten import bots
from catchten.bots import heuristics
from catchten.coach import puzzles, review
from catchten.coach.comparison import compare
from catchten.coach.playouts import Playouts
from catchten.coach.puzzles import THEMES, Puzzle
from catchten.engine.model import policy
from catchten.engine.position import WIN
from catchten.rules import Card, Game, Rules, View
from catchten.rules.ruleset import MAX_TARGET

_TABLES = (Rules(4, 2), Rules(2), Rules(3), Rules(4, 2), Rules(4), Rules(5), Rules(6))
_EQUAL, _WORSE, _OBVIOUS = 0.4, 1.2, 2.0  # losses in points, where a game counts as WIN


def mine(count: int, seed: int, *, count_out: bool = False) -> str:
    """Find puzzles, and return their lines for `puzzles.jsonl`.

    The table sizes take turns, and a deal gives one at most.
    """
    seeds, found = itertools.count(seed << 32), list[Puzzle]()
    tables = itertools.islice(itertools.cycle(_TABLES), count)
    for rules in track(tables, total=count, console=Console(stderr=True), transient=True):
        # Leads would otherwise be half of all puzzles.
        themes = Counter(puzzle.theme for puzzle in found)
        wanted = {one for one in THEMES if one == "count_out" or themes[one] <= 0.3 * len(found)}
        games = (_dealt(rules, n, count_out=count_out) for n in seeds)
        found.append(next(p for game in games for p in _puzzles_in(game) if p.theme in wanted))
    return _lines(found)


def _lines(found: Iterable[Puzzle]) -> str:
    order = sorted(found, key=lambda p: (THEMES.index(p.theme), p.rating, p.id))
    rows = ({key: value for key, value in p._asdict().items() if value is not False} for p in order)
    return "".join(json.dumps(row) + "\n" for row in rows)


def _dealt(rules: Rules, seed: int, *, count_out: bool) -> Game:
    if not count_out:
        return Game(replace(rules, target=MAX_TARGET)).deal(seed)
    short = random.Random(seed).choices(range(1, 14), k=rules.sides)
    return Game(rules, start=[rules.target - points for points in short]).deal(seed)


def _puzzles_in(game: Game) -> Iterator[Puzzle]:
    while (seat := game.turn) is not None:
        view = game.view(seat)
        odds = policy(view)
        if len(odds) > 1 and (puzzle := _tried(game, view)):
            yield puzzle
        game = game.play(next(iter(odds)))


def _tried(game: Game, view: View) -> Puzzle | None:
    answers = _answers(Playouts(view, seed=1, deals=100))
    if not answers or len({card.suit for card in answers}) > 1:
        return None
    # A second search, much larger and on other deals, must agree. So must one with no network.
    second = Playouts(view, seed=2, deals=2000)
    if _answers(second) != answers or bots.create("ismcts:20000", 1).choose(view) not in answers:
        return None
    obvious = obvious_card(second)
    theme = _theme(second, second.appraisal().best, obvious)
    puzzle = rated(puzzles.of_position(game, theme, review.judged(game, obvious)))
    return puzzle if set(puzzle.answers) == set(map(str, answers)) else None


def obvious_card(playouts: Playouts) -> Card:
    """Return `beginner`'s card; or in the count-out, the one that makes most points."""
    if not playouts.to_win:
        return heuristics.choose(playouts.view)
    legal = playouts.view.legal_cards
    return max(legal, key=lambda card: playouts.estimate(playouts[card].margins).mean)


def rated(puzzle: Puzzle) -> Puzzle:
    """Rate a puzzle by how many of the levels, and of twenty very small searches, miss it."""
    view = puzzle.game.view(puzzle.game.turn or 0)

    def missed(name: str, seed: int) -> bool:
        return str(bots.create(name, seed).choose(view)) not in puzzle.answers

    levels = sum(missed(level, 0) for level in bots.LEVELS[1:])
    searches = sum(missed("ismcts:60", seed) for seed in range(20))
    return puzzle._replace(rating=800 + 100 * levels + 20 * searches)


def _answers(playouts: Playouts) -> list[Card]:
    """Return the equally good cards that answer a puzzle.

    There are none if any other card is not clearly worse, or if the obvious card loses too little.
    """
    unit = WIN if playouts.to_win else 1
    losses = playouts.appraisal().losses
    answers = [card for card, loss in losses.items() if unit * loss.mean <= _EQUAL]
    others = [loss for card, loss in losses.items() if card not in answers]
    clear = all(loss.mean >= max(_WORSE / unit, 2 * loss.error) for loss in others)
    return answers if clear and unit * losses[obvious_card(playouts)].mean >= _OBVIOUS else []


def _theme(playouts: Playouts, best: Card, obvious: Card) -> str:
    told, trick = compare(playouts, best, obvious).difference, playouts.view.trick
    assert told
    assert trick
    if playouts.to_win:
        return "count_out"
    if told.column == "ten":
        return "save_ten" if told.measure == "loses" else "catch_ten"
    if not trick.cards:
        return "lead"
    return "take" if trick.after(best).best == best else "hold_back"


def checked(puzzle: Puzzle) -> Puzzle:
    """Judge a puzzle again. It is retired if the tempting card is no longer wrong."""
    game = puzzle.game
    verdict = review.judged(game, Card.parse(puzzle.tempting))
    now = rated(puzzles.of_position(game, puzzle.theme, verdict))._replace(id=puzzle.id)
    wrong = [str(card) for card in game.legal_cards if str(card) not in now.answers]
    if wrong and puzzle.tempting not in wrong:  # an old link must still make sense
        return checked(puzzle._replace(tempting=wrong[0], retired=True))
    return now._replace(retired=puzzle.retired or not wrong)


if __name__ == "__main__":
    # Puzzles are only ever added, since their links are out in the world.
    mined = mine(int(sys.argv[1]), int(sys.argv[2]), count_out=sys.argv[3:] == ["count_out"])
    new = (Puzzle(**json.loads(line)) for line in mined.splitlines())
    print(_lines(map(checked, ({p.id: p for p in new} | puzzles.mined()).values())), end="")
