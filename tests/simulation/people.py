"""What the simulated people do. Each habit is one step, and `HABITS` says how often it comes."""

import asyncio
import re
from urllib.parse import parse_qsl

from catchten import Game, Rules
from catchten.coach import puzzles
from catchten.coach.chapters import CHAPTERS
from catchten.tables.events import Dealt
from simulation import surface
from simulation.hosts import OWNER_KEY

MOST_CARRIED = 5000  # bytes of an export, or everybody would soon have everybody's games
HABITS = {}  # each habit's theme and weight


def habit(theme, weight):
    def add(function):
        HABITS[function] = theme, weight
        return function

    return add


def setup(sim):
    """Mostly a game that one deal ends."""
    pick = sim.chance.choice
    return {
        **pick(
            [{"players": 2}] * 6
            + [{"players": 3}, {"sides": 2}, {"players": 5}, {"players": 2, "ruleset": "classic"}]
        ),
        "target": pick((3, 3, 20, 41)),
        "timer": pick((0, 0, 30)),
        "best_of": pick((1, 3)),
        "level": pick(("beginner", "expert")),
        "hints": pick((False, True)),
        "pace": pick(("live", "live", "slow")),
    }


def _known(sim, browser, page=None):
    """Values for fields, by their names, from what has been seen so far."""
    chance = sim.chance
    own = [one for one in sim.world.pages if one.browser is browser and one.text]

    def known(name):
        if name == "setup":
            return setup(sim)
        if name == "table_id" and own and chance.random() < 0.5:
            return chance.choice(own).id
        if name == "card" and page and page.you["legal"]:
            return chance.choice(page.you["legal"])
        if name == "card":
            return chance.choice("6789TJQKA") + chance.choice("SHDC")
        if name in ("puzzle_id", "solved", "missed"):
            return chance.choice(list(puzzles.collection())[:5])
        if name in ("rounds", "deals", "minutes"):
            return chance.randint(1, 3)
        alike = {"table": "table_id", "partner": "member_id", "challenge": "challenge_id"}
        return sim.recall(alike.get(name, name), browser)

    return known


@habit("surface", 22)
async def any_route(sim):
    """One that has never yet worked is tried more often."""
    browser = sim.browser(devices=True)
    routes = surface.routes(browser.host is not sim.world.server)
    untried = [
        name for name in routes if (name, browser.host is sim.world.server) not in sim.worked
    ]
    route = routes[
        sim.chance.choice(untried if untried and sim.chance.random() < 0.6 else list(routes))
    ]
    if (
        re.search("erase|sign-out|replace|borrow", route.name)
        and route.name not in untried
        and sim.chance.random() < 0.6
    ):
        return
    if (
        browser.host is sim.world.server
        and re.search("club|evening|close", route.name)
        and sim.chance.random() < 0.6
    ):
        browser = await organiser(sim)
    known = _known(sim, browser)
    values = {
        name: surface.made_up(sim.chance, name, schema, known)
        for name, schema in route.parameters.items()
        if name in route.required or sim.chance.random() < 0.3
    }
    if "hands" in route.parameters and (position := sim.recall("position")):
        values = dict(parse_qsl(position))
    if (
        "puzzle_id" in values
        and "card" in values
        and (one := puzzles.every().get(values["puzzle_id"]))
    ):
        values["card"] = one.answers[0]
    if route.name.endswith("{cards}/example") and (choice := sim.recall("choice", browser)):
        values = choice
    body = b""
    for kind, schema in route.body.items():
        body = (
            surface.made_up(sim.chance, "", schema, known) if schema else sim.recall(kind) or b"?"
        )
    await sim.ask(browser, route.name, body, **values)


@habit("surface", 8)
async def any_command(sim):
    if page := sim.page():
        untried = [kind for kind in surface.commands() if not sim.worked[kind]]
        kind = sim.chance.choice([*surface.commands(), *untried * 5])
        fields = surface.made_up(
            sim.chance, "", surface.commands()[kind], _known(sim, page.browser, page)
        )
        await sim.command(page, kind, **fields)


