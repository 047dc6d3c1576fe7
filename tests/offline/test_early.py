"""A first deal that the page plays by itself, against the same deal in the service."""

import json
import subprocess
from itertools import cycle, islice
from pathlib import Path

import pytest
from helpers import EVERY_RULES
from pydantic_core import to_json
from servers import needs

from catchten.client.constants import constants
from catchten.offline.build import early
from catchten.offline.early import EarlyGame
from catchten.tables.commands import NewSetup
from catchten.tables.log import table_after, to_writes
from catchten.tables.views import setup_view


@pytest.fixture(scope="module")
def facts(site):
    return early.facts()


def played_by_a_page(facts, folder, count):
    extras = cycle([("beginner", 1), ("casual", 3)] * 99 + [("keen", 1), ("master", 1)])
    setups = [
        setup_view(NewSetup(**vars(rules), level=level, best_of=best_of).checked())
        for rules, (level, best_of) in islice(zip(cycle(EVERY_RULES), extras), count)
    ]
    given = folder / "given.json"
    given.write_bytes(to_json({"facts": facts, "constants": constants("en"), "setups": setups}))
    command = [needs("node"), Path(__file__).with_name("first_deals.mjs"), given]
    return map(json.loads, subprocess.check_output(command).splitlines())


def comparable(update):
    """Only the service offers to play out the rest, and a table's code is of no use on a device."""
    return update | {"table": update["table"] | {"code": ""}, "you": update["you"] | {"settled": 0}}


def test_a_thousand_deals_send_the_page_the_same_both_ways(facts, tmp_path):
    deals = undos = 0
    for one in played_by_a_page(facts, tmp_path, 1000):
        game = EarlyGame.model_validate_json(json.dumps(one["game"]))
        events, moves = game.events(early.PLAYER), len(game.moves)
        table = table_after(events[:-moves])
        for update, event in zip(one["updates"], [None, *events[-moves:]], strict=True):
            table = to_writes(table, [event], 0)[0].table if event else table
            assert comparable(update) == comparable(early.update_of(table))
        deals, undos = deals + 1, undos + game.moves.count("undo")
    assert deals == 1000
    assert undos > 100


def test_the_service_carries_on_from_a_game_that_is_handed_over_in_any_number_of_steps(
    facts, tmp_path, world
):
    [one], device = played_by_a_page(facts, tmp_path, 1), world.device()
    turns = [n for n, update in enumerate(one["updates"]) if update["you"]["legal"]]
    for count in (turns[1], turns[3], turns[2], turns[3]):
        game = one["game"] | {"moves": one["game"]["moves"][:count], "face": "fox"}
        assert device.post("early", game).code == "ok"
    page = device.attend(game["id"])
    assert page.table["seats"][0]["face"] == "fox"
    assert page.table["deal"] == one["updates"][turns[3]]["table"]["deal"]
    assert (device.games(), page.finish().phase) == ([game["id"]], "finished")


def test_a_card_that_the_rules_forbid_is_not_taken_over(facts, tmp_path, world):
    [one], device = played_by_a_page(facts, tmp_path, 1), world.device()
    moves = one["game"]["moves"]
    assert device.post("early", one["game"] | {"moves": [moves[0], moves[0]]}).code == "not_held"
    assert device.games() == []


def test_the_recorded_lesson_is_what_the_service_sends_and_goes_on_in_it(facts, world):
    device, moves = world.device(), []
    page = device.attend(device.post("lessons")["id"])
    while (step := facts["lesson"][" ".join(moves)])["next"]:
        if step["update"]["you"]["legal"]:
            world.until(lambda: page.you["legal"])
            assert comparable(page.update) == comparable(step["update"])
            page.send("play", card=step["next"][-1])
        moves.append(step["next"][-1])
    world.until(lambda: page.phase == "between")
    assert comparable(page.update) == comparable(step["update"])
    assert device.post("early", id="1" * 20, moves=moves).code == "ok"
    page = device.attend("1" * 20)
    assert (page.send("ready"), page.table["lesson"]["tip"]) == ("ack", "force")
