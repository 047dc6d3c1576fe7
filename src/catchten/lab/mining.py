"""Find puzzles in play: one idea is clearly best on what the seat knows, and it is not obvious."""

import hashlib
import itertools
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console
from rich.progress import track

from catchten import bots, records
from catchten.bots import heuristics
from catchten.bots.levels import BOT_NAMES
from catchten.coach import Appraisal, appraise
from catchten.coach.comparison import compare
from catchten.coach.hints import difference
from catchten.coach.playouts import Playouts
from catchten.coach.puzzles import DIFFICULTIES, THEMES, Puzzle
from catchten.engine.net import lookahead
from catchten.rules import Card, Game, Rules, View
from catchten.rules.ruleset import MAX_TARGET

_TABLES = (Rules(4, 2), Rules(2), Rules(3), Rules(4, 2), Rules(4), Rules(5), Rules(6))
_EQUAL, _WORSE, _OBVIOUS = 0.4, 1.2, 2.0  # losses in points


def mine(count: int, seed: int) -> str:
    """The text of `puzzles.jsonl`. The table sizes take turns, and a deal gives one at most."""
    seeds, found = itertools.count(seed << 32), list[Puzzle]()
    tables = itertools.islice(itertools.cycle(_TABLES), count)
    for rules in track(tables, total=count, console=Console(stderr=True), transient=True):
        far = Game(replace(rules, target=MAX_TARGET))
        # Leads would otherwise be half of all puzzles.
        themes = Counter(puzzle.theme for puzzle in found)
        wanted = {theme for theme in THEMES if themes[theme] <= 0.3 * len(found)}
        found.append(next(puzzle for n in seeds for puzzle in _puzzles_in(far.deal(n), wanted)))
    found.sort(key=lambda p: (THEMES.index(p.theme), DIFFICULTIES.index(p.difficulty), p.id))
    return "".join(json.dumps(puzzle._asdict()) + "\n" for puzzle in found)


def _puzzles_in(game: Game, themes: set[str]) -> Iterator[Puzzle]:
    while (seat := game.turn) is not None:
        view = game.view(seat)
        card, obvious = next(iter(lookahead.instinct(view))), heuristics.choose(view)
        promising = len(view.legal_cards) > 1 and card != obvious
        if promising and (puzzle := _tried(game, view, obvious)) and puzzle.theme in themes:
            yield puzzle
        game = game.play(card)


def _tried(game: Game, view: View, obvious: Card) -> Puzzle | None:
    answers = _answers(appraise(view, seed=1, deals=150), obvious)
    if not answers or len({card.suit for card in answers}) > 1:
        return None
    # A second search, much larger and on other deals, must agree. So must `expert`.
    second = appraise(view, seed=2, deals=2000)
    if _answers(second, obvious) != answers or bots.create("expert", 1).choose(view) not in answers:
        return None
    finds = sum(bots.create("ismcts:60", seed).choose(view) in answers for seed in range(20))
    names = BOT_NAMES[: view.rules.players]
    file = records.dumps(records.Record(game.seen_by(view.seat), names))
    return Puzzle(
        id=hashlib.sha256(file.encode()).hexdigest()[:8],
        theme=theme(view, second.best, obvious),
        difficulty=DIFFICULTIES[(finds < 17) + (finds < 11)],
        answers=[str(card) for card in answers],
        gain=round(second.losses[obvious].mean, 1),
        file=file,
    )


def _answers(appraisal: Appraisal, obvious: Card) -> list[Card]:
    """The equally good cards; none if any card is neither that nor clearly worse."""
    losses = appraisal.losses
    answers = [card for card, loss in losses.items() if loss.mean <= _EQUAL]
    others = [loss for card, loss in losses.items() if card not in answers]
    clear = all(loss.mean >= max(_WORSE, 2 * loss.error) for loss in others)
    return answers if clear and losses[obvious].mean >= _OBVIOUS else []


def theme(view: View, best: Card, obvious: Card) -> str:
    told = difference(compare(Playouts(view), best, obvious))
    assert told
    assert view.trick
    if told.column == "ten":
        return "save_ten" if told.measure == "loses" else "catch_ten"
    if not view.trick.cards:
        return "lead"
    return "take" if view.trick.after(best).best == best else "hold_back"


if __name__ == "__main__":
    print(mine(count=245, seed=1), end="")