def _next_command(sim, page):
    """What someone who wants the game to go on would do."""
    table, you, chance = page.table, page.you, sim.chance
    seats, phase = table["seats"], table["phase"]
    free = [n for n, seat in enumerate(seats) if not seat["person"]]
    if pad := table["pad"]:
        if not you["host"] or (phase == "finished" and chance.random() < 0.8):
            return None
        side, sides = chance.randrange(table["setup"]["sides"]), range(table["setup"]["sides"])
        honours = dict.fromkeys(("jack", "ten", "ace", "king", "queen"), side)
        taken = [pad["tricks"] * (n == side) for n in sides]
        deal = chance.choice([0, *[len(pad["deals"])] * 3])
        if pad["struck"]:
            return "restore", {}
        return "enter", {
            "deal": deal,
            "unit": "tricks",
            "taken": taken,
            "long_trick": side,
            "honours": honours,
        }
    if you["must_vote"]:
        return "vote", {"agree": chance.random() < 0.7}
    if you["claims"]:
        return "admit", {"seat": you["claims"][0]["seat"], "agree": chance.random() < 0.8}
    if you["removed"] and chance.random() < 0.1:
        return "readmit", {"number": 0}
    if you["legal"]:
        card = (table["lesson"] or {}).get("card") or chance.choice(you["legal"])
        return ("play_out", {}) if you["settled"] else ("play", {"card": card})
    if not you["seats"] and free and phase != "finished" and not (you["barred"] or you["claim"]):
        wish = {"seat": chance.choice(free), "name": page.browser.name}
        return (
            ("sit", wish)
            if phase == "lobby"
            else ("claim", wish)
            if table["allows_joining"]
            else None
        )
    if phase == "lobby" and you["seats"] and free and chance.random() < 0.2:
        return "sit", {
            "seat": chance.choice(free),
            "name": chance.choice(surface.NAMES),
            "also": chance.random() < 0.5,
        }
    if phase == "lobby" and you["host"] and (not free or chance.random() < 0.1):
        return "start", {}
    if phase == "between" and you["seats"] and not seats[you["seats"][0]]["ready"]:
        return "ready", {}
    return None


@habit("any", 220)
async def play(sim):
    pages = [page for page in sim.world.pages if page.text]
    for page in sim.chance.sample(pages, len(pages)):
        if command := _next_command(sim, page):
            return await sim.command(page, command[0], **command[1])
    return await sim.chance.choice([new_table, come_back, go_to_evening, after_the_game])(sim)


@habit("tables", 5)
async def after_the_game(sim):
    if page := sim.page(lambda one: one.phase == "finished"):
        if sim.chance.random() < 0.7 and not (page.table["attempt"] or page.table["round"]):
            await sim.command(page, "rematch")
        await page.closed()
        if page.table["rematch"]:
            await sim.attend(page.browser, page.table["rematch"])


@habit("tables", 2)
async def new_table(sim):
    host, chance = sim.browser(devices=True), sim.chance
    body = {"setup": setup(sim), "name": host.name, "start": chance.random() < 0.3}
    if host.host is sim.world.server:
        body |= {"rated": chance.random() < 0.25, "public": chance.random() < 0.15}
    if (reply := await sim.ask(host, "POST /api/tables", body)).code == "ok":
        await sim.attend(host, reply["id"])
        if host.host is sim.world.server and not body["start"]:
            await sim.attend(sim.browser(), reply["id"])


@habit("tables", 1)
async def new_pad(sim):
    host = sim.browser(devices=True)
    body = {"setup": {"players": 2, "target": sim.chance.choice((41, 100))}, "names": ["A", "B"]}
    if (reply := await sim.ask(host, "POST /api/pads", body)).code == "ok":
        await sim.attend(host, reply["id"])


@habit("tables", 3)
async def follow_an_invitation(sim):
    if table_id := sim.recall("table_id"):
        await sim.attend(sim.browser(), table_id)


@habit("any", 3)
async def come_back(sim):
    """To a page that was closed, or to one of Your games."""
    closed = [page for page in sim.closed[-12:] if page.text and page.phase != "finished"]
    if closed and sim.chance.random() < 0.8:
        sim.closed.remove(page := sim.chance.choice(closed))
        return await sim.attend(page.browser, page.id)
    browser = sim.browser(devices=True)
    listed = re.findall('id="game-(.*?)"', (await sim.ask(browser, "GET /games")).text)
    return listed and await sim.attend(browser, sim.chance.choice(listed[:4]))


@habit("tables", 2)
async def close_or_reload(sim):
    if page := sim.page():
        await page.closed()
        if sim.chance.random() < 0.4:
            await sim.attend(page.browser, page.id)


@habit("tables", 1)
async def remove_someone(sim):
    if page := sim.page(lambda one: one.you["host"] and not one.table["pad"]):
        await sim.command(page, "remove", seat=sim.chance.randrange(len(page.table["seats"])))
        if page.you["removed"] and sim.chance.random() < 0.3:
            await sim.command(page, "readmit", number=0)


