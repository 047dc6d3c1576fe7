"""A seat changes only as its people chose, and they are told."""

from dataclasses import replace

from helpers import dealt, play, play_randomly
from pure import Sandbox

from catchten import Rules
from catchten.tables import events as e
from catchten.tables.decide import MOST_EVENTS
from catchten.tables.kinds import game as games
from catchten.tables.log import to_writes
from catchten.tables.summary import Summary

TWO = dealt(Rules(2), "AS KS", "6S 7S", turned="7H")
THREE = dealt(Rules(3), "AS KS", turned="7H")
OVER = play_randomly(dealt(Rules(3, target=1), "AS", turned="7H"), 1)


def lobby(*others):
    box = Sandbox(games.for_friends("ada", e.Setup(), "Ada"), ["ada", *others])
    for seat, player in enumerate(others, 1):
        box.send(player, "sit", seat=seat, name=f"{player}{seat}", also=True)
    return box


def players(box):
    return [seat.player for seat in box.table.seats]


def test_of_two_who_share_a_device_the_one_who_is_named_changes_chair():
    box = lobby()
    box.send("ada", "sit", seat=1, name="Nino", also=True)
    assert box.send("ada", "sit", seat=2, name="Nino") == "ack"
    assert [seat.name for seat in box.table.seats] == ["Ada", "", "Nino", ""]


def rematch(box, asker):
    assert box.send(asker, "rematch") == "ack"
    return Sandbox(box.opened[box.table.rematch], [asker])


def test_removing_one_of_two_who_share_a_device_takes_that_seat_alone():
    for box in (lobby("nino", "nino"), Sandbox.playing(THREE, "ada", "nino", "nino")):
        assert box.send("ada", "remove", seat=2) == "ack"
        assert (players(box)[:3], box.own("nino")["barred"]) == (["ada", "nino", None], False)


def test_a_removal_can_be_lifted():
    box = lobby("nino")
    box.send("ada", "remove", seat=1)
    assert box.send("nino", "sit", seat=1, name="Nino") == "barred"
    assert (box.own("ada")["removed"], box.own("nino")["removed"]) == (["nino1"], [])
    assert box.send("nino", "readmit", number=0) == "host_only"
    assert box.send("ada", "readmit", number=0) == "ack"
    assert box.send("nino", "sit", seat=1, name="Nino") == "ack"


def test_a_leaver_is_not_seated_at_a_rematch_and_gets_no_result():
    box = Sandbox.playing(OVER, "ada", "nino", "leo")
    box.send("leo", "leave")
    new = rematch(box, "nino")
    assert (players(new), new.table.host) == (["ada", "nino", None], "ada")
    new.enter("ada")
    assert (new.table.phase, new.table.seats[2].bot) == ("playing", "expert")
    assert Summary.of(new.table).members == {"ada", "nino"}


def test_a_rematch_waits_for_the_others_and_then_gives_their_seats_to_bots():
    new = rematch(Sandbox.playing(OVER, "ada", "nino", "leo"), "ada")
    new.enter("nino")
    assert new.view["waiting"] == {"reason": "rematch", "seats": [2], "seconds": 45}
    assert (new.wait(), new.table.phase, players(new)) == (45, "playing", ["ada", "nino", None])


def test_the_host_has_the_lobby_back_on_returning():
    box = lobby("nino")
    box.exit("ada")
    assert (box.wait(), box.table.host) == (45, "nino")
    box.enter("ada")
    assert box.table.host == "ada"


def test_a_host_who_chose_to_leave_does_not_have_it_back():
    box = Sandbox.playing(TWO, "ada", "nino")
    box.send("ada", "leave")
    box.enter("ada")
    assert box.table.host == "nino"


