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
from catchten.coach import puzzles
from catchten.coach.comparison import compare
from catchten.coach.playouts import Playouts
from catchten.coach.puzzles import DIFFICULTIES, THEMES, Puzzle
from catchten.coach.solutions import obvious_card
from catchten.engine.model import policy
from catchten.engine.position import WIN
from catchten.rules import Card, Game, Rules, View
from catchten.rules.ruleset import MAX_TARGET

_TABLES = (Rules(4, 2), Rules(2), Rules(3), Rules(4, 2), Rules(4), Rules(5), Rules(6))
_EQUAL, _WORSE, _OBVIOUS = 0.4, 1.2, 2.0  # losses in points, where a game counts as WIN


def mine(count: int, seed: int, *, count_out: bool = False) -> str:
    """Lines for `puzzles.jsonl`. The table sizes take turns, and a deal gives one at most."""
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
    order = sorted(
        found, key=lambda p: (THEMES.index(p.theme), DIFFICULTIES.index(p.difficulty), p.id)
    )
    rows = ({key: value for key, value in p._asdict().items() if value} for p in order)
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
    finds = sum(bots.create("ismcts:60", seed).choose(view) in answers for seed in range(20))
    appraisal, obvious = second.appraisal(), obvious_card(second)
    gain = round(appraisal.losses[obvious].mean, 2 if second.to_win else 1)
    difficulty = DIFFICULTIES[(finds < 17) + (finds < 11)]
    puzzle = puzzles.of_position(
        game, _theme(second, appraisal.best, obvious), difficulty, answers, gain
    )
    return puzzle._replace(to_win=second.to_win)


def _answers(playouts: Playouts) -> list[Card]:
    """The equally good cards; none if any card is neither that nor clearly worse."""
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
    """Retired, if other weights have blurred the line between its answers and the rest."""
    playouts = Playouts(puzzle.game.view(puzzle.game.turn or 0), seed=3, deals=2000)
    unit, line = WIN if playouts.to_win else 1, (_EQUAL + _WORSE) / 2
    good = {str(c) for c, loss in playouts.appraisal().losses.items() if unit * loss.mean < line}
    sound = good == set(puzzle.answers) and str(obvious_card(playouts)) not in good
    return puzzle._replace(retired=puzzle.retired or not sound)


if __name__ == "__main__":
    # Puzzles are only ever added, since their links are out in the world.
    mined = mine(int(sys.argv[1]), int(sys.argv[2]), count_out=sys.argv[3:] == ["count_out"])
    new = (Puzzle(**json.loads(line)) for line in mined.splitlines())
    print(_lines(map(checked, ({p.id: p for p in new} | puzzles.mined()).values())), end="")