@habit("tables", 1)
async def take_back_a_card(sim):
    if page := sim.page(lambda one: one.you["can_undo"]):
        await sim.command(page, "undo")


@habit("tables", 1)
async def strike_a_deal_from_a_pad(sim):
    if page := sim.page(lambda one: one.you["host"] and (one.table["pad"] or {}).get("deals")):
        await sim.command(page, "undo")
        if sim.chance.random() < 0.7:
            await sim.command(page, "restore")


@habit("tables", 0.5)
async def correct_the_first_dealer(sim):
    if page := sim.page(lambda one: one.you["host"] and one.table["pad"]):
        await sim.command(page, "first_dealer", seat=sim.chance.randrange(2))


@habit("tables", 1)
async def choose_a_face_or_allow_hints(sim):
    if page := sim.page(lambda one: one.you["seats"]):
        await sim.command(page, "choose_face", seat=page.you["seats"][0], face="fox")
        await sim.command(page, "allow_hints", seat=sim.chance.randrange(2), allowed=True)


@habit("tables", 0.5)
async def list_or_unlist_a_table(sim):
    if page := sim.page(lambda one: one.you["host"] and one.phase == "lobby"):
        await sim.command(page, "publish", public=not page.table["public"])


@habit("tables", 1)
async def ask_for_a_hint(sim):
    if page := sim.page(lambda one: one.you["legal"] and one.table["setup"]["hints"]):
        await sim.ask(page.browser, "POST /api/tables/{table_id}/hint", table_id=page.id)


@habit("tables", 1)
async def change_the_pace(sim):
    if page := sim.page(lambda one: one.you["host"] and one.table["allows_slow_pace"]):
        pace = sim.chance.choice(("live", "slow"))
        await sim.command(page, "configure", setup=page.table["setup"] | {"pace": pace})


@habit("tables", 3)
async def take_a_slow_turn(sim):
    browser = sim.browser(devices=True)
    for table in (await sim.ask(browser, "GET /api/me/turns")).data.get("tables", [])[:1]:
        await sim.attend(browser, table["id"])
        if browser.host is sim.world.server:
            await sim.ask(browser, "GET /api/tables/{table_id}/missed", table_id=table["id"])


@habit("tables", 2)
async def give_up_on_a_slow_friend(sim):
    browser, query = sim.browser(), "SELECT id FROM tables WHERE to_play NOT NULL ORDER BY updated"
    waiting = [one for [one] in sim.records.sql.execute(query).fetchall()]
    own = [one for one in waiting if (sim.records.player_of(browser), one) in sim.records.games]
    if own:
        await sim.attend(browser, own[0])
        await asyncio.sleep(0.05)
    if page := sim.page(lambda one: (one.table["waiting"] or {}).get("reason") == "overdue"):
        await sim.command(page, "hand_over")


@habit("tables", 1.5)
async def meet_friends_again(sim):
    browser = sim.browser(devices=True)
    for table_id in re.findall('"friends/(.*?)"', (await sim.ask(browser, "GET /games")).text)[:1]:
        await sim.ask(browser, "GET /friends/{table_id}", table_id=table_id)
        if browser.host is sim.world.server and sim.chance.random() < 0.3:
            await sim.ask(browser, "POST /api/tables/{table_id}/challenges", table_id=table_id)
        reply = await sim.ask(browser, "POST /api/tables/{table_id}/again", table_id=table_id)
        if reply.code == "ok":
            await sim.attend(browser, reply["id"])


@habit("tables", 0.5)
async def ask_to_be_told(sim):
    browser, life = sim.browser(), sim.chance.choice(("live", "live", "dead"))
    endpoint = {"endpoint": f"https://fcm.googleapis.com/{life}/{browser}"}
    await sim.ask(browser, "POST /api/me/push", endpoint | {"p256dh": "B" * 87, "auth": "A" * 22})


@habit("travel", 0.3)
async def invite_over_the_internet(sim):
    owner = sim.browsers[0]
    await sim.ask(owner, sim.chance.choice(("POST /api/tunnel", "POST /api/tunnel/close")))
    await sim.ask(owner, "GET /api/tunnel")
    if table_id := sim.recall("table_id"):
        await sim.ask(owner, "POST /api/tables/{table_id}/guests", table_id=table_id)


@habit("any", 0.5)
async def look_at_ones_level(sim):
    route = sim.chance.choice(("GET /api/me/level", "GET /api/me/progress"))
    await sim.ask(sim.browser(devices=True), route)


