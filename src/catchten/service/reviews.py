"""A review is a copy of a game's finished deals, so its link leads to no live table or card."""

import hashlib
from functools import lru_cache, partial

from catchten import records
from catchten.coach import review
from catchten.records import Record, text
from catchten.rules import CatchTenError, Game
from catchten.service import games
from catchten.service.caller import Caller
from catchten.service.errors import LimitError, NotFoundError
from catchten.service.registry import Registry
from catchten.service.replies import Found, Study
from catchten.service.requests import PlayOn
from catchten.service.study import study
from catchten.tables.errors import TableError
from catchten.tables.kinds import practice

MOST_DEALS = 300


async def of_table(registry: Registry, caller: Caller, table_id: str) -> Found:
    table = (await games.visit(registry, caller, table_id)).table
    if not table.policy.allows_review:
        raise TableError("no_review")
    return await _keep(registry, caller, table.record(None, caller.say))


async def of_file(registry: Registry, caller: Caller, file: bytes) -> Found:
    return await _keep(registry, caller, await registry.pool.run(partial(_read_upload, file)))


def _read_upload(file: bytes) -> Record:
    """Deals are counted before they are replayed, since a megabyte of them would take seconds."""
    for key, value in text.parse(file).items():
        if key.strip().lower() == "deals" and isinstance(value, list) and len(value) > MOST_DEALS:
            raise LimitError("too_many_deals", most=MOST_DEALS)
    return records.loads(file)


async def _keep(registry: Registry, caller: Caller, record: Record) -> Found:
    if not review.reviewable(record.game):
        raise CatchTenError("nothing_to_review")
    game = Game(record.game.rules, start=record.game.start)
    for deal in record.game.deals[: len(record.game.scores)]:
        game = game.add(deal)
    names = tuple(name[:60] for name in record.players)
    file, owner = records.dumps(Record(game, names)), caller.players[0]
    review_id = hashlib.sha256((owner + file).encode()).hexdigest()[:20]
    await registry.store.keep_review(review_id, owner, file)
    return {"id": review_id}


_read = lru_cache(maxsize=64)(records.loads)


async def record_of(registry: Registry, review_id: str) -> Record:
    file = await registry.store.review(review_id) if review_id.isalnum() else None
    if file is None:
        raise NotFoundError("no_page")
    return await registry.pool.run(partial(_read, file))


async def deal(registry: Registry, review_id: str, number: int) -> Study:
    record = await record_of(registry, review_id)
    played = review.finished_deal(record.game, number)
    return study(record.players, played, number, range(len(played.plays) + 1))


async def moment(
    registry: Registry, caller: Caller, review_id: str, number: int, seat: int, cards: int
) -> review.MomentData:
    game = (await record_of(registry, review_id)).game
    found = await registry.pool.run(partial(review.moment, game, number, seat, cards))
    return found.as_data(caller.say.code)


async def play_on(registry: Registry, caller: Caller, review_id: str, start: PlayOn) -> Found:
    whole = (await record_of(registry, review_id)).game
    game = review.rewound(whole, start.deal, start.cards_played)
    events = practice.opening(caller.players[0], game, start.seat, start.level)
    return {"id": await registry.open(events)}
