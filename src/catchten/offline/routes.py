"""The server's routes that one player alone needs, each as the use case that it calls."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from catchten.app.challenges import daily, making, standings
from catchten.app.core.caller import Caller
from catchten.app.core.registry import Registry
from catchten.app.games import access, history, leaving, opening
from catchten.app.players import profile
from catchten.app.study import advice, analysis, progress, puzzles, reviews
from catchten.app.study.requests import Position, Try
from catchten.offline import links
from catchten.rules import Card


class File(NamedTuple):
    name: str
    kind: str
    data: bytes


class Link(NamedTuple):
    """From the root of the site; None for what only a server can share."""

    path: str | None


async def _no_link() -> Link:
    return Link(None)


async def _network() -> Any:
    return {"reopen": False}


async def _game_file(registry: Registry, caller: Caller, table_id: str) -> File:
    text = await access.game_file(registry, caller, table_id)
    return File(f"catchten-{table_id[:6]}.toml", "application/toml", text.encode())


async def _export(registry: Registry, caller: Caller) -> File:
    from catchten.app.data import export

    pieces = export.export(
        registry, caller, datetime.fromtimestamp(registry.clock.now()).astimezone().tzinfo or UTC
    )
    return File("catchten.zip", "application/zip", b"".join([one async for one in pieces]))


async def _import(registry: Registry, caller: Caller, archive: bytes) -> Any:
    from catchten.app.data import importing

    return await importing.import_all(registry, caller, archive, lambda: None)


async def _erase(registry: Registry) -> None:
    await registry.store.erase(registry.new_id())  # type: ignore[attr-defined]
    await registry.delete(*registry.rooms)


async def _review_example(
    registry: Registry, caller: Caller, review_id: str, number: int, cards: int, card: str
) -> Any:
    return await reviews.example(registry, caller, review_id, number, cards, Card.parse(card))


async def _analysis_link(position: Position) -> Link:
    return Link(f"analysis/#{position.query()}")


async def _puzzle(registry: Registry, caller: Caller, puzzle_id: str) -> Any:
    return puzzles.position(await puzzles.find(registry, caller, puzzle_id))


async def _solution(registry: Registry, caller: Caller, puzzle_id: str) -> Any:
    return await puzzles.solution(registry, caller, await puzzles.find(registry, caller, puzzle_id))


async def _try(registry: Registry, caller: Caller, puzzle_id: str, asked: Try) -> Any:
    found = await puzzles.find(registry, caller, puzzle_id)
    return await puzzles.attempt(registry, caller, found, asked.card)


async def _puzzle_example(registry: Registry, caller: Caller, puzzle_id: str, card: str) -> Any:
    found = await puzzles.find(registry, caller, puzzle_id)
    return await puzzles.example(registry, caller, found, Card.parse(card))


async def _today(registry: Registry) -> Any:
    return {"id": str(await daily.today(registry))}


async def _results(registry: Registry, caller: Caller, challenge_id: str, page: int = 1) -> Any:
    challenge = await daily.find_or_deal(registry, challenge_id)
    return await standings.comparison(registry, caller, challenge, max(1, page))


async def _challenge_link(registry: Registry, caller: Caller, challenge_id: str) -> Link:
    challenge = await daily.find_or_deal(registry, challenge_id)
    return Link(
        "today/" if challenge.day else f"c/#{await links.pack(registry, caller, challenge)}"
    )


_REVIEWED = "GET /api/reviews/{review_id}/deals/{number}"
ROUTES: dict[str, Callable[..., Awaitable[Any]]] = {
    "POST /api/tables": opening.open_game,
    "POST /api/lessons": opening.open_lesson,
    "POST /api/pads": opening.open_pad,
    "GET /api/tables/{table_id}/invite": _no_link,
    "GET /api/tables/{table_id}/file": _game_file,
    "GET /api/tables/{table_id}/par": advice.pars,
    "POST /api/tables/{table_id}/drop": leaving.drop,
    "POST /api/tables/{table_id}/remove": leaving.remove,
    "POST /api/tables/{table_id}/hint": advice.hint,
    "POST /api/tables/{table_id}/hint/example": advice.hint_example,
    "POST /api/tables/{table_id}/review": reviews.of_table,
    "POST /api/tables/{table_id}/challenge": making.of_game,
    "POST /api/reviews": reviews.of_file,
    "POST /api/reviews/text": reviews.text_of,
    "POST /api/reviews/{review_id}/table": reviews.play_on,
    _REVIEWED: reviews.deal,
    _REVIEWED + "/seats/{seat}": reviews.summary,
    _REVIEWED + "/seats/{seat}/cards/{cards}": reviews.moment,
    _REVIEWED + "/cards/{cards}/example": _review_example,
    "GET /api/analysis": analysis.analysis,
    "GET /api/analysis/lock": analysis.check_lock,
    "GET /api/analysis/link": _analysis_link,
    "GET /api/puzzles/{puzzle_id}": _puzzle,
    "GET /api/puzzles/{puzzle_id}/solution": _solution,
    "POST /api/puzzles/{puzzle_id}/try": _try,
    "GET /api/puzzles/{puzzle_id}/example": _puzzle_example,
    "POST /api/challenges": making.of_new_deals,
    "POST /api/challenges/received": links.receive,  # the server has no need of it
    "GET /api/challenges/daily": _today,
    "GET /api/challenges/{challenge_id}": _results,
    "POST /api/challenges/{challenge_id}/tables": daily.enter,
    "GET /api/challenges/{challenge_id}/link": _challenge_link,
    "GET /api/me/record": history.record,
    "GET /api/me/progress": progress.progress,
    "GET /api/me/profile": profile.profile,
    "POST /api/me/profile": profile.change,
    "GET /api/me/export": _export,
    "POST /api/me/import": _import,
    "POST /api/me/erase": _erase,
    "GET /api/network": _network,
}