@habit("challenges", 1)
async def follow_the_path(sim):
    browser, chapter = sim.browser(devices=True), sim.chance.choice(list(CHAPTERS.values()))
    await sim.ask(browser, "GET /path")
    await sim.ask(browser, "GET /path/{name}/practice", name=chapter.name)
    if sim.chance.random() < 0.3:
        reply = await sim.ask(browser, "POST /api/lessons", name=chapter.name)
    else:
        reply = await sim.ask(browser, "POST /api/duels/{level}", level=chapter.level)
    if reply.code == "ok":
        await sim.attend(browser, reply["id"])


@habit("challenges", 2)
async def look_at_a_duel(sim):
    if page := sim.page(lambda one: (one.table["attempt"] or {}).get("duel")):
        challenge = page.table["attempt"]["challenge"]
        await sim.ask(
            page.browser, "GET /api/challenges/{challenge_id}/duel", challenge_id=challenge
        )


@habit("any", 0.2)
async def do_a_drill(sim):
    browser, kind = sim.browser(devices=True), sim.chance.choice(("trumps_out", "void"))
    await sim.ask(browser, "GET /drills/{kind}", kind=kind)
    await sim.ask(browser, "GET /api/drills/{kind}/{number}", kind=kind, number=sim.steps)
    await sim.ask(browser, "POST /api/me/profile", {"solved": [f"drill.{kind}"]})


@habit("travel", 1.5)
async def carry_games(sim):
    """To another browser or device, which may be linked afterwards."""
    source, target = sim.browser(devices=True), sim.browser(devices=True)
    export = await sim.ask(source, "GET /api/me/export")
    if export.code == "ok" and len(export.body) < MOST_CARRIED:
        await sim.ask(target, "POST /api/me/import", export.body)
    if source.host is target.host is sim.world.server and sim.chance.random() < 0.3:
        await _link(sim, source, target)


@habit("travel", 0.5)
async def link_devices(sim):
    await _link(sim, sim.browser(), sim.browser())


async def _link(sim, owner, other):
    if (reply := await sim.ask(owner, "GET /api/me/link")).code == "ok":
        await sim.ask(other, "POST /api/me/link", {"key": reply["url"].split("#")[1]})


@habit("travel", 0.7)
async def lose_a_device(sim):
    browser = sim.browser()
    for page in [page for page in sim.world.pages if page.browser is browser]:
        await page.closed()
    browser.clear_cookies()
    sim.note(f"{browser} loses its cookies")
    if browser is sim.browsers[0]:
        await sim.ask(browser, "GET /", key=OWNER_KEY)


@habit("travel", 0.5)
async def start_afresh(sim):
    """Export, erase and import."""
    browser = sim.browser(devices=True)
    if (export := await sim.ask(browser, "GET /api/me/export")).code == "ok":
        await sim.ask(browser, "POST /api/me/erase")
        if len(export.body) < MOST_CARRIED:
            await sim.ask(browser, "POST /api/me/import", export.body)


@habit("challenges", 2)
async def enter_a_challenge(sim):
    browser, chance = sim.browser(devices=True), sim.chance
    if chance.random() < 0.15:
        await sim.ask(browser, "GET /api/challenges/daily")
    elif chance.random() < 0.4 or not sim.recall("challenge_id", browser):
        await sim.ask(
            browser, "POST /api/challenges", {"setup": setup(sim), "deals": chance.randint(1, 2)}
        )
    asked = {"challenge_id": sim.recall("challenge_id", browser) or "none"}
    reply = await sim.ask(
        browser, "POST /api/challenges/{challenge_id}/tables", {"name": browser.name}, **asked
    )
    if reply.code == "ok":
        await sim.attend(browser, reply["id"])


@habit("challenges", 0.5)
async def pass_a_challenge_on(sim):
    """Between devices, whose links hold the whole challenge."""
    sender, friend = sim.chance.sample(sim.devices, 2)
    made = await sim.ask(sender, "POST /api/challenges", {"setup": setup(sim), "deals": 1})
    known = sim.recall("challenge_id", sender) if made.code == "ok" else "none"
    await sim.ask(sender, "GET /api/challenges/{challenge_id}/link", challenge_id=known)
    await sim.ask(friend, "POST /api/challenges/received", {"text": sim.recall("text") or ""})


@habit("tables", 0.5)
async def hand_over_a_game_begun_without_python(sim):
    device, game = sim.chance.choice(sim.devices), {"id": sim.chance.randbytes(10).hex()}
    if sim.chance.random() < 0.7:
        deal = Game(Rules(2)).deal(sim.steps).last_deal
        game |= {"setup": {"players": 2, "target": 3}, "dealt": Dealt.of(deal).model_dump()}
        game["moves"] = [str(deal.legal_cards[0])]
    if (await sim.ask(device, "POST /api/early", game)).code == "ok":
        await sim.attend(device, game["id"])


