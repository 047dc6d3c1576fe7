"""The pure table: commands in, events out, and timers as values."""

import random

import pytest
from helpers import TABLES, dealt, label, play, play_randomly, rearranged
from pure import Sandbox

from catchten import Game, Rules
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds import game as games
from catchten.tables.log import Entry, replay
from catchten.tables.table import Table
from catchten.tables.updates import Updates

TWO = dealt(Rules(2), "AS KS", "6S 7S", turned="7H")


def test_a_lobby_fills_with_bots_and_deals():
    box = Sandbox(games.for_friends("ada", e.Setup(), "Ada"))
    assert box.send("nino", "sit", seat=2, name=" Nino ") == "ack"
    assert box.send("nino", "start") == "host_only"
    assert box.send("ada", "start") == "ack"
    assert [(seat.name, seat.bot) for seat in box.table.seats] == [
        ("Ada", None),
        ("Flora", "expert"),
        ("Nino", None),
        ("Fiona", "expert"),
    ]
    assert (box.table.phase, box.table.among_people) == ("playing", True)


@pytest.mark.parametrize("rules", TABLES, ids=label)
def test_a_log_replays_to_the_same_table_after_cards_and_undos(rules):
    box, chance = Sandbox.playing(Game(rules).deal(1), *["ada"] * rules.players), random.Random(1)
    while box.table.phase != "finished":
        if box.table.phase == "between":
            assert box.send("ada", "ready") == "ack"
            assert box.wait() == 0
        elif chance.random() < 0.1 and box.own("ada")["can_undo"]:
            assert box.send("ada", "undo") == "ack"
        else:
            assert box.send("ada", "play", card=chance.choice(box.own("ada")["legal"])) == "ack"
    assert replay(Table("table"), box.entries) == box.table


def test_a_refused_command_changes_nothing():
    box = Sandbox.playing(TWO, "ada", "nino")
    before = box.table
    assert box.send("nino", "play", card="6S") == "not_your_turn"
    assert box.send("ada", "play", card="6S") == "not_held"
    assert box.send("ada", "play", card="AS", seq=before.seq - 1) == "stale"
    assert box.table is before


def test_views_do_not_depend_on_unseen_cards():
    game = play_randomly(Game(Rules(4, 2)).deal(3), 3, 6)
    first, second = (Sandbox.playing(one, "ada") for one in (game, rearranged(game, 0, 1)))
    assert {**first.view, "code": ""} == {**second.view, "code": ""}
    assert first.own("ada") == second.own("ada")
    assert first.own("stranger")["hands"] == {}


def test_a_bot_stands_in_45_seconds_after_a_player_goes():
    box = Sandbox.playing(TWO, "ada", "nino")
    box.exit("ada")
    assert box.wait() == 45
    assert (box.table.away, box.table.host, box.timer.kind) == ({"ada"}, "nino", "card")


def test_nothing_is_due_while_nobody_is_there():
    box = Sandbox.playing(TWO, "ada", "nino")
    box.exit("ada")
    box.exit("nino")
    assert box.timer is None


def test_an_unanswered_undo_is_refused_after_30_seconds():
    box = Sandbox.playing(play(TWO, "AS"), "ada", "nino")
    box.send("ada", "undo")
    assert box.own("nino")["must_vote"]
    assert box.wait() == 30
    assert (box.table.undo, len(box.table.game.last_deal.plays)) == (None, 1)


def test_a_log_that_breaks_the_rules_is_damaged():
    box = Sandbox.playing(TWO, "ada")
    with pytest.raises(TableError, match="damaged"):
        replay(box.table, [Entry(0, None, '{"type": "played", "card": "6S"}')])


@pytest.mark.parametrize("rules", TABLES, ids=label)
def test_an_update_that_reuses_parts_equals_one_built_afresh(rules):
    players = [f"p{seat // 2 * 2 if seat > 3 else seat}" for seat in range(rules.players)]
    box, chance = Sandbox.playing(Game(rules).deal(2), *players), random.Random(2)
    updates, readers = Updates(), [*players, "onlooker"]
    while box.table.phase == "playing":
        present = box.presence.present
        sent = updates.encode(box.table, present, box.changing, readers, warming=False)
        assert sent == Updates().encode(box.table, present, box.changing, readers, warming=False)
        one, turn = chance.choice(players), players[box.table.game.turn]
        if chance.random() < 0.1:
            box.exit(one) if one in present else box.enter(one)
        if chance.random() < 0.2:
            kind = chance.choice(["undo", "vote", "leave", "back"])
            box.send(one, kind, **{"agree": True} if kind == "vote" else {})
        else:
            box.apply([e.Played(card=chance.choice(box.own(turn)["legal"]))])
