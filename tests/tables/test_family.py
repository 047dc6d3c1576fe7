"""Faces, hints for one seat, a big screen, and a host who does not sit."""

import pytest
from helpers import dealt, play_randomly
from pure import Sandbox

from catchten import Rules
from catchten.tables import decide
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds import game, rated
from catchten.tables.table import SCREEN


def lobby(opening=game.for_friends):
    box = Sandbox(opening("ada", e.Setup(players=3, target=1), "Ada"), ["ada", "nino"])
    assert box.send("nino", "sit", seat=1, name="Nino") == "ack"
    return box


def finish(box):
    while box.table.phase == "playing":
        box.apply([e.Played(card=str(box.table.game.legal_cards[0]))])


def test_a_face_and_hints_stay_with_a_person_who_moves_is_renamed_or_plays_again():
    box = lobby()
    assert box.send("nino", "choose_face", seat=1, face="fox") == "ack"
    assert box.send("ada", "allow_hints", seat=1, allowed=True) == "ack"
    assert box.send("nino", "sit", seat=2, name="Nino") == "ack"
    assert box.send("nino", "sit", seat=2, name="Nina") == "ack"
    box.send("ada", "start")
    finish(box)
    assert box.send("ada", "rematch") == "ack"
    [events] = box.opened.values()
    shown = [(seat["face"], seat["hints"]) for seat in Sandbox(events).view["seats"]]
    assert shown == [("", False), ("", False), ("fox", True)]


def test_a_face_and_hints_wait_for_one_who_was_removed_or_is_late_for_a_rematch():
    box = lobby()
    box.send("nino", "choose_face", seat=1, face="fox")
    box.send("ada", "allow_hints", seat=1, allowed=True)
    assert box.send("ada", "remove", seat=1) == box.send("ada", "readmit", number=0) == "ack"
    assert box.table.seats[1][-2:] == ("fox", True)
    box.send("ada", "start")
    finish(box)
    box.send("ada", "rematch")
    [events] = box.opened.values()
    again = Sandbox(events, ["ada"])
    again.send("ada", "start")
    assert again.table.seats[1].bot
    again.enter("nino")
    assert again.table.seats[1][-2:] == ("fox", True)


def test_whoever_takes_a_seat_next_has_neither_its_face_nor_its_hints():
    box = lobby()
    box.send("nino", "choose_face", seat=1, face="fox")
    box.send("ada", "allow_hints", seat=1, allowed=True)
    box.send("nino", "leave")
    box.send("bea", "sit", seat=1, name="Bea")
    assert box.table.seats[1][-2:] == ("", False)


def test_nobody_chooses_anothers_face_and_only_the_host_of_a_friendly_game_gives_hints():
    assert lobby().send("ada", "choose_face", seat=1, face="cat") == "not_seated"
    assert lobby().send("nino", "allow_hints", seat=1, allowed=True) == "host_only"
    assert lobby(rated.opening).send("ada", "allow_hints", seat=1, allowed=True) == "no_hints"


def test_hints_for_one_seat_are_for_that_seat_alone():
    box = Sandbox.playing(dealt(Rules(2), "AS", turned="7H"), "ada", "nino")
    box.send("ada", "allow_hints", seat=1, allowed=True)
    with pytest.raises(TableError, match="without hints"):
        decide.seat_to_hint(box.table, "ada")
    box.send("ada", "play", card="AS")
    assert decide.seat_to_hint(box.table, "nino") == 1


def test_a_screen_is_nobody_and_can_do_nothing():
    box = lobby()
    box.enter(SCREEN)
    assert (box.view["screen"], box.view["spectators"]) == (True, 0)
    assert box.send(SCREEN, "sit", seat=2, name="TV") == "not_seated"
    box.send("ada", "publish", public=True)
    assert not box.view["screen"]


def test_a_host_without_a_seat_deals_and_calls_the_rematch():
    box = lobby()
    assert box.send("ada", "remove", seat=0) == box.send("ada", "start") == "ack"
    finish(box)
    assert box.send("onlooker", "rematch") == "not_seated"
    assert box.send("ada", "rematch") == "ack"
    [events] = box.opened.values()
    again = Sandbox(events, ["ada", "nino"])
    assert (again.table.phase, again.table.host, again.table.people) == ("playing", "ada", ["nino"])


def test_the_view_has_the_points_that_a_deals_tricks_have_made_sure_of():
    game = dealt(Rules(2), "JH", "TH", turned="7H")
    box = Sandbox.playing(play_randomly(game, 1), "ada")
    assert box.view["deal"]["points"] == box.view["totals"]


def test_a_host_without_a_seat_is_no_spectator_and_takes_a_bots_seat_unasked():
    box = lobby()
    box.send("ada", "remove", seat=0)
    box.send("ada", "start")
    assert box.view["spectators"] == 0
    assert box.send("ada", "claim", seat=0, name="Ada") == "ack"
    assert (box.table.seats[0].player, box.table.claims) == ("ada", ())
