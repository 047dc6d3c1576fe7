"""Seeded people use the real app for months, while the store fails and the server stops.

After each step the product is held to `rules.py`. One seed always gives the same steps.
"""

import asyncio
import logging
import random
import re
import traceback
from collections import Counter, defaultdict
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import quote, urlencode

from catchten.bots.levels import EDITIONS
from catchten.tables.timers import Timeouts
from simulation import people, probes
from simulation.hosts import OWNER_KEY
from simulation.records import Records
from simulation.rules import RULES, Broken, check
from simulation.world import DAY, HOUR, Page, World

_SHOWN = 14  # steps, in the report of a failure
_TIMEOUTS = Timeouts(overdue=100)  # the days that pass here are mostly ones with the server off


class Failure(AssertionError):  # noqa: N818
    """`rule` is the name of the one that was broken."""

    def __init__(self, rule, report):
        super().__init__(report)
        self.rule = rule


class Simulation:
    """`worked` counts each command, and each route with whether on the server, that succeeded."""

    def __init__(self, world, seed, themes, worked):
        self.world, self.seed, self.chance = world, seed, random.Random(seed)
        world.server.database.club_settings()
        world.server.sql.execute(
            "UPDATE club SET organiser_key = 'organise', invitation_key = 'come'"
        )
        world.loop.lag = lambda: world.chance.random() / 500
        self.records, self.onlooker = Records(world), world.browser("An onlooker")
        self.browsers = [
            world.browser(name, language)
            for name, language in zip(
                ("Ada", "Boss", "Bruno", "Carla", "Dario", "Elena"), ("en", "it") * 3, strict=True
            )
        ]
        self.devices = [world.device(name) for name in ("Phone", "Tablet")]
        drawn = {
            one: self.chance.choice((0.2, 1, 2.5))
            for one in ("tables", "travel", "challenges", "club")
        }
        themes = {"any": 1, "surface": 1} | drawn | themes
        self._weights = [weight * themes[theme] for theme, weight in people.HABITS.values()]
        self.steps, self.worked, self.notes, self.logged = 0, worked, [], []
        self.closed, self.troubles, self.seen, self.due = [], [], {}, {}
        self.ended, self.erased, self.brought_games = set(), set(), False
        self._known, self._open, self._under_way = defaultdict(list), [], {}
        self._begin_step()
        self.browsers[0].page(f"?key={OWNER_KEY}")

    # What habits use

    def browser(self, devices=False):
        return self.chance.choice(self.browsers + self.devices if devices else self.browsers)

    def page(self, fits=lambda _: True):
        return self.chance.choice(
            [one for one in self.world.pages if one.text and fits(one)] or [None]
        )

    def recall(self, name, browser=None, latest=False):
        """Something of a kind that a reply has shown, most often a recent one."""
        if name == "member_id":
            return self.chance.choice(sorted(self.records.members) or [None])
        host = browser.host if browser and name not in ("text", "position") else self.world.server
        known = self._known[name, host]
        back = 0 if latest else int(self.chance.expovariate(0.4))
        return known[-1 - back % len(known)] if known else None

    def _remember(self, name, value, host=None):
        known = self._known[name, host or self.world.server]
        known[:] = [*(one for one in known[-20:] if one != value), value]

    def is_organiser(self, browser):
        query = "SELECT 1 FROM members WHERE organiser AND player = ?"
        return bool(self.records.sql.execute(query, [self.records.player_of(browser)]).fetchone())

    def note(self, text):
        self.notes.append((self.steps, text))

    async def attend(self, browser, table_id):
        """Open a table's link. A browser keeps two tabs at most."""
        reply = await self.ask(browser, "GET /t/{table_id}", table_id=table_id)
        if found := re.search('data-table="(.*?)"', reply.text):
            for old in [one for one in self.world.pages if one.browser is browser][:-1]:
                await old.closed()
            page, player = Page(browser, found[1]), self.records.player_of(browser)
            page.player, page.checked, page.seated, page.had_seats = player, None, False, set()
            self._open.append(page)
            await page.opened()
            if page.text:
                self._remember("code", page.table["code"])
                self._remember("table_id", page.id, browser.host)

    async def command(self, page, kind, **fields):
        self.actors.add(page.player)
        command_id = page.browser.request_id()
        while (answer := await page.command(kind, command_id, **fields)) == "storage":
            await asyncio.sleep(2)
        self.note(f"{page.browser} at {page.id}: {kind} {fields or ''} -> {answer}")
        self.worked[kind] += answer == "ack"
        check(answer != "failed", "a command failed", page.id)

    async def ask(self, browser, route, body=b"", /, **values):
        """A request, sent again until it is answered, as the client does."""
        method, path = route.split()
        url = re.sub(r"\{(\w+)\}", lambda key: quote(str(values[key[1]]), safe=""), path)
        if query := {key: value for key, value in values.items() if f"{{{key}}}" not in path}:
            url += f"?{urlencode(query)}"
        self._allow(browser, route, body, values)
        request = method, url, body, browser.request_id()
        self._under_way[request[-1]] = browser, route, request
        return await self._until_answered(browser, route, request)

    async def _until_answered(self, browser, route, request):
        method, url, body, request_id = request
        sent = f"({len(body)} bytes)" if isinstance(body, bytes) and body else body or ""
        shown = f"{browser}: {method} {url[:90]} {sent}"
        self.note(shown)
        number, asked_at = len(self.notes) - 1, self.world.now
        while (reply := await browser.fetch(*request)).status == 503:
            check(self.world.now < asked_at + 900, "a request is never answered")
            await asyncio.sleep(1)
        self._under_way.pop(request_id, None)
        self.actors.add(self.records.player_of(browser))  # which may have got a new cookie
        made = (
            reply.data.get("id") or "" if isinstance(reply.data, dict) and method == "POST" else ""
        )
        self.notes[number] = self.steps, f"{shown} -> {reply.code} {made}"
        check(reply.status < 500, f"{route} answered {reply.status}\n" + "\n".join(self.logged))
        if reply.code == "ok":
            self.worked[route, browser.host is self.world.server] += 1
            self._learn(browser, route, url, reply)
        return reply

    def _learn(self, browser, route, url, reply):
        """Keep whatever a later request may use."""
        data, kind = reply.data, reply.headers.get("content-type", "")
        if (
            kind.startswith(("application/zip", "application/toml"))
            and len(reply.body) < people.MOST_CARRIED
        ):
            self._remember(kind.split(";")[0], reply.body)
        if made := "profile" not in route and data.get("id"):
            last = route.split("/")[-1].rstrip("s")
            names = {"review": "review_id", "evening": "evening_id"} | dict.fromkeys(
                ("challenge", "daily", "received"), "challenge_id"
            )
            if not route.endswith("_id}"):
                self._remember(names.get(last, "table_id"), made, browser.host)
        if (
            "#" in (data.get("url") or "")
            and "review/" not in data["url"]
            and "analysis" not in data["url"]
        ):
            self._remember("text" if "/c/#" in data["url"] else "key", data["url"].split("#")[1])
        if "frames" in data and "/reviews/" in url:
            self._remember("position", data["position"])
            for cards, frame in list(enumerate(data["frames"]))[::-1]:
                if len(frame["legal"]) > 1:
                    choice = {
                        "review_id": url.split("/")[3],
                        "number": url.split("/")[5],
                        "cards": cards,
                        "card": frame["legal"][0],
                    }
                    self._remember("choice", choice, browser.host)
                    break

    # What the step under way may change

    def _begin_step(self):
        self.actors, self._excuses, self._moves = set(), [], []

    def _allow(self, browser, route, body, values):
        """Note what this request may rightly take from people, which is all that they may lose."""
        records, table_id = self.records, values.get("table_id")
        own = records.ids_of(player := records.player_of(browser))
        self.actors |= own
        if route.endswith(("/me/import", "/me/link", "/club/join")) and route.startswith("POST"):
            self.brought_games = True
        if route.endswith("/me/erase"):
            self.erased |= own
            self._excuses.append(
                lambda who, *_: who in own or records.mains_before.get(who) == player
            )
            self._moves.append(lambda _, who: who in own)
        elif route.endswith(("/remove", "/drop")):
            self._excuses.append(lambda who, table, _: who in own and table == table_id)
        elif route.endswith("/close"):
            self.ended.add(table_id)
        elif route.endswith("/end"):
            self.ended.add(values["evening_id"])
        elif route.endswith(("{member_id}/erase", "{member_id}/unlink")):
            self._allow_move(values["member_id"])
        elif route.endswith("/club/join") and body.get("take_over"):
            query = (
                "SELECT id FROM members WHERE pass_key NOT NULL"
                " OR (lower(name) = lower(?) AND ? = (SELECT organiser_key FROM club))"
            )
            for [member] in records.sql.execute(
                query, [body.get("name"), body.get("key")]
            ).fetchall():
                self._allow_move(member)

    def _allow_move(self, member):
        row = self.records.sql.execute(
            "SELECT player FROM members WHERE id = ?", [member]
        ).fetchone()
        theirs = self.records.ids_of(row[0]) if row else set()
        self.erased |= theirs
        self._excuses.append(
            lambda who, _, game: who in (None, *theirs) and (game is None or game.of_the_club)
        )
        self._moves.append(lambda one, who: one == member or who in theirs)
        # Someone may link to the member in the same step, just before the move.
        self._moves.append(lambda _, who: row and who in self.records.ids_of(row[0]))

    def is_excused(self, player, table_id, game):
        return any(excuse(player, table_id, game) for excuse in self._excuses)

    def may_move(self, member, player):
        return any(allowed(member, player) for allowed in self._moves)

    # Steps

    def _habits(self, count):
        chosen = self.chance.choices(list(people.HABITS), self._weights, k=count)
        return [self.world.loop.create_task(habit(self)) for habit in chosen]

    def _finish(self, tasks):
        self.world.run(asyncio.wait(tasks))
        for task in tasks:
            task.result()

    def _act(self):
        self._finish(self._habits(1))

    def _act_at_once(self):
        self.note("at once:")
        self._finish(self._habits(3))

    def _act_while_queries_fail(self):
        self.note("while queries fail:")
        began, self.world.server.failing = self.world.now, 0.15
        tasks = self._habits(2)
        self.world.run(asyncio.wait(tasks, timeout=10))
        self.world.server.failing = 0
        self.troubles.append((began, self.world.now))
        self._finish(tasks)

    def _act_while_nothing_is_stored(self):
        seconds = self.chance.choice((1, 8, 40, 40, 700))
        self.note(f"while nothing can be stored for {seconds} s:")
        with self.world.nothing_stored():
            tasks = self._habits(3 if seconds < 100 else 0)
            self.world.wait(seconds)
        self._finish(tasks) if tasks else None

    def _act_and_be_killed(self):
        seconds, tasks = self.chance.choice((0, 3, 60, 605, HOUR)), self._habits(2)
        self.world.wait(self.chance.expovariate(100))
        for task in (one for one in tasks if one.done()):
            task.result()
        self._restart(seconds, reconnect=self.chance.random() < 0.8)

    def _restart(self, seconds, reconnect):
        self.note(f"the server is killed, and starts again after {seconds} s")
        pages, unanswered = list(self.world.pages), list(self._under_way.values())
        self.world.restart(seconds)
        for request in unanswered:
            self.world.run(self._until_answered(*request))
        for page in pages if reconnect else ():
            self.world.run(self.attend(page.browser, page.id))

    def _wait(self):
        seconds = self.chance.choice((3, 3, 10, 10, 35, 50, 50, 130, 650))
        self.note(f"{seconds} s pass")
        self.world.wait(seconds)

    def _let_days_turn(self):
        seconds = self.chance.choice((HOUR * 11, DAY, DAY, 3 * DAY, 35 * DAY, 70 * DAY))
        if self.chance.random() < 0.5:
            self.note(f"every machine sleeps for {seconds} s")
            return self.world.sleep(seconds)
        if self.chance.random() < 0.2:
            self.note("an upgrade changes expert")
            EDITIONS["expert"] += 1
        return self._restart(seconds, reconnect=False)

    def _probe(self):
        probes.no_reply_changes_with_cards_that_its_reader_may_not_know(self)

    _KINDS = (
        (_act, 2000),
        (_act_at_once, 40),
        (_act_while_queries_fail, 15),
        (_act_while_nothing_is_stored, 3),
        (_act_and_be_killed, 6),
        (_wait, 18),
        (_let_days_turn, 3),
        (_probe, 6),
    )

    def step(self):
        self.steps += 1
        self._begin_step()
        rule = "nothing_fails"
        try:
            [kind] = self.chance.choices(*zip(*self._KINDS, strict=True))
            kind(self)
            self.world.wait(0.06)
            self.closed += [page for page in self._open if page.closed_at]
            self._open = [page for page in self._open if not page.closed_at]
            self.records.refresh()
            for statement in RULES:
                rule = statement.__name__
                statement(self)
        except Exception as error:
            if kind is Simulation._probe and rule == "nothing_fails":
                rule = probes.no_reply_changes_with_cards_that_its_reader_may_not_know.__name__
            raise Failure(rule, self._report(rule, error)) from None

    def _report(self, rule, error):
        """The last step, and the earlier ones that name what the failure is about."""
        about = [str(one)[:20] for one in getattr(error, "about", ())]
        told = [
            (n, text)
            for n, text in self.notes
            if n > self.steps - 2 or any(one in text for one in about)
        ]
        plain = [
            (n, text)
            for n, text in told
            if n == self.steps or not re.search(": (play|ready) |GET .* ok", text)
        ]
        cause = (
            str(error)
            if isinstance(error, Broken)
            else "".join(traceback.format_exception(error)[-4:])
        )
        return "\n".join(
            [
                f"Seed {self.seed}, step {self.steps}. Broken: {rule.replace('_', ' ')}.",
                f"{cause} {' '.join(about)}",
                *(f"  {n:5} {text}" for n, text in plain[-_SHOWN:]),
                "To see it again: PYTHONPATH=tests python -m simulation"
                f" --seed {self.seed} --steps {self.steps}",
            ]
        )


@contextmanager
def simulation(seed, worked=(), **themes):
    """`themes` say how much more often than usual people do things of each kind."""
    with World(seed, timeouts=_TIMEOUTS) as world, patch.dict(EDITIONS):
        sim, log = Simulation(world, seed, themes, Counter(worked)), logging.getLogger()
        handler = logging.Handler(logging.ERROR)

        def emit(record):
            if record.name != "catchten.server.sql.queries":  # which says that the database is away
                sim.logged.append(handler.format(record))

        handler.emit = emit
        log.addHandler(handler)
        try:
            yield sim
        finally:
            log.removeHandler(handler)