def test_a_latecomer_gets_a_bots_seat_only_if_the_host_agrees():
    box = Sandbox.playing(THREE, "ada")
    assert box.send("nino", "claim", seat=0, name="Nino") == "seat_taken"
    for player, seat in (("nino", 1), ("leo", 2)):
        assert box.send(player, "claim", seat=seat, name=player) == "ack"
        assert (box.own(player)["claim"], box.own(player)["hands"]) == ("asked", {})
    assert box.send("nino", "admit", seat=1, agree=True) == "host_only"
    assert box.own("ada")["claims"] == [{"seat": 1, "name": "nino"}, {"seat": 2, "name": "leo"}]
    box.send("ada", "admit", seat=1, agree=True)
    box.send("ada", "admit", seat=2, agree=False)
    assert (players(box), len(box.own("nino")["hands"][1])) == (["ada", "nino", None], 10)
    assert box.send("leo", "claim", seat=2, name="Leo") == "claim_refused"
    assert Summary.of(box.table).why_not_counted(["nino"]) == ["joined_late"]


def test_an_undo_is_asked_once_a_card_and_the_clock_resumes():
    box = Sandbox.playing(play(TWO, "AS 6S"), "ada", "nino", timer=15)
    box.now += 5
    left = box.view["seconds_left"]
    box.send("ada", "undo")
    box.now += 8
    assert box.view["waiting"] == {"reason": "vote", "seats": [1], "seconds": 22}
    box.send("nino", "vote", agree=False)
    assert box.view["seconds_left"] == left
    assert (box.send("ada", "undo"), box.own("ada")["can_undo"]) == ("undo_once", False)
    box.send("ada", "play", card="KS")
    assert box.send("ada", "undo") == "ack"


def test_someone_elses_return_does_not_refill_the_clock():
    box = Sandbox.playing(THREE, "ada", "nino", "leo", timer=15)
    box.now += 10
    left = box.view["seconds_left"]
    assert box.send("leo", "leave") == box.send("leo", "back") == "ack"
    assert box.view["seconds_left"] == left


def test_the_table_says_whom_it_waits_for_and_how_long():
    box = Sandbox.playing(
        play_randomly(dealt(Rules(2, target=99), "AS", turned="7H"), 1), "ada", "nino"
    )
    box.send("ada", "ready")
    assert box.view["waiting"] == {"reason": "deal", "seats": [1], "seconds": 30}

    box = Sandbox.playing(TWO, "ada", "nino")
    assert box.view["waiting"] is None
    box.exit("ada")
    assert box.view["waiting"] == {"reason": "return", "seats": [0], "seconds": 45}
    box.send("nino", "leave")
    assert box.view["waiting"] == {"reason": "people", "seats": [0, 1], "seconds": None}


def test_a_full_table_still_takes_votes_and_leaving():
    box = Sandbox.playing(play(TWO, "AS"), "ada", "nino")
    box.send("ada", "undo")
    box.table = replace(box.table, seq=MOST_EVENTS + 1)
    assert box.send("nino", "say", phrase="oops") == "table_full"
    assert box.send("nino", "vote", agree=True) == box.send("nino", "leave") == "ack"


def test_a_name_that_cannot_be_seen_is_refused_and_does_not_tell_two_apart():
    box = lobby()
    for name in ("\u200b", "\u3164", "\u2800 \u200d", "\ufe0f", "\u115f\u1160"):
        assert box.send("nino", "sit", seat=1, name=name) == "name_blank"
    assert box.send("nino", "sit", seat=1, name="A\u200bda") == "name_taken"
    assert box.send("nino", "sit", seat=1, name="👩‍👩‍👧") == "ack"


def test_a_removal_that_was_meant_for_someone_who_has_moved_is_refused():
    box = lobby("nino", "carla")
    assert box.send("ada", "remove", seat=2, name="nino1") == "stale"
    assert box.send("ada", "remove", seat=1, name="nino1") == "ack"


def test_a_released_log_whose_vote_outlasted_a_change_of_seats_still_opens():
    table = Sandbox.playing(play(THREE, "AS"), "ada", "nino", "carla").table
    asked = e.UndoAsked(seat=0, voters=["nino", "carla"])
    for event in (asked, e.Seated(seat=1, bot="casual"), e.UndoAgreed(player="carla")):
        table = to_writes(table, [event], 0)[0].table
    assert table.undo is None
