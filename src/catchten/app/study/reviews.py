"""A review is a copy of a game's finished deals, so its link leads to no live table or card."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from catchten import records
from catchten.app.core.caller import Caller, hashed
from catchten.app.core.errors import LimitError, NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.core.replies import Found
from catchten.app.games import access, locks
from catchten.app.study import layout
from catchten.app.study.replies import Example, Player, Study, Text
from catchten.app.study.requests import PlayOn
from catchten.app.study.store import Review, StudyContext
from catchten.coach import review
from catchten.records import Record, text
from catchten.records.reader import read_table
from catchten.rules import Card, CatchTenError, Game
from catchten.rules.cards import codes
from catchten.rules.ruleset import check_seat
from catchten.tables.events import Lock
from catchten.tables.kinds import practice
from catchten.tables.unaided import by_hand

MOST_DEALS = 300
_KEPT_PARSED = 64  # a review is asked for card by card


class Opened(NamedTuple):
    """A review as one reader sees it. `you` is their own seat, if they had one."""

    game: Game
    players: list[Player]
    you: int | None
    played_out: Sequence[Sequence[int]]
    lock: Lock | None


async def of_table(context: StudyContext, caller: Caller, table_id: str) -> Found:
    table = await access.with_deals(context, caller, table_id)
    own = table.seats_of(caller.at(table))
    work = partial(
        copy, caller.id, table.record(None, caller.say), own[0] if len(own) == 1 else None
    )
    made = await context.pool.run(work, Priority.HINT)
    faces, lock = [seat.face for seat in table.seats], locks.lock_of(table)
    made = made._replace(played_out=sorted(table.played_out), faces=faces, lock=lock)
    seats = [(seat.player, n) for n, seat in enumerate(table.seats) if seat.player and seat.name]
    await context.store.keep_review(made, seats)
    return {"id": made.id}


async def of_file(context: StudyContext, caller: Caller, file: bytes) -> Found:
    record = await context.pool.run(partial(read_upload, file), Priority.BULK)
    made = await context.pool.run(partial(copy, caller.id, record), Priority.BULK)
    await context.store.keep_review(made)
    return {"id": made.id}


async def text_of(context: StudyContext, file: bytes) -> Text:
    return {"text": await context.pool.run(partial(text.decode, file), Priority.BULK)}


def read_upload(file: bytes) -> Record:
    """Read a game file. Its deals are counted first, since a megabyte of them takes seconds."""
    table = text.parse(file)
    for key, value in table.items():
        if key.strip().lower() == "deals" and isinstance(value, list) and len(value) > MOST_DEALS:
            raise LimitError("too_many_deals", most=MOST_DEALS)
    return read_table(table)


def copy(owner: str, record: Record, seat: int | None = None) -> Review:
    if not (first := first_deal(record.game)):
        raise CatchTenError("nothing_to_review")
    game = Game(record.game.rules, start=record.game.start)
    for deal in record.game.deals[: len(record.game.scores)]:
        game = game.add(deal)
    names = tuple(name[:60].strip() or "?" for name in record.players)
    seats = record.seats and tuple(one[:60].strip() or "?" for one in record.seats)
    file = records.dumps(Record(game, names, seats=seats))
    return Review(id_of(owner, file), owner, file, seat, first)


def id_of(owner: str, file: str) -> str:
    return hashed(owner + file)[:20]


def first_deal(game: Game) -> str | None:
    for number in review.reviewable(game):
        return hashed(codes(card for _, card in review.finished_deal(game, number).plays))
    return None


async def open_review(context: StudyContext, caller: Caller, review_id: str) -> Opened:
    found = await context.store.review(review_id) if review_id.isalnum() else None
    if found is None:
        raise NotFoundError("no_page")
    parsed = context.parsed_reviews
    if (record := parsed.pop(found.file, None)) is None:
        record = await context.pool.run(partial(records.loads, found.file), Priority.REVIEW)
    parsed[found.file] = record
    if len(parsed) > _KEPT_PARSED:
        del parsed[next(iter(parsed))]
    if found.owner not in caller.players:
        await locks.check(context, caller, found.lock)
    you = found.seat if found.owner in caller.players else None
    players = layout.players_in(record, found.faces)
    return Opened(record.game, players, you, found.played_out or (), found.lock)


async def deal(context: StudyContext, caller: Caller, review_id: str, number: int) -> Study:
    game, players, you, _, lock = await open_review(context, caller, review_id)
    played = review.finished_deal(game, number)
    totals = review.rewound(game, number, 0).start
    shown = layout.study(players, played, totals, range(len(played.plays) + 1), you, number)
    if lock := await locks.in_force(context, lock):
        shown["position"] += f"&{urlencode(lock.model_dump())}"
    return shown


async def moment(
    context: StudyContext, caller: Caller, review_id: str, number: int, seat: int, cards: int
) -> review.MomentData:
    game, _, _, played_out, _ = await open_review(context, caller, review_id)
    graded = by_hand(played_out, number, seat, cards)
    work = partial(review.moment, game, number, seat, cards, graded=graded)
    return await context.pool.run(lambda: work().as_data(caller.say.code), Priority.REVIEW)


async def summary(
    context: StudyContext, caller: Caller, review_id: str, number: int, seat: int
) -> review.SummaryData:
    game, _, _, played_out, _ = await open_review(context, caller, review_id)
    run = context.pool.run
    check_seat(game.rules, seat)
    verdicts = {  # a job for each, so that other work can come between
        cards: await run(partial(review.verdict, game, number, cards), Priority.REVIEW)
        for cards in review.choices(game, number, seat)
        if by_hand(played_out, number, seat, cards)
    }
    return await run(partial(review.summary, game, number, verdicts), Priority.REVIEW)


async def example(
    context: StudyContext, caller: Caller, review_id: str, number: int, cards: int, card: str
) -> Example:
    """Show a typical deal in which the best card does better than `card`."""
    other = Card.parse(card)
    game, players, you, *_ = await open_review(context, caller, review_id)

    def work() -> Example:
        totals = review.rewound(game, number, cards).play(other).start  # it refuses a wrong card
        why = review.verdict(game, number, cards).why(other)
        return layout.example(players, why, totals, you, caller.say)

    return await context.pool.run(work, Priority.HINT)


async def play_on(context: StudyContext, caller: Caller, review_id: str, start: PlayOn) -> Found:
    whole, *_, lock = await open_review(context, caller, review_id)
    game = review.rewound(whole, start.deal, start.cards_played)
    events = practice.opening(
        caller.id, game, start.seat, start.level, whole.points[start.deal], lock
    )
    return await context.rooms.open(caller, events)
