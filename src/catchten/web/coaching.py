"""The HTTP interface of the coach: hints, reviews and puzzles."""

import asyncio
import hashlib
from functools import lru_cache, partial
from typing import Any

from fastapi import APIRouter, Request, Response

from catchten import coach, records
from catchten.bots import heuristics
from catchten.coach import puzzles, review
from catchten.coach.hints import explain
from catchten.records import Record, text
from catchten.rules import Card, Deal, Game
from catchten.rules.cards import codes, sort_hand
from catchten.tables import events as e
from catchten.tables import openings, updates
from catchten.tables.table import Table, TableError
from catchten.web.api import Found, open_as
from catchten.web.limits import REVIEW_DEALS
from catchten.web.site import Site, ThisSite
from catchten.web.visitor import ThisVisitor, Visitor

router = APIRouter(prefix="/api")


class PlayOn(e.Model):
    deal: int
    seat: int
    cards_played: int
    level: str = "expert"


@router.post("/tables/{table_id}/hint")
async def hint(table_id: str, site: ThisSite, visitor: ThisVisitor) -> dict[str, Any]:
    room = await site.club.room(table_id)
    table, seat = room.table, room.table.game.turn
    if seat is None or seat not in table.seats_of(visitor.at(table)):
        raise TableError("not_your_turn")
    if not table.allows_hints:
        raise TableError("no_hints")
    advice = await site.analyse(visitor.address, partial(coach.hint, table.game.view(seat)))

    def note(now: Table) -> list[e.Event]:
        if now.moved_seq != table.moved_seq:
            raise TableError("stale")
        return [] if now.hinted and now.hinted[0] > now.moved_seq else [e.Hinted(seat=seat)]

    await room.act(note)
    return {"card": str(advice.card), "reason": advice.message(visitor.say.code)}


@router.post("/tables/{table_id}/review", status_code=201)
async def review_table(table_id: str, site: ThisSite, visitor: ThisVisitor) -> Found:
    table = (await site.club.room(table_id)).table
    return await _keep(site, visitor, table.record(None, visitor.say))


@router.post("/reviews", status_code=201)
async def review_file(
    request: Request, response: Response, site: ThisSite, visitor: ThisVisitor
) -> Found:
    """The body is a game file."""
    visitor.remember(request, response)
    record = await site.analyse(visitor.address, partial(_read_upload, await request.body()))
    return await _keep(site, visitor, record)


def _read_upload(file: bytes) -> Record:
    """Deals are counted before they are replayed, since a megabyte of them would take seconds."""
    for key, value in text.parse(file).items():
        if key.strip().lower() == "deals" and isinstance(value, list) and len(value) > REVIEW_DEALS:
            raise TableError("too_many_deals", most=REVIEW_DEALS)
    return records.loads(file)


async def _keep(site: Site, visitor: Visitor, record: Record) -> Found:
    """A review is a copy of the finished deals, so its link leads to no live table or card."""
    if not review.reviewable(record.game):
        raise TableError("nothing_to_review")
    site.allow_new(visitor.address)
    game = Game(record.game.rules, start=record.game.start)
    for deal in record.game.deals[: len(record.game.scores)]:
        game = game.add(deal)
    names = tuple(name[:60] for name in record.players)
    file, owner = records.dumps(Record(game, names)), visitor.players[0]
    review_id = hashlib.sha256((owner + file).encode()).hexdigest()[:20]
    await asyncio.to_thread(site.club.store.keep_review, review_id, owner, file)
    return Found(id=review_id)


_read = lru_cache(maxsize=64)(records.loads)


async def reviewed(site: Site, review_id: str) -> Record:
    return await asyncio.to_thread(lambda: _read(site.club.store.review(review_id)))


@router.get("/reviews/{review_id}/deals/{number}")
async def review_deal(review_id: str, number: int, site: ThisSite) -> dict[str, Any]:
    """The deal before each card, and after the last. Deals and seats count from 0."""
    record = await reviewed(site, review_id)
    deal = review.finished_deal(record.game, number)
    frames = [_frame(deal.rewound(cards), number) for cards in range(len(deal.plays) + 1)]
    return {**_scene(record, deal), "frames": frames}


@router.get("/reviews/{review_id}/deals/{number}/seats/{seat}/cards/{cards}")
async def review_moment(
    review_id: str, number: int, seat: int, cards: int, site: ThisSite, visitor: ThisVisitor
) -> dict[str, object]:
    """One card at a time, so that a review shows progress and takes turns with everyone else's."""
    game = (await reviewed(site, review_id)).game
    moment = await site.analyse(visitor.address, partial(review.moment, game, number, seat, cards))
    return moment.as_data(visitor.say.code)


@router.post("/reviews/{review_id}/table", status_code=201)
async def play_on(
    review_id: str,
    start: PlayOn,
    site: ThisSite,
    visitor: ThisVisitor,
    request: Request,
    response: Response,
) -> Found:
    game = review.rewound((await reviewed(site, review_id)).game, start.deal, start.cards_played)
    events = openings.practice(visitor.players[0], game, start.seat, start.level)
    return await open_as(visitor, events, site, request, response)


@router.get("/puzzles/{puzzle_id}")
async def puzzle(puzzle_id: str) -> dict[str, Any]:
    record = records.loads(puzzles.find(puzzle_id).file)
    deal = record.game.last_deal
    assert deal
    return {**_scene(record, deal), "frames": [_frame(deal, 0)]}


@router.get("/puzzles/{puzzle_id}/solution")
async def solution(puzzle_id: str, visitor: ThisVisitor) -> dict[str, Any]:
    found = puzzles.find(puzzle_id)
    view = found.game.view(found.game.turn or 0)
    reasons = {
        code: explain(view, Card.parse(code)).message(visitor.say.code) for code in found.answers
    }
    return {"answers": reasons, "gain": found.gain, "obvious": str(heuristics.choose(view))}


def _scene(record: Record, deal: Deal) -> dict[str, Any]:
    rules = deal.rules
    return {
        "names": record.players,
        "setup": vars(rules),
        "sides": [rules.side_of(seat) for seat in range(rules.players)],
        "tricks": [updates.trick_update(deal, trick) for trick in deal.tricks],
    }


def _frame(deal: Deal, number: int) -> dict[str, Any]:
    hands = [
        codes(sort_hand(deal.hand(seat), deal.trumps)).split() for seat in range(deal.rules.players)
    ]
    legal = [str(card) for card in deal.legal_cards]
    return {"deal": updates.deal_update(deal, number + 1), "hands": hands, "legal": legal}
