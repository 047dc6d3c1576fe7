"""Ask the same thing about two worlds that differ only in cards that the asker may not know."""

from dataclasses import replace
from urllib.parse import parse_qsl

from catchten import Game, records
from catchten.app.study.positions import query_of
from catchten.rules.unknown import filled_in
from simulation import surface
from simulation.rules import check


def no_reply_changes_with_cards_that_its_reader_may_not_know(sim):
    page = sim.page(lambda one: one.you["legal"] and len(one.you["seats"]) == 1)
    room = page and page.browser.host.context.rooms.loaded.get(page.id)
    if not room or room.table.game.turn not in page.you["seats"] or room._next_timer():
        return
    table, browser, game = room.table, page.browser, room.table.game
    other = filled_in(game.last_deal.seen_by(game.turn), sim.chance.getrandbits(32))
    twin = replace(table, game=game._ending_with(len(game.deals) - 1, other))
    on_device = browser.host is not sim.world.server
    reads = [
        name
        for name, route in surface.routes(on_device).items()
        if name.startswith("GET") and route.required == ["table_id"]
    ]

    def ask(*request, **values):
        return sim.world.run(sim.ask(browser, *request, **values))

    lag, sim.world.loop.lag = sim.world.loop.lag, int  # so that no time passes
    try:
        replies = []
        for room.table in (twin, table):
            sim.world.loop.call_soon(room.refresh)
            replies.append(
                [ask(name, table_id=table.id).body for name in reads]
                + [{**page.table["deal"], **page.you}]
            )
    finally:
        room.table, sim.world.loop.lag = table, lag
    for name, first, second in zip([*reads, "the socket"], *replies, strict=True):
        check(first == second, f"{name} depends on the hidden cards", table.id)

    def answers_to_guess(deal):
        position = dict(parse_qsl(query_of(deal.rewound(0), ())))
        while deal.turn is not None:
            deal = deal.play(deal.legal_cards[0])
        file = records.dumps(
            records.Record(Game(deal.rules).add(deal), "ABCDEFGH"[: deal.rules.players])
        )
        return ask("GET /api/analysis", **position).code, ask(
            "POST /api/reviews", file.encode()
        ).code

    check(
        answers_to_guess(game.last_deal) == answers_to_guess(other),
        "a true guess at the hands is answered differently",
        table.id,
    )
