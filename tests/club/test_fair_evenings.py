"""An evening is fair to each person, and its organiser can mend it."""

import pytest
from simulation.world import finish
from stories import begin, enter_deal, evening, league, play_round


@pytest.fixture
def boss(world):
    return world.organiser()


def phase_comes(boss, path, phase, seconds=120):
    return boss.world.until(lambda: boss.get(path)["phase"] == phase, seconds)


def test_a_round_with_no_card_counts_for_nothing(world, boss):
    *people, late = map(world.member, ("Carla", "Bo", "Late"))
    path = evening(boss, *people, rounds=3, automatic=True)
    for page in play_round(boss, path, *people):
        page.close()
    ranks = {one["name"]: one["rank"] for one in boss.get(path)["standings"]}
    late.post(f"{path}/entry")
    phase_comes(boss, path, "playing")
    late.attend(late.get(path)["you"]["table_id"])
    boss.post(f"{path}/end")
    phase_comes(boss, path, "ended")
    assert league(boss) == {name: 100 / rank for name, rank in ranks.items()}
    assert boss.get(f"{path}/rounds/1")["void"]


def test_whoever_never_came_scores_nothing_and_the_sheets_add_up(world, boss):
    *people, elena = map(world.member, ("Ada", "Bo", "Cy", "Di", "Ed", "Elena"))
    path = evening(boss, *people, elena, deals=3, rounds=2, setup={"players": 3})
    play_round(boss, path, *people)
    rows, sums = {one["name"]: one for one in boss.get(path)["standings"]}, {}
    for table in boss.get(f"{path}/rounds/0")["tables"]:
        sums |= dict(zip(table["names"], zip(*table["scores"], strict=True), strict=True))
        assert [table["names"][n] for n in table["absent"]] == ["Elena"] * (
            "Elena" in table["names"]
        )
    assert (sums["Elena"], rows["Elena"]["rank"], rows["Elena"]["playing"]) == (
        (0, 0, 0),
        None,
        False,
    )
    assert {name: round(sum(made), 6) for name, made in sums.items()} == {
        name: row["score"] for name, row in rows.items()
    }


@pytest.mark.parametrize("came", [False, True])
def test_a_table_that_nobody_is_at_is_closed_after_the_usual_wait(world, boss, came):
    people = list(map(world.member, ("Ada", "Bo", "Cy")))
    path = evening(boss, *people, rounds=2)
    began, _ = world.now, begin(boss, path)
    tables = [one.get(path)["you"]["table_id"] for one in people]
    pages = [
        one.attend(table)
        for one, table in zip(people, tables, strict=True)
        if came or tables.count(table) == 2
    ]
    for page in pages:
        page.close() if tables.count(page.id) == 1 else None
    finish(*(page for page in pages if page.is_open))
    phase_comes(boss, path, "interval")
    assert 45 <= world.now - began < 60


def test_tables_wait_while_the_whole_hall_is_cut_off(world, boss):
    ada = world.member("Ada")
    path = evening(boss, ada)
    begin(boss, path)
    for _ in range(40):  # the organiser's computer is the server, and so is still heard
        boss.get(path)
        world.wait(5)
    assert ada.attend(ada.get(path)["you"]["table_id"]).phase == "playing"


@pytest.mark.parametrize("how", ["end the round", "enter its last deal"])
def test_pads_stay_open_after_the_last_round_until_the_organiser_ends_the_evening(world, boss, how):
    ada, bo = world.member("Ada"), world.member("Bo")
    path = evening(boss, ada, bo, real_cards=True)
    pad, _ = begin(boss, path, ada, bo)
    boss.post(f"{path}/rounds/0/end") if how == "end the round" else enter_deal(pad, 0)
    phase_comes(boss, path, "interval")
    assert (enter_deal(pad, 0, 1), boss.post(f"{path}/rounds/1/begin").code) == ("ack", "not_now")
    boss.post(f"{path}/end")
    assert (enter_deal(pad, 0), league(boss)[pad.table["seats"][1]["name"]]) == ("host_only", 100)


def test_a_round_that_cannot_begin_says_who_has_no_partner_and_begins_once_she_has(world, boss):
    people = list(map(world.member, "ABCDEF"))
    path = evening(
        boss,
        *people,
        setup={"sides": 2},
        rounds=2,
        real_cards=True,
        fixed_pairs=True,
        automatic=True,
    )
    begin(boss, path)
    boss.post(f"{path}/rounds/0/end")
    phase_comes(boss, path, "interval")
    gone = next(one for one in people if one.get(path)["you"]["partner"])
    partner = gone.get(path)["you"]["partner"]
    gone.post(f"{path}/entry", playing=False)
    world.wait(90)
    assert partner in boss.get(path)["obstacle"].split(":")[0].removeprefix("no partner yet for ")
    boss.post(f"{path}/entries", name="Nonna")
    assert phase_comes(boss, path, "playing") < 2


def test_an_evening_can_be_changed_until_it_ends(world, boss):
    ada = world.member("Ada")
    path = evening(boss, ada, name="Thusday")
    [page] = begin(boss, path, ada)
    assert boss.post(path, name="Thursday", rounds=2, deals=2).code == "ok"
    assert (boss.post(path, real_cards=True).code, ada.post(path, rounds=9).code) == (
        "evening_begun",
        "organisers_only",
    )
    assert len(page.finish().table["points"]) == 1
    phase_comes(boss, path, "interval")
    [page] = begin(boss, path, ada)
    assert boss.post(path, rounds=1).code == "rounds_begun"
    assert len(page.finish().table["points"]) == 2
    phase_comes(boss, path, "ended")
    assert (boss.get(path)["name"], boss.post(path, rounds=3).code) == ("Thursday", "evening_over")
    assert [boss.get(f"{path}/rounds/{n}")["count"] for n in (0, 1)] == [1, 2]


def test_a_new_season_counts_as_many_evenings_as_the_last(world, boss):
    boss.post("club/seasons/1", best=1), boss.post("club/seasons/2")
    assert [one.best for one in world.server.database.seasons()] == [1, 1]
