"""The app on its own."""

import asyncio
import subprocess
import sys
import threading

import pytest
from memory import Page, caller, new_context
from pydantic import TypeAdapter
from pydantic_core import to_json

from catchten import CatchTenError, Game, Rules, records
from catchten.app.games import access, opening
from catchten.app.games.requests import NewTable
from catchten.app.study import advice, reviews
from catchten.app.study.requests import PlayOn
from catchten.tables import kinds, openings
from catchten.tables.commands import NewSetup
from catchten.tables.messages import Message

ADA = caller("ada")
NEW_KIND = """
from catchten.tables.table import Policy

class Private(Policy):
    allows_undo = allows_watching = False

    def allows_hints(self, table):
        return False

    def next_deal(self, table, chance):
        return table.game.deal(seed=5).last_deal

    def is_over(self, table):
        return len(table.game.deals) == 2

POLICY = Private()
"""


def test_a_whole_game_with_an_undo_a_hint_and_a_review_needs_no_server(monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")

    async def story():
        context = new_context()
        new = NewTable(setup=NewSetup(sides=2, level="beginner"), start=True)
        table = (await opening.open_game(context, ADA, new))["id"]
        page = await Page().open(context, ADA, table)
        await page.until(lambda: page.you["legal"])
        hand = page.you["hands"]
        await page.send("play", card=(await advice.hint(context, ADA, table))["card"])
        assert page.you["hands"] != hand
        assert (await page.send("undo"), page.you["hands"]) == ("ack", hand)
        await page.finish()
        for message in page.heard:
            TypeAdapter(Message).validate_json(to_json(message), strict=True, extra="forbid")

        context = new_context(context.store)  # as after a restart
        game = records.loads((await access.game_file(context, ADA, table)).content.decode()).game
        assert (list(game.totals), list(game.winners)) == (
            page.table["totals"],
            page.table["winners"],
        )
        review = (await reviews.of_table(context, ADA, table))["id"]
        frames = (await reviews.deal(context, ADA, review, 0))["frames"]
        choice = next(n for n, frame in enumerate(frames) if len(frame["legal"]) > 1)
        seat = frames[choice]["deal"]["turn"]
        moment = await reviews.moment(context, ADA, review, 0, seat, choice)
        assert set(moment["verdict"]["cards"]) == set(frames[choice]["legal"])
        start = PlayOn(deal=0, seat=seat, cards_played=choice, level="beginner")
        practice = await reviews.play_on(context, ADA, review, start)
        again = await Page().open(context, ADA, practice["id"])
        assert again.you["legal"] == frames[choice]["legal"]

    asyncio.run(story())


def test_a_new_kind_of_table_is_one_new_file(tmp_path, monkeypatch):
    (tmp_path / "private.py").write_text(NEW_KIND)
    monkeypatch.setattr(kinds, "__path__", [*kinds.__path__, str(tmp_path)])

    async def refusal(work):
        with pytest.raises(CatchTenError) as caught:
            await work
        return caught.value.code

    async def story():
        context, game = new_context(), Game(Rules(2, target=999)).deal(5)
        events = openings.prepared("ada", game, game.turn, "random", "private")
        table = (await context.rooms.open(ADA, events))["id"]
        page = await Page().open(context, ADA, table)
        assert await refusal(advice.hint(context, ADA, table)) == "no_hints"
        await page.send("play", card=page.you["legal"][0])
        assert await page.send("undo") == "nothing_to_undo"
        await page.finish()
        assert (len(page.table["points"]), page.table["winners"]) == (2, [])
        assert await page.send("rematch") == "not_now"
        for look in (access.visit, access.game_file, reviews.of_table):
            assert await refusal(look(context, caller("nino"), table)) == "no_watching"

    asyncio.run(story())


def test_the_service_loads_nothing_that_a_browser_lacks():
    script = """
import pkgutil, sys, catchten.app, catchten.tables
for package in (catchten.app, catchten.tables):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        __import__(module.name)
print(*{"sqlalchemy", "starlette", "numba", "numpy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
