"""The site's app, without a browser."""

import asyncio
import base64
import json
import re
import zlib
from zoneinfo import ZoneInfo

import pytest
from devices import Device
from helpers import whole_game
from servers import lay_table

from catchten import Rules
from catchten.app.challenges import daily
from catchten.offline.routes import ROUTES

SHORT = {"players": 2, "level": "beginner", "target": 10}


def story(test):
    return lambda: asyncio.run(test())


@story
async def test_a_game_resumes_at_the_same_card_and_a_full_disk_loses_nothing():
    device = await Device().start()
    table = await device.json("/api/tables", {"setup": SHORT, "start": True})
    page = await device.sit(table)
    await page.until(lambda: page.you["legal"])
    hand, device.disk.full = page.you["hands"], True
    assert await page.send("play", card=page.you["legal"][0]) == "storage"
    assert page.you["hands"] == hand
    device.disk.full = False
    device.app.context.runner.close()
    page = await (await device.start()).sit(table)
    assert page.you["hands"] == hand
    await page.finish()
    assert (await device.json("/api/me/record"))["games"] == 1
    for path in (one.path for one in ROUTES if not re.search("{|^/api/", one.path)):
        assert (await device.get(path)).status in (200, 307), path
    assert (await device.get("/games?past=x")).status == 400
    await device.json("/api/me/erase", {})
    assert list(device.disk) == ["player"]


def test_games_go_from_a_server_to_a_device_and_back_with_the_same_record(client, server):
    me, back = client(), client()
    for seed in range(3):
        table = lay_table(server.store, whole_game(Rules(4, 2), seed), me.token)
    me.http.post(f"api/tables/{table}/review")
    me.http.post("api/me/profile", json={"settings": {"speed": "fast"}})

    async def there_and_back():
        device = await Device().start()
        report = await device.json("/api/me/import", me.http.get("api/me/export").content)
        assert report == {"added": 4, "known": 0, "updated": 0, "diverged": [], "failed": []}
        await device.start()
        return await device.json("/api/me/record"), (await device.get("/api/me/export")).body

    record, archive = asyncio.run(there_and_back())
    assert back.http.post("api/me/import", content=archive).json()["added"] == 4
    assert record == me.http.get("api/me/record").json() == back.http.get("api/me/record").json()
    assert back.http.get("api/me/profile").json()["settings"] == {"speed": "fast"}


def test_two_devices_deal_a_day_alike(monkeypatch):
    monkeypatch.setattr(daily, "DEALS", 1)

    async def hand():
        device = await Device().start()
        day = (await device.json("/api/challenges/daily"))["id"]
        return (await device.sit(await device.json(f"/api/challenges/{day}/tables", {}))).you[
            "hands"
        ]

    assert asyncio.run(hand()) == asyncio.run(hand())


async def link_after_playing(device, challenge, name):
    path = f"/api/challenges/{challenge['id']}"
    await (await device.sit(await device.json(f"{path}/tables", {"name": name}))).finish()
    root, text = (await device.json(f"{path}/link"))["url"].split("#")
    assert root == "https://site.test/whist/c/"
    return {"text": text}


@story
async def test_a_link_carries_the_deals_and_the_senders_result_there_and_back():
    ada, bruno = await Device().start(), await Device().start()
    made = await ada.json("/api/challenges", {"setup": SHORT, "deals": 2})
    link = await link_after_playing(ada, made, "Ada")
    for _ in range(2):
        assert await bruno.json("/api/challenges/received", link) == made
    assert b"Ada" not in re.sub(rb"(?s).*<main>", b"", (await bruno.get("/games")).body)
    await ada.json("/api/challenges/received", await link_after_playing(bruno, made, "Bruno"))
    for device in (ada, bruno):
        first, second = (await device.json(f"/api/challenges/{made['id']}"))["standings"]
        assert (first["name"], first["sender"], second["name"]) == ("Ada", True, "Bruno")
        assert first["margin"] == second["margin"]


@pytest.mark.parametrize(
    "change",
    [
        lambda link: link["deals"].append(link["deals"][1]),
        lambda link: link.update(seat=9),
        lambda link: link.update(deals=[]),
        lambda link: link["rules"].update(players=9),
        lambda link: link.update(level="master:weights"),
        lambda link: link.update(lines=[["AS"], ["AS"]]),
        lambda link: link.update(version=3),
        lambda link: link["result"].update(lines=[one[::-1] for one in link["result"]["lines"]]),
        lambda link: link["result"].update(name="a\nb"),
        lambda link: link.update(id="2026-12-25"),
        lambda link: link.update(padding="x" * 10**6),
    ],
)
def test_a_link_that_was_altered_is_refused_and_stores_nothing(change, good_link):
    link = json.loads(zlib.decompress(base64.urlsafe_b64decode(good_link + "==")))
    change(link)
    text = base64.urlsafe_b64encode(zlib.compress(json.dumps(link).encode())).decode()

    async def receive(text):
        device = await Device().start()
        return (await device.json("/api/challenges/received", {"text": text}))["code"], list(
            device.disk
        )

    for bad in (text, good_link[:-9], "é"):
        assert asyncio.run(receive(bad)) == ("bad_challenge_link", ["player"])


@pytest.fixture(scope="module")
def good_link():
    async def make():
        device = await Device().start()
        made = await device.json("/api/challenges", {"setup": SHORT, "deals": 2})
        return (await link_after_playing(device, made, "Ada"))["text"]

    return asyncio.run(make())


@story
async def test_uploading_a_reviewed_games_file_keeps_the_players_seat():
    device = await Device().start()
    table = await device.json("/api/tables", {"setup": SHORT, "start": True})
    await (await device.sit(table)).finish()
    review = await device.json(f"/api/tables/{table['id']}/review", {})
    file = (await device.app.context.store.review(review["id"])).file
    assert await device.json("/api/reviews", file.encode()) == review
    assert (await device.json(f"/api/reviews/{review['id']}/deals/0"))["you"] == 0


def finish_and_link(device, challenge, name):
    device.attend(device.post(f"challenges/{challenge}/tables", name=name)["id"]).finish()
    return device.get(f"challenges/{challenge}/link")["url"]


def names_after(device, url):
    made = device.post("challenges/received", text=url.split("#")[1])["id"]
    return [one["name"] for one in device.get(f"challenges/{made}")["standings"]]


def test_a_days_link_carries_its_result_even_to_a_friend_whose_day_is_behind(world):
    ada, bruno = world.device(), world.device()
    bruno.host.context.zone, ada.host.context.zone = ZoneInfo("Etc/GMT+11"), ZoneInfo("Etc/GMT-14")
    own, day = (one.get("challenges/daily")["id"] for one in (bruno, ada))
    assert own < day
    assert names_after(bruno, finish_and_link(ada, day, "Ada")) == ["Ada"]
    assert bruno.get("challenges/daily")["id"] == own
    assert sorted(names_after(ada, finish_and_link(bruno, day, "Bruno"))) == ["Ada", "Bruno"]


def test_a_friend_who_adds_a_name_and_sends_again_is_named(world):
    ada, bruno = world.device(), world.device()
    made = ada.post("challenges", setup=SHORT, deals=1)["id"]
    assert names_after(bruno, finish_and_link(ada, made, "")) == [""]
    assert names_after(bruno, finish_and_link(ada, made, "Ada")) == ["Ada"]


def test_the_longest_challenge_with_a_result_fits_in_a_chat_message(world):
    ada = world.device()
    made = ada.post("challenges", setup={"level": "beginner"}, deals=16)["id"]
    assert len(finish_and_link(ada, made, "Maria Antonietta Bianchi")) < 2000
