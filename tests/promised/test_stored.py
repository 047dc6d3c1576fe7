"""What the second release stored beside games: each fixture has the replies that it gave then."""

import asyncio
import json
import shutil
from pathlib import Path

from devices import Device
from servers import ThreadServer

HERE = Path(__file__).parent


def facts(name):
    return json.loads((HERE / name).read_text("utf-8"))


def within(new, old):
    """`new` without the keys that `old` lacks, since later releases may add some."""
    if isinstance(old, dict):
        return {key: within(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_a_released_club_keeps_its_evenings_ratings_challenges_and_settings(tmp_path, client):
    then = facts("schema-4.json")
    with ThreadServer(shutil.copy(HERE / "schema-4.db", tmp_path), club="Il Cardo") as server:
        me = client(then["token"], server)
        for path, reply in then["replies"].items():
            assert within(me.http.get(path).json(), reply) == reply, path
        assert me.http.get("api/club/league.csv").text == then["league"]
        rating = server.store.member_named("Ada").rating
        assert list(rating) == then["rating"]


def test_the_second_releases_export_imports_whole(client):
    me, then = client(), facts("schema-4.json")
    report = me.http.post("api/me/import", content=(HERE / "export-2.zip").read_bytes()).json()
    assert report == {
        "added": len(then["totals"]) + 1,
        "known": 0,
        "updated": 0,
        "diverged": [],
        "failed": [],
    }
    results = json.loads(me.export()["results.json"])
    assert sorted(one["totals"] for one in results) == sorted(then["totals"].values())
    kept, old = me.http.get("api/me/profile").json(), then["replies"]["api/me/profile"]
    assert (kept["settings"], kept["solved"]) == (old["settings"], old["solved"])


def test_a_released_sites_store_opens_whole_and_its_game_plays_on():
    async def story(then):
        device = await Device(then["stored"]).start()
        for path, reply in then["replies"].items():
            now = await device.json(path)
            if "/reviews/" in path:  # the client's own route, which now tells more of each player
                names = [player["name"] for player in now["players"]]
                names[now["you"]] = "You"
                now |= {"names": names}
            assert within(now, reply) == reply, path
        page = await device.sit({"id": then["unfinished"]})
        await page.finish()
        assert page.table["winners"]

    asyncio.run(story(facts("site-1.json")))


def test_a_released_sites_link_brings_its_deals_and_result():
    async def story(then):
        device = await Device().start()
        made = await device.json("/api/challenges/received", {"text": then["link"]})
        [sender] = (await device.json(f"/api/challenges/{made['id']}"))["standings"]
        old = then["replies"][f"/api/challenges/{made['id']}"]["standings"][0]
        assert (sender["name"], sender["margin"]) == ("Ada", old["margin"])

    asyncio.run(story(facts("site-1.json")))
