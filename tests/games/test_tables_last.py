"""A table outlasts its game."""

from dataclasses import fields

import pytest
from simulation.world import finish, play_until
from stories import SHORT, friends

from catchten.tables.table import Table


def next_game(page):
    assert page.send("rematch") == "ack"
    return page.browser.attend(page.table["rematch"])


def names(page):
    return [seat["name"] if seat["person"] else None for seat in page.table["seats"]]


@pytest.mark.parametrize("back_after", [10, 100])
@pytest.mark.parametrize("people", [["Ada", "Carla"], ["Ada", "Carla", "Bo"]])
def test_whoever_dropped_out_of_a_game_has_her_seat_and_the_tally_in_the_next(
    world, people, back_after
):
    ada, carla, *others = friends(world, *people, best_of=3)
    carla.close()
    finish(ada, *others)
    tally, second = ada.table["match"]["games"], next_game(ada)
    for one in others:
        one.browser.attend(second.id)
    world.wait(back_after)
    assert second.phase == ("lobby" if back_after < 45 else "playing")
    back = carla.browser.attend(second.id)
    assert (back.you["seats"], back.phase, back.table["match"]["games"]) == ([1], "playing", tally)


def test_only_other_people_in_the_seats_start_the_tally_again(world):
    finish(*(pages := friends(world, "Ada", "Bo", "Cy", players=4, best_of=5)))
    ada = next_game(pages[0])
    tally = ada.table["match"]["games"]
    for seat, games in ((3, [0] * 4), (0, tally)):
        assert ada.send("sit", seat=seat, name="Ada") == "ack"
        assert ada.table["match"]["games"] == games
    ada.send("start")
    assert (sum(tally), ada.table["match"]["games"]) == (1, tally)


def test_a_removal_lasts_until_the_host_lifts_it_and_then_the_seat_is_returned(world):
    ada, carla = friends(world, "Ada", "Carla", best_of=3)
    ada.send("remove", seat=1)
    second = next_game(ada.finish())
    watching = carla.browser.attend(second.id)
    assert (watching.send("claim", seat=1, name="Carla"), second.you["removed"]) == (
        "barred",
        ["Carla"],
    )
    second.send("readmit", number=0)
    assert (watching.you["seats"], sum(second.table["match"]["games"])) == ([1], 1)


def test_a_player_who_is_let_back_in_while_away_has_the_seat_on_coming(world):
    ada, carla = friends(world, "Ada", "Carla")
    ada.send("remove", seat=1)
    carla.close()
    ada.send("readmit", number=0)
    assert carla.browser.attend(ada.id).you["seats"] == [1]


def test_the_host_stays_whoever_asks_for_the_next_game(world):
    finish(*(pages := friends(world, "Ada", "Bruno")))
    bruno = next_game(pages[1])
    assert (bruno.you["host"], pages[0].browser.attend(bruno.id).you["host"]) == (False, True)


def test_one_link_and_one_code_lead_to_the_game_in_play(world):
    [first] = friends(world, "Ada")
    ada, guest = first.browser, world.browser()
    link = ada.get(f"tables/{first.id}/invite")["url"]
    third = next_game(next_game(first.finish()).finish())
    assert ada.follow(f"t/{first.id}?past=true").id == first.id
    ada.post(f"tables/{first.id}/remove")
    assert ada.get(f"tables/{third.id}/invite")["url"] == link
    assert guest.follow(link.removeprefix("http://localhost/")).id == third.id
    assert guest.post("join", code=first.table["code"])["id"] == third.id


def test_on_a_shared_device_only_the_seat_that_runs_out_of_time_goes_to_a_bot(world):
    ada = world.browser("Ada").open(**{**SHORT, "players": 3, "timer": 10})
    bo = world.browser().attend(ada.id)
    ada.send("sit", seat=1, name="Child", also=True), bo.send("sit", seat=2, name="Bo")
    ada.send("start")
    play_until(lambda: ada.you["legal"], bo)
    slow = ada.table["deal"]["turn"]
    world.wait(12.5)
    play_until(lambda: ada.table["deal"]["tricks_done"] == 3, ada, bo)
    assert [seat["away"] for seat in bo.table["seats"]] == [n == slow for n in range(3)]
    ada.send("back")
    assert not any(seat["away"] for seat in bo.table["seats"])


@pytest.mark.parametrize("how", ["leaves", "closes the page"])
def test_a_request_for_a_seat_goes_with_its_asker(world, how):
    [ada] = friends(world, "Ada")
    asker = world.browser().attend(ada.id)
    asker.send("claim", seat=1, name="Cy")
    assert ada.you["claims"]
    asker.send("leave") if how == "leaves" else asker.close()
    world.wait(6)
    assert (ada.you["claims"], names(ada)) == ([], ["Ada", None])


def test_all_that_outlasts_a_game_is_carried_to_the_next(world):
    """A new field of a table must be put in one of the two lists."""
    lasting = {
        "kind",
        "policy",
        "code",
        "setup",
        "host",
        "owner",
        "removed",
        "held",
        "published",
        "sitters",
    }
    of_one_game = """
        challenges overdue
        id seq game previous rematch rematched_at seats away left timed_out guests named
        among_people with_programs invited invited_at claims refused ready undo undo_asked said
        hinted helped
        substituted not_counted played_out match_score imported hidden hidden_from public
        quick absent stopped cut_short by_bots parts moved_seq rewound_seq waiting_since
    """
    assert {one.name for one in fields(Table)} == lasting | set(of_one_game.split())
    ada, bo, cy, di = friends(world, "Ada", "Bo", "Cy", "Di", timer=30)
    ada.send("remove", seat=3), cy.close(), di.close()
    ada.send("remove", seat=2), ada.send("readmit", number=1)
    finish(ada, bo)
    before, after = (
        world.server.context.rooms.loaded[one].table for one in (bo.id, next_game(bo).id)
    )
    assert before.removed and before.held
    assert {key: getattr(after, key) for key in lasting} == {
        key: getattr(before, key) for key in lasting
    }
