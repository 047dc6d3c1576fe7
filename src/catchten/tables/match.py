"""The score of a match, which goes on from a game to its rematch."""

from catchten.tables import events as e
from catchten.tables import messages
from catchten.tables.table import Table


def score(table: Table) -> messages.Match | None:
    """Return the match score, or None for a game on its own."""
    return _score(table) if table.score_so_far or table.setup.best_of > 1 else None


def score_after(table: Table) -> e.MatchScore:
    now = _score(table)
    games = now["games"] if now["winner"] is None else [0] * len(now["games"])
    players = list(table.sitters) if any(table.sitters) else []
    return e.MatchScore(previous=table.id, games=games, matches=now["matches"], players=players)


def _score(table: Table) -> messages.Match:
    """Add this game to the match score.

    Sides that are level on enough games play on until one is ahead.
    """
    none, before, best_of = [0] * table.game.rules.sides, table.score_so_far, table.setup.best_of
    games, matches = (before.games, before.matches) if before else (none, none)
    games = [won + (side in table.game.winners) for side, won in enumerate(games)]
    most = max(games)
    winner = games.index(most) if 1 < best_of < 2 * most and games.count(most) == 1 else None
    matches = [won + (side == winner) for side, won in enumerate(matches)]
    return {"games": games, "matches": matches, "winner": winner}
