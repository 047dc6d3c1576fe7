"""Nobody pays for time that was not theirs."""

import asyncio

import pytest
from simulation.world import DAY, HOUR, finish, play_until
from stories import SHORT, begin, evening, friends, todays

from catchten.bots.levels import EDITIONS


def away_for(world, how, seconds):
    if how == "nothing stored":
        with world.nothing_stored():
            world.wait(seconds)
    else:
        getattr(world, how)(seconds)


@pytest.mark.parametrize("how", ["restart", "sleep", "nothing stored"])
def test_a_rated_game_waits_while_the_server_is_away(world, how):
    pages = friends(world, "Ada", "Bo", rated=True)
    for page in pages:
        page.close()
    away_for(world, how, 605)
    world.wait(90)
    again = [page.browser.attend(page.id) for page in pages]
    assert (again[0].phase, again[0].table["stopped"]) == ("playing", False)


def test_a_rated_game_that_everyone_left_is_a_loss_after_ten_minutes(world):
    ada = world.member("Ada")
    ada.post("tables", rated=True, start=True)
    rating = lambda: world.server.database.member_named("Ada").rating  # noqa: E731
    assert world.until(lambda: rating().deals, 700) > 600
    assert rating().mu < 1480


@pytest.mark.parametrize("how", ["restart", "sleep", "nothing stored"])
def test_an_evenings_clock_stands_still_while_the_server_is_away(world, how):
    boss, ada = world.organiser(), world.member("Ada")
    path = evening(boss, ada, minutes=5)
    begin(boss, path, ada)
    world.wait(100)
    away_for(world, how, 605)
    world.wait(10)
    assert boss.get(path)["seconds"] == pytest.approx(193, abs=4)


@pytest.mark.parametrize("thought", [1, 28])
def test_a_card_that_could_not_be_stored_is_not_lost_to_the_timer(world, thought):
    pages = friends(world, "Ada", "Bo", rated=True)
    [mine] = [page for page in pages if page.you["legal"]]
    card = {"command_id": "same", "card": mine.you["legal"][0]}
    world.wait(thought)
    with world.nothing_stored():
        for _ in range(20):
            assert mine.send("play", **card) == "storage"
            world.wait(2)
    world.wait(2)
    assert mine.send("play", **card) == "ack"
    assert not any(seat["away"] for seat in mine.table["seats"])


def test_the_turn_timer_goes_on_after_an_outage_with_the_time_that_was_left(world):
    pages = friends(world, "Ada", "Bo", timer=30)
    world.wait(20)
    away_for(world, "nothing stored", 40)
    world.wait(6)
    assert pages[0].table["seconds_left"] == pytest.approx(12, abs=2)
    assert world.until(lambda: any(seat["away"] for seat in pages[0].table["seats"])) < 14


def test_a_bot_stands_in_until_the_player_returns_and_the_host_passes_on(world):
    ada, bo = friends(world, "Ada", "Bo")
    ada.close()
    assert world.until(lambda: bo.table["seats"][0]["away"]) == pytest.approx(45, abs=1.5)
    assert bo.you["host"]
    back = ada.browser.attend(ada.id)
    assert (back.table["seats"][0]["away"], back.you["host"]) == (False, True)


def test_the_turn_timer_runs_only_while_someone_waits_and_hands_the_seat_to_a_bot(world):
    mine, other = sorted(
        friends(world, "Ada", "Bo", timer=10), key=lambda page: not page.you["legal"]
    )
    other.close()
    assert mine.table["seconds_left"] is None
    other.browser.attend(mine.id)
    own = lambda: mine.table["seats"][mine.you["seats"][0]]  # noqa: E731
    assert world.until(lambda: own()["away"]) == pytest.approx(11.7, abs=0.6)
    assert (mine.send("back"), own()["away"]) == ("ack", False)


def test_the_next_deal_does_not_wait_for_ever(world):
    ada, bo = friends(world, "Ada", "Bo", target=99)
    play_until(lambda: ada.phase == "between", ada, bo)
    ada.send("ready")
    assert world.until(lambda: ada.table["deal"]["number"] == 2) == pytest.approx(30, abs=1.1)


def test_bots_never_play_for_a_lone_player_who_has_gone(world):
    [page] = friends(world, "Ada")
    page.send("leave"), page.close()
    world.wait(HOUR)
    assert len(page.browser.attend(page.id).you["hands"]["0"]) == 10


def test_an_undo_drops_the_card_of_a_thinking_bot(world, monkeypatch):
    [page] = friends(world, "Ada", players=3)
    choose, before = (pool := world.server.context.pool).choose, page.table["deal"]

    async def slowly(*asked):
        await asyncio.sleep(5)
        return await choose(*asked)

    monkeypatch.setattr(pool, "choose", slowly)
    page.step()
    assert (page.you["legal"], page.send("undo")) == ([], "ack")
    world.wait(10)
    assert page.table["deal"] == before


def test_a_set_begun_before_midnight_counts_and_one_begun_after_is_practice(world):
    early, late = world.browser(), world.browser()
    day = todays(early, name="Early").table["attempt"]["day"]
    world.sleep(12 * HOUR)
    assert late.page("today").headers["location"] == "c/2027-01-05"
    for one in (early, late):
        one.attend(one.post(f"challenges/{day}/tables")["id"]).finish()
    seen = [one.get(f"challenges/{day}") for one in (early, late)]
    assert [one["name"] for one in seen[1]["standings"]] == ["Early"]
    assert [(one["streak"], one["you"]["counts"]) for one in seen] == [(1, True), (0, False)]


def test_todays_page_left_open_over_midnight_plays_the_new_days_deals(world):
    me = world.browser()
    assert "data-today" in me.page("c/2027-01-04").text
    world.sleep(12 * HOUR)
    table = me.post("challenges/2027-01-04/tables", todays=True)["id"]
    assert me.attend(table).table["attempt"]["day"] == "2027-01-05"


def test_a_set_whose_time_has_run_out_says_so_before_its_next_card(world):
    me = world.browser()
    page = todays(me)
    assert not page.table["attempt"]["late"]
    world.restart(2 * DAY)
    assert me.attend(page.id).table["attempt"]["late"]
    assert not me.get("challenges/2027-01-04")["you"]["counts"]
    assert "practice" in me.page("games").text


def test_results_against_two_editions_of_a_bot_are_ranked_apart(world, monkeypatch):
    before, during, after = (world.browser() for _ in range(3))
    path = f"challenges/{before.post('challenges', setup=SHORT, deals=1)['id']}"

    def enter(one, name):
        return one.attend(one.post(f"{path}/tables", name=name)["id"])

    enter(before, "Before").finish()
    begun = enter(during, "During")
    play_until(lambda: begun.table["deal"]["tricks_done"], begun)
    monkeypatch.setitem(EDITIONS, "beginner", 2)
    finish(begun, enter(after, "After"))
    world.wait(1)
    for one, name in ((before, "Before"), (after, "After")):
        seen = one.get(path)
        assert ([row["name"] for row in seen["standings"]], seen["against_other_bots"]) == (
            [name],
            1,
        )
    assert during.get(path)["you"]["unranked"] == "bots_changed"
    world.wait(1)
    assert all(one.get(path)["you"]["deals"][0]["bots"] for one in (before, after))