@habit("challenges", 1.5)
async def study(sim):
    page = sim.page(lambda one: one.you["can_challenge"])
    if page := page or sim.page(lambda one: one.table["points"]):
        route = sim.chance.choice(
            ("review", "challenge" if page.you["can_challenge"] else "review")
        )
        reply = await sim.ask(
            page.browser, f"POST /api/tables/{{table_id}}/{route}", table_id=page.id
        )
        if reply.code == "ok" and route == "review":
            await sim.ask(
                page.browser,
                "GET /api/reviews/{review_id}/deals/{number}",
                review_id=reply["id"],
                number=0,
            )


async def organiser(sim):
    """A browser that has followed the organisers' link."""
    boss = sim.browsers[1]
    if not sim.is_organiser(boss):
        key = sim.world.server.sql.execute("SELECT organiser_key FROM club").fetchone()[0]
        await sim.ask(boss, "POST /api/club/join", {"name": "Boss", "key": key, "take_over": True})
    return boss


@habit("club", 4)
async def run_an_evening(sim):
    boss, chance = await organiser(sim), sim.chance
    if (asked := {"evening_id": sim.recall("evening_id", latest=True)})["evening_id"]:
        state = await sim.ask(boss, "GET /api/evenings/{evening_id}", **asked)
    if not asked["evening_id"] or state.data.get("phase", "ended") == "ended":
        real, table = chance.random() < 0.4, chance.choice([{"players": 2}] * 3 + [{"sides": 2}])
        plan = {
            "setup": {**table, "timer": chance.choice((0, 30))},
            "real_cards": real,
            "deals": chance.randint(1, 2),
        }
        plan |= {
            "rounds": chance.randint(1, 3),
            "minutes": chance.choice((1, 3, 20)),
            "automatic": chance.random() < 0.5,
        }
        await sim.ask(
            boss,
            "POST /api/evenings",
            plan | {"fixed_pairs": "sides" in table and chance.random() < 0.5},
        )
    elif state["playing"] < 3 or chance.random() < 0.2:
        if state["real_cards"] and chance.random() < 0.4:
            await sim.ask(
                boss,
                "POST /api/evenings/{evening_id}/entries",
                {"name": chance.choice(surface.NAMES)},
                **asked,
            )
        for one in (sim.browser(), sim.browser()):
            await sim.ask(
                one,
                "POST /api/evenings/{evening_id}/entry",
                {"name": one.name + chance.choice(("", " B", " C", " D"))},
                **asked,
            )
    elif state["phase"] != "playing" and state["begun"] < state["rounds"]:
        await sim.ask(
            boss,
            "POST /api/evenings/{evening_id}/rounds/{number}/begin",
            number=state["begun"],
            **asked,
        )
        for _ in range(6):
            await go_to_evening(sim)
    elif state["phase"] == "interval" or chance.random() < 0.05:
        await sim.ask(boss, "POST /api/evenings/{evening_id}/end", **asked)
    elif chance.random() < 0.1:
        await sim.ask(
            boss,
            "POST /api/evenings/{evening_id}/rounds/{number}/end",
            number=state["begun"] - 1,
            **asked,
        )


@habit("club", 3)
async def go_to_evening(sim):
    if evening_id := sim.recall("evening_id", latest=True):
        browser = sim.browser()
        you = (
            await sim.ask(browser, "GET /api/evenings/{evening_id}", evening_id=evening_id)
        ).data.get("you")
        if (
            you
            and you["table_id"]
            and not any(
                (one.browser, one.id) == (browser, you["table_id"]) for one in sim.world.pages
            )
        ):
            await sim.attend(browser, you["table_id"])


@habit("club", 0.7)
async def move_a_member(sim):
    if member_id := sim.recall("member_id"):
        reply = await sim.ask(
            await organiser(sim), "POST /api/club/members/{member_id}/unlink", member_id=member_id
        )
        if reply.code == "ok" and sim.chance.random() < 0.8:
            await sim.ask(
                sim.browser(),
                "POST /api/club/join",
                {"key": reply["url"].split("#")[1], "take_over": True},
            )


@habit("club", 1.5)
async def join_under_a_members_name(sim):
    names = [
        name for [name] in sim.records.sql.execute("SELECT name FROM members ORDER BY linked, name")
    ]
    await sim.ask(
        sim.browser(), "POST /api/club/join", {"name": sim.chance.choice(names[:3] or ["Ada"])}
    )
