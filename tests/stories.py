"""Steps that many tests in a `World` begin with."""

import io
import json
import re
import zipfile

from simulation.world import finish

SHORT = {"players": 2, "level": "beginner", "target": 5}  # one deal decides it
HONOURS = ("jack", "ten", "ace", "king", "queen")


def friends(world, *names, rated=False, **setup):
    """A page for each of these people, at a table that has dealt. The first is the host."""
    people = [world.member(name) if rated else world.browser(name) for name in names]
    pages = [people[0].open(rated=rated, **{**SHORT, "players": max(2, len(names)), **setup})]
    for seat, one in enumerate(people[1:], 1):
        pages.append(one.attend(pages[0].id))
        assert pages[-1].send("sit", seat=seat, name=one.name) == "ack"
    assert pages[0].send("start") == "ack"
    return pages


def evening(boss, *people, **options):
    """The path of an evening that these people have entered."""
    plan = {"setup": SHORT, "rounds": 1, "deals": 1, "automatic": False, **options}
    path = f"evenings/{boss.post('evenings', plan)['id']}"
    for one in people:
        assert one.post(f"{path}/entry").code == "ok"
    return path


def begin(boss, path, *people):
    """Begin the next round, and open these people's tables."""
    assert boss.post(f"{path}/rounds/{boss.get(path)['begun']}/begin").code == "ok"
    return [one.attend(one.get(path)["you"]["table_id"]) for one in people]


def play_round(boss, path, *people):
    finish(*(pages := begin(boss, path, *people)))
    boss.world.until(lambda: boss.get(path)["phase"] != "playing")
    return pages


def enter_deal(page, number, side=0):
    """On a pad of two, where `side` takes everything."""
    taken = [10 * (side == n) for n in (0, 1)]
    return page.send(
        "enter",
        deal=number,
        unit="tricks",
        taken=taken,
        honours=dict.fromkeys(HONOURS[3:], side) | dict.fromkeys(HONOURS[:3]),
    )


def todays(browser, **asked):
    """The page of the browser's attempt at today's deals."""
    day = browser.get("challenges/daily")["id"]
    return browser.attend(browser.post(f"challenges/{day}/tables", asked)["id"])


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(
                name, content if isinstance(content, str | bytes) else json.dumps(content)
            )
    return data.getvalue()


def league(browser):
    rows = browser.get("club/league.csv").body.decode("utf-8-sig").splitlines()[1:]
    return {row.split(",")[1]: float(row.split(",")[2]) for row in rows}


def members(boss):
    return re.findall(r"<summary><bdi>(.*?)</bdi>", boss.page("club/organise").text)
