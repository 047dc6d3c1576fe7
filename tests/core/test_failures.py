"""One failure stops one thing, and is reported."""

import asyncio
from unittest.mock import ANY

import pytest
from simulation.world import HOUR
from stories import SHORT, begin, evening, friends, play_round, todays

from catchten.app.core import jobs
from catchten.app.study import grading
from catchten.bots import levels
from catchten.server.sql.database import Database


def health(world):
    reply = world.browser().page("healthz")
    return {"http": reply.status, **{key: value for key, value in reply.data.items() if value}}


def raises(*_):
    raise ValueError("the Ten of hearts")


def test_a_bot_that_raises_leaves_its_table_going_and_is_logged_without_cards(
    world, monkeypatch, caplog
):
    monkeypatch.setitem(levels._STRATEGIES, "beginner", raises)
    [page] = friends(world, "Ada")
    assert page.finish().table["substituted"]
    assert health(world) == {"http": 200, "status": "degraded", "failed": ANY}
    assert "bot" in health(world)["failed"]  # grading asks that bot too
    assert "in raises" in caplog.text and "hearts" not in caplog.text and page.id not in caplog.text
    monkeypatch.undo()
    world.wait(700)
    assert health(world) == {"http": 200, "status": "ok"}


def test_where_no_other_bot_will_do_the_table_says_so_and_goes_on_once_it_can(world, monkeypatch):
    page = todays(world.browser())
    world.until(lambda: page.you["legal"])
    with monkeypatch.context() as broken:
        broken.setitem(levels._STRATEGIES, "expert", raises)
        page.step()
        world.wait(10)
        assert set(page.errors) == {"table_stuck"}
    assert not page.finish().table["substituted"]


def test_a_request_that_fails_is_refused_and_logged_with_its_frames(world, monkeypatch, caplog):
    monkeypatch.setattr(world.server.backend.store, "totals", raises)
    me = world.browser()
    assert (me.get("me/record").code, "has been noted" in me.page("games").text) == ("failed", True)
    assert "in games_page" in caplog.text and "hearts" not in caplog.text


def test_a_loop_that_fails_is_started_again_and_the_server_is_broken_meanwhile(world, monkeypatch):
    store = world.server.backend.store
    with monkeypatch.context() as broken:
        broken.setattr(store, "keep_listed", raises)
        page = world.member("Ada").open()
        page.send("publish", public=True)
        world.wait(70)
        assert health(world).items() >= {"http": 503, "loops": ["lobby"]}.items()
    world.wait(70)
    assert (health(world)["http"], len(page.browser.get("lobby")["tables"])) == (200, 1)


def test_a_job_that_always_fails_backs_off_is_set_aside_and_holds_up_no_other(world, monkeypatch):
    me, real, tries = world.browser(), grading._deal, []
    bad = me.open(start=True, **SHORT)

    async def deal(context, own, number):
        return (
            await real(context, own, number)
            if own.table.id != bad.id
            else raises(tries.append(world.now))
        )

    with monkeypatch.context() as broken:
        broken.setattr(grading, "_deal", deal)
        bad.finish(), me.open(start=True, **SHORT).finish()
        world.wait(HOUR)
    assert len(tries) == jobs.MOST_FAILURES and tries[-1] - tries[-2] > 400
    assert health(world) == {"http": 200, "status": "degraded", "set_aside": {"grade": 1}}
    progress = me.get("me/progress")
    assert (progress["waiting"], progress["tables"][0]["deals"]) == (0, 1)
    world.restart()
    world.until(lambda: me.get("me/progress")["tables"][0]["deals"] == 2)


def test_a_job_is_claimed_by_one_node_until_that_node_is_taken_for_dead(database):
    first, second = Database(database), Database(database)
    for _ in "12":
        first.set_playing("evening", "member", True)  # each asks for a recount
    job = first.claim_job("recount", first.now() + 10)
    assert (job.subject, second.claim_job("recount", 0)) == ("evening", None)
    first.set_playing("evening", "member", False)
    first.finish_job(job)
    assert second.claim_job("recount", 1) == first.claim_job("recount", 1) == job


@pytest.mark.parametrize("table", ["evenings", "rounds"])
def test_a_damaged_evening_stops_no_other_and_can_be_deleted(world, table):
    boss, ada, bo = world.organiser(), world.member("Ada"), world.member("Bo")
    damaged = evening(boss, ada)
    [page], evening_id = begin(boss, damaged, ada), damaged.split("/")[1]
    world.server.sql.execute(f"UPDATE {table} SET body = '{{'")
    whole = evening(boss, bo)
    page.finish()
    play_round(boss, whole, bo)
    assert (ada.page("club").status, health(world)["status"]) == (200, "degraded")
    assert boss.get(f"{damaged}/rounds/0").code == "damaged_evening"
    assert f'data-id="{evening_id}"' in boss.page("club/organise").text
    assert (boss.post(f"{damaged}/delete").code, boss.get(damaged).code) == ("ok", "no_evening")


def test_a_damaged_result_is_worked_out_again_from_its_table(world):
    boss, ada, bo = world.organiser(), world.member("Ada"), world.member("Bo")
    path = evening(boss, ada, bo, rounds=2)
    play_round(boss, path, ada, bo)
    sheet = boss.get(f"{path}/rounds/0").data
    world.server.sql.execute("UPDATE evening_tables SET result = 'null'")
    play_round(boss, path, ada, bo)
    assert (boss.get(f"{path}/rounds/0").data, health(world)["failed"]) == (sheet, {"result": 1})


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET body = CAST(x'ff7b' AS TEXT) WHERE seq = 5 AND table_id = ?",
        "UPDATE grades SET deals = '[{}]' WHERE table_id = ?",
        "UPDATE tables SET summary = x'ff' WHERE id = ?",
    ],
)
def test_one_damaged_row_leaves_the_players_other_games_whole(world, damage):
    me = world.browser()
    first = me.open(start=True, **SHORT).finish()
    world.wait(5)
    world.server.sql.execute(damage, [first.id])
    world.restart()
    second = me.open(start=True, **SHORT).finish()
    world.until(lambda: not me.get("me/progress")["waiting"])
    paths = ("games", "puzzles", "puzzles/next", "api/me/export", f"t/{first.id}")
    assert all(me.page(path).status < 500 for path in paths)
    assert any(second.id[:8] in name for name in me.get("me/export").files)
    assert (bool(me.get("me/progress")["tables"]), health(world)["status"]) == (True, "degraded")


def test_work_under_way_on_a_device_brings_back_nothing_that_was_erased(world):
    world.loop.lag = lambda: world.chance.random() / 20
    for delay in range(40):
        phone = world.device()
        page = phone.open(start=True, **SHORT).finish()
        review = world.loop.create_task(phone.fetch("POST", f"/api/tables/{page.id}/review"))
        world.run(asyncio.sleep(delay / 60))
        phone.post("me/erase")
        world.wait(5)
        assert (review.done(), list(phone.host.disk)) == (True, ["player"])


def test_a_statement_that_always_fails_stops_one_table_and_is_no_outage(world):
    bad, good = world.browser().open(start=True, **SHORT), world.browser().open(start=True, **SHORT)
    world.server.sql.execute(
        f"CREATE TRIGGER broken AFTER INSERT ON events WHEN NEW.table_id = '{bad.id}'"
        " BEGIN SELECT json('{'); END"
    )
    clock = world.server.context.clock
    before = clock.play()
    bad.step()
    world.wait(60)
    assert clock.play() - before >= 60
    assert good.finish().table["phase"] == "finished"
    assert health(world)["status"] == "degraded"
