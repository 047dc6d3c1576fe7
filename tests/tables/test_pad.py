import pytest
from pure import Sandbox

from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds import pad

HONOURS = dict.fromkeys(("jack", "ten", "ace", "king", "queen"), 0)


def new_pad(names="AB", **setup):
    return Sandbox(pad.opening("me", e.Setup(players=len(names), **setup), list(names), 0))


def enter(box, deal, taken):
    return box.send("me", "enter", deal=deal, unit="tricks", taken=taken, honours=HONOURS)


def test_a_struck_deal_can_be_brought_back():
    box = new_pad()
    enter(box, 0, [6, 4])
    before = box.view["pad"]
    box.send("me", "undo")
    assert (box.view["totals"], box.view["pad"]["struck"]) == ((0, 0), True)
    assert (box.send("me", "restore"), box.view["pad"]) == ("ack", before)
    assert box.send("me", "restore") == "not_now"


def test_a_name_can_be_corrected_but_two_cannot_be_alike():
    box = new_pad()
    assert box.send("me", "sit", seat=1, name="a") == "name_taken"
    assert box.send("other", "sit", seat=1, name="Bea") == "host_only"
    assert (box.send("me", "sit", seat=1, name="Bea"), box.table.seats[1].name) == ("ack", "Bea")
    with pytest.raises(TableError, match="called ada already"):
        new_pad(["Ada", "ada"])


def test_a_finished_pad_leads_to_the_next_game_with_the_same_people():
    box = new_pad(target=20)
    assert box.send("me", "rematch") == "not_now"
    enter(box, 0, [6, 4])
    assert box.send("me", "rematch") == box.send("me", "rematch") == "ack"
    [events] = box.opened.values()
    again = Sandbox(events)
    assert (again.table.seats, again.table.setup) == (box.table.seats, box.table.setup)
    assert (again.view["totals"], again.view["pad"]["dealer"]) == ((0, 0), 1)


def test_five_players_are_asked_who_took_the_last_trick():
    assert enter(new_pad("ABCDE"), 0, [4, 3, 0, 0, 0]) == "one_long_trick"


def test_several_struck_deals_come_back_in_turn():
    box = new_pad(target=200)
    enter(box, 0, [6, 4])
    enter(box, 1, [7, 3])
    before = box.view["pad"]
    assert [box.send("me", one) for one in ("undo", "undo", "restore", "restore")] == ["ack"] * 4
    assert box.view["pad"] == before


def test_a_struck_deal_can_be_brought_back_after_a_correction_of_another():
    box = new_pad(target=200)
    for deal in range(3):
        enter(box, deal, [6, 4])
    box.send("me", "undo")
    enter(box, 0, [5, 5])
    assert (box.send("me", "restore"), box.view["totals"]) == ("ack", (94, 0))


def test_the_first_dealer_can_be_corrected_and_with_it_the_dealers_extra_card():
    box = new_pad("ABCDE", target=200)
    entry = {"unit": "tricks", "taken": [4, 3, 0, 0, 0], "long_trick": 0, "honours": HONOURS}
    for deal in range(2):
        box.send("me", "enter", deal=deal, **entry)
    box.send("me", "undo")
    assert box.send("me", "first_dealer", seat=4) == box.send("me", "restore") == "ack"
    assert [deal["dealer"] for deal in box.view["pad"]["deals"]] == [4, 0]
    assert [points[0] for points in box.view["points"]] == [44, 43]
