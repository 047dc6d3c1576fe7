"""A game is one thing, wherever it travels."""

import json
import tracemalloc

import pytest
from simulation.world import DAY, finish, play_until
from stories import SHORT, enter_deal, friends, todays, zipped


@pytest.fixture(params=["server", "device"])
def there(world, request):
    return world.browser() if request.param == "server" else world.device()


def counts(report):
    assert report["failed"] == []
    return {key: report[key] for key in ("added", "updated", "known", "diverged") if report[key]}


def carry(source, to):
    return counts(to.post("me/import", source.export()))


def to_trick(page, number):
    play_until(lambda: page.table["deal"]["tricks_done"] >= number and page.you["legal"], page)


def test_an_import_and_a_private_link_do_not_double_a_history(world):
    first, second = world.browser(), world.browser()
    games = [first.open(start=True, **SHORT).finish().id, first.open(start=True).id]
    carry(first, second)
    second.link_to(first)
    assert (sorted(second.games()), second.get("me/record")["games"]) == (sorted(games), 1)


def test_a_later_state_replaces_an_earlier_and_an_earlier_changes_nothing(world, there):
    me = world.browser()
    page, exports = me.open(start=True, **SHORT), []
    for step in (lambda: to_trick(page, 3), lambda: to_trick(page, 6), page.finish):
        step()
        exports.append(me.export())
    reports = [counts(there.post("me/import", one)) for one in (*exports, *exports)]
    assert reports == [{"added": 1}, {"updated": 1}, {"updated": 1}, *[{"known": 1}] * 3]
    [game] = there.games()
    assert there.attend(game).table["totals"] == page.table["totals"]


def test_a_game_that_went_on_elsewhere_comes_home(world, there):
    me = world.browser()
    to_trick(me.open(start=True, **SHORT), 3)
    carry(me, there)
    away = there.attend(*there.games()).finish()
    assert carry(there, me) == {"updated": 1}
    assert me.attend(*me.games()).table["totals"] == away.table["totals"]


def test_an_undo_since_the_last_export_is_no_divergence(world, there):
    me = world.browser()
    page = me.open(start=True, **SHORT)
    play_until(lambda: len(page.you["legal"]) > 1, page)
    first, second, *_ = page.you["legal"]
    page.send("play", card=first)
    carry(me, there)
    page.send("undo"), page.send("play", card=second)
    assert carry(me, there) == {"updated": 1}


def test_copies_that_diverged_are_both_kept_and_the_player_is_told(world, there):
    me = world.browser()
    page = me.open(start=True, **SHORT)
    play_until(lambda: len(page.you["legal"]) > 1, page)
    carry(me, there)
    there.attend(*there.games()).send("play", card=page.you["legal"][1])
    page.step()
    report = carry(me, there)
    assert (report["added"], len(report["diverged"]), len(there.games())) == (1, 1, 2)
    assert carry(me, there) == {"known": 1}
    assert carry(there, world.browser())["added"] == 2


def test_a_pad_that_goes_on_or_is_corrected_stays_one_pad(world, there):
    me = world.browser()
    pad = me.attend(me.post("pads", setup={"players": 2}, names=["A", "B"])["id"])
    reports = []
    for number, side in [(0, 0), (1, 0), (0, 1), (0, 0)]:
        assert enter_deal(pad, number, side) == "ack"
        world.wait(5)
        reports.append(carry(me, there))
        assert there.attend(*there.games()).table["totals"] == pad.table["totals"]
    assert reports == [{"added": 1}, *[{"updated": 1}] * 3]
    enter_deal(there.attend(*there.games()), 1, 1)
    assert (carry(there, me), len(me.games())) == ({"updated": 1}, 1)


def test_any_finished_game_can_be_removed_and_stays_as_it_was_for_the_others(world):
    ada, bo = pages = friends(world, "Ada", "Bo", rated=True)
    finish(*pages)
    alone, seen = ada.browser.open(start=True, **SHORT).finish(), bo.browser.page("games").text
    for table in (ada.id, alone.id):
        assert ada.browser.post(f"tables/{table}/remove").code == "ok"
    assert (ada.browser.games(), ada.browser.get("me/record")["games"]) == ([], 0)
    assert json.loads(ada.browser.get("me/export").files["results.json"]) == []
    assert bo.browser.page("games").text == seen
    world.until(lambda: world.server.database.member_named("Ada").rating.deals)


def test_a_day_exported_after_one_deal_is_unfinished_and_can_be_finished(world, there):
    page = todays(there)
    play_until(lambda: page.phase == "between", page)
    export = there.export()
    there.post("me/erase")
    assert counts(there.post("me/import", export)) == {"added": 1}
    assert "Finished" not in there.page("games").text
    assert len(todays(there).finish().table["points"]) == 5
    assert there.get(f"challenges/{page.table['attempt']['day']}")["you"]["unranked"] == "imported"


def test_an_unfinished_day_from_another_server_says_why_it_cannot_go_on(world):
    phone, me = world.device(), world.browser()
    page = todays(phone)
    play_until(lambda: page.phase == "between", page)
    carry(phone, me)
    assert me.attend(*me.games()).send("ready") == "deals_elsewhere"
    assert todays(me).table["points"] == []


