"""What is stored, read behind the product's back, so that it can be held to the rules."""

import hashlib
import json
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from catchten.tables.log import Entry, replay
from catchten.tables.table import Table

_WATCHED = ("tables", "seats", "players", "members", "entries", "evenings", "attempts", "jobs")
_WATCHED += ("grades",)
_TELLING = ("away", "stopped", "rematched", "dealt")  # events


class Listed(NamedTuple):
    """A game in a player's list. `result` is None until it is finished."""

    kind: str
    of_the_club: bool
    result: tuple | None


@lru_cache(maxsize=4096)
def _listed(player, phase, text):
    summary = json.loads(text)
    summary = summary.get("summary", summary)
    own = [n for n, seat in enumerate(summary["seats"]) if seat[1] == player]
    marks = sorted(mark for seat, mark in summary["marks"] if seat in own)
    result = (summary["totals"], summary["winners"], own, marks) if phase == "finished" else None
    of_the_club = summary["published"] or summary["kind"] in ("rated", "evening", "evening_pad")
    return Listed(summary["kind"], of_the_club, result)


@lru_cache(maxsize=4096)
def _row(text):
    row = json.loads(text)
    return row["summary"]["host"], row["phase"], row["hidden"]


class Records:
    """`games` are by player and table, and `members` by id. `touched` has the tables that changed.

    `fresh` has the id and sequence number of each telling event since the last `refresh`.
    """

    def __init__(self, world):
        self._world, self.sql = world, world.server.sql
        self.sql.execute("CREATE TABLE touched (name TEXT, id TEXT, seq INT)")
        for table in _WATCHED:
            for change in ("INSERT", "UPDATE", "DELETE"):
                note = f"INSERT INTO touched VALUES ('{table}', NULL, NULL)"
                self.sql.execute(
                    f"CREATE TRIGGER {table}_{change} AFTER {change} ON {table} BEGIN {note}; END"
                )
        telling = f"json_extract(NEW.body, '$.type') IN {_TELLING}"
        note = "INSERT INTO touched VALUES ('events', NEW.table_id, NEW.seq)"
        self.sql.execute(
            f"CREATE TRIGGER told AFTER INSERT ON events WHEN {telling} BEGIN {note}; END"
        )
        self.games, self.members, self.mains, self._by_host = {}, {}, {}, defaultdict(dict)
        self._disks, self._replayed = {}, {}

    def refresh(self):
        rows = self.sql.execute("DELETE FROM touched RETURNING *").fetchall()
        self.touched = {name for name, _, _ in rows}
        self.fresh = [(table_id, seq) for name, table_id, seq in rows if name == "events"]
        self.games_before, self.members_before, self.mains_before = (
            self.games,
            self.members,
            self.mains,
        )
        if "players" in self.touched:
            self.mains = dict(self.sql.execute("SELECT id, main FROM players"))
        if "members" in self.touched:
            rows = self.sql.execute(
                "SELECT id, player, linked, organiser FROM members WHERE name != ''"
            )
            self.members = {member: facts for member, *facts in rows}
        changed = False
        if self.touched & {"tables", "seats"}:
            rows = self.sql.execute(
                "SELECT player, id, phase, summary FROM seats JOIN tables ON id = table_id"
                " WHERE member AND player != 'club'"
            )
            self._by_host["server"] = {(row[0], row[1]): _listed(row[0], *row[2:]) for row in rows}
            changed = True
        for number, device in enumerate(self._world.devices):
            if self._disks.get(number) != device.disk.changes:
                self._disks[number], changed = device.disk.changes, True
                rows = (
                    (key[6:], text, *_row(text))
                    for key, text in device.disk.items()
                    if key[0] == "t"
                )
                self._by_host[number] = {
                    (host, one): _listed(host, phase, text)
                    for one, text, host, phase, hidden in rows
                    if not hidden and not host.startswith("sender of")
                }
        if changed:
            self.games = {
                key: game for games in self._by_host.values() for key, game in games.items()
            }

    def person(self, player):
        return self.mains.get(player, player)

    def player_of(self, browser):
        """The main id that a browser's requests are taken to come from."""
        if browser.host is not self._world.server:
            return browser.host.store.player
        token = hashlib.sha256(browser.cookies["catchten"].encode()).hexdigest()
        row = self.sql.execute("SELECT player FROM tokens WHERE hash = ?", [token]).fetchone()
        return row[0] if row else token

    def ids_of(self, player):
        rows = self.sql.execute(
            "SELECT id FROM players WHERE main = (SELECT main FROM players WHERE id = ?)", [player]
        )
        return {player, *(row[0] for row in rows)}

    def has_jobs(self, kind):
        return bool(self.sql.execute("SELECT 1 FROM jobs WHERE kind = ?", [kind]).fetchone())

    def log(self, table_id):
        rows = self.sql.execute(
            "SELECT at, command, body FROM events WHERE table_id = ? ORDER BY seq", [table_id]
        )
        found = [Entry(*row) for row in rows]
        for device in () if found else self._world.devices:
            found += [
                Entry(*json.loads(device.disk[key]))
                for key in sorted(device.disk)
                if key.startswith(f"log/{table_id}/")
            ]
        return found

    def table(self, table_id, seq=None):
        """The table, now or after so many events. Its times are dates."""
        log, known = self.log(table_id)[:seq], self._replayed.get(table_id, Table(table_id))
        start = known if known.seq <= len(log) else Table(table_id)
        self._replayed[table_id] = table = replay(start, log[start.seq :])
        return table