def test_a_finished_day_is_as_before_after_an_erasure_and_an_import(world):
    me = world.browser()
    day = todays(me).finish().table["attempt"]["day"]
    world.restart(DAY)
    earlier, export = me.page("c/2027-01-05").text, me.export()
    me.post("me/erase")
    assert me.page("c/2027-01-05").text != earlier
    me.post("me/import", export)
    assert me.page("c/2027-01-05").text == earlier
    table = me.get(f"challenges/{day}")["you"]["table"]
    review = me.post(f"tables/{table}/review")["id"]
    assert me.get(f"analysis?{me.get(f'reviews/{review}/deals/4')['position']}").code == "ok"


def test_a_challenge_from_an_imported_game_is_marked_in_the_standings(world):
    me, there = world.browser(), world.browser()
    me.open(start=True, **SHORT).finish()
    carry(me, there)
    for one, imported in ((me, False), (there, True)):
        made = one.post(f"tables/{one.games()[0]}/challenge")["id"]
        assert [row["imported"] for row in one.get(f"challenges/{made}")["standings"]] == [imported]


def two_exports(world):
    people = world.browser(), world.browser()
    for one in people:
        one.post(f"tables/{one.open(start=True, **SHORT).finish().id}/review")
    return [one.get("me/export").files for one in people]


@pytest.mark.parametrize(
    ("repack", "added"),
    [
        (lambda a, _: {f"catchten\\{n}".replace("/", "\\"): data for n, data in a.items()}, 2),
        (lambda a, b: {f"{k}/{n}": d for k, one in enumerate((a, b)) for n, d in one.items()}, 4),
        (lambda a, _: a | {"results.json": a["results.json"].decode().encode("utf-8-sig")}, 2),
        (lambda a, _: a | {"results.json": a["results.json"].decode().encode("utf-16")}, 2),
        (lambda a, _: a | {"__MACOSX/._results.json": b"\0\5", "games/": b""}, 2),
    ],
    ids=["backslashes", "two exports", "BOM", "UTF-16", "macOS"],
)
def test_an_export_as_people_pack_it_again_is_read_whole(world, repack, added):
    data = zipped(repack(*two_exports(world)))
    assert counts(world.browser().post("me/import", data)) == {"added": added}


def test_what_cannot_be_read_of_an_export_is_named_and_the_rest_is_read(world):
    first, second = two_exports(world)
    results = json.loads(first["results.json"])
    files = first | {
        "results.json": [{**results[0], "date": "Monday"}, *results],
        "b.zip": zipped(second),
    }
    report = world.browser().post("me/import", zipped(files))
    assert report["added"] == 2
    assert [one["message"][:34] for one in report["failed"]] == [
        "a zip inside a zip is not opened: ",
        "in results.json, the field date of",
    ]


@pytest.mark.parametrize("items", [3_000_000, 300_000, 20_000])
def test_a_small_zip_with_a_huge_list_is_refused_in_little_memory(world, items):
    data, me = zipped({"results.json": f"[{'{},' * items}{{}}]"}), world.browser()
    tracemalloc.start()
    try:
        assert me.post("me/import", data).code == "results_too_long"
        assert tracemalloc.get_traced_memory()[1] < 8_000_000
    finally:
        tracemalloc.stop()


def test_a_file_that_is_named_in_many_ways_is_imported_once(world):
    files = two_exports(world)[0]
    [result] = json.loads(files["results.json"])
    names = [{**result, "file": f".{'/' * n}g.toml"} for n in range(1, 100)]
    data = zipped({"results.json": names, "g.toml": files[result["file"]]})
    assert counts(world.browser().post("me/import", data)) == {"added": 1}


def test_a_day_that_was_finished_elsewhere_comes_home_as_one_game(world):
    here, away = world.device(), world.device()
    page = todays(here)
    play_until(lambda: page.phase == "between", page)
    carry(here, away)
    todays(away).finish()
    assert (carry(away, here), len(here.games())) == ({"updated": 1}, 1)
    assert (carry(away, here), len(here.games())) == ({"known": 1}, 1)


@pytest.mark.parametrize("later", [0, 1])
def test_of_two_pads_that_each_were_as_the_other_linking_keeps_the_later(world, later):
    browsers = first, second = world.browser(), world.browser()
    pad = first.attend(first.post("pads", setup={"players": 2}, names=["A", "B"])["id"])
    enter_deal(pad, 0, 0), enter_deal(pad, 0, 1)
    carry(first, second)
    pad = browsers[later].attend(*browsers[later].games())
    world.wait(5)
    enter_deal(pad, 0, 0)
    second.link_to(first)
    world.wait(5)
    assert [first.attend(one).table["totals"] for one in first.games()] == [pad.table["totals"]]


def test_an_erased_players_face_leaves_the_reviews_of_others(world):
    ada, bo = pages = friends(world, "Ada", "Bo")
    for seat, page in enumerate(pages):
        page.send("choose_face", seat=seat, face="fox")
    finish(*pages)
    review = ada.browser.post(f"tables/{ada.id}/review")["id"]
    bo.browser.post("me/erase")
    players = ada.browser.get(f"reviews/{review}/deals/0")["players"]
    assert [player["face"] for player in players[:2]] == ["fox", ""]
