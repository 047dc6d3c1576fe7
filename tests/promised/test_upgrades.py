"""Rows that the second release left in a state which later ones do not allow."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.command import upgrade
from alembic.config import Config

from catchten.app.core.caller import hashed
from catchten.server.sql.database import Database


@pytest.fixture
def released(tmp_path):
    path = shutil.copy(Path(__file__).with_name("schema-4.db"), tmp_path / "released.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        yield connection


@pytest.fixture
def upgraded(released, database, tmp_path):
    """Copies the released rows into a database of each kind, and opens that."""

    def open_it():
        config, old = Config(), sa.create_engine(f"sqlite:///{tmp_path}/released.db")
        config.set_main_option("script_location", "catchten.server.sql:migrations")
        with sa.create_engine(database).begin() as new, old.connect() as source:
            config.attributes["connection"] = new
            upgrade(config, "4")
            (schema := sa.MetaData()).reflect(source)
            for name in schema.tables.keys() - {"alembic_version"}:
                if rows := source.execute(schema.tables[name].select()).mappings().all():
                    new.execute(schema.tables[name].insert(), rows)
        return Database(database)

    return open_it


def test_two_members_of_one_player_become_one_with_both_ratings(released, upgraded):
    (first, one), (second, other) = released.execute(
        "SELECT player, deals FROM members WHERE deals > 0 LIMIT 2"
    )
    for player in (first, second):
        released.execute("REPLACE INTO players VALUES (?, ?, 0)", (player, first))
    [member] = upgraded().members_of([first, second])
    assert (member.player, member.rating.deals) == (first, one + other)


def test_the_link_to_a_first_game_leads_to_its_latest_rematch(released, upgraded):
    ids = [one for [one] in released.execute("SELECT id FROM tables LIMIT 3")]
    for number in (1, 2):
        body = {"type": "carried", "previous": ids[number - 1], "games": [], "matches": []}
        released.execute(
            "INSERT INTO events VALUES (?, 9999, ?, NULL, ?)",
            (ids[number], number, json.dumps(body, separators=(",", ":"))),
        )
    assert set(map(upgraded().first_and_last_game, ids)) == {(ids[0], ids[2])}


def test_a_review_of_an_attempt_stays_locked_to_its_challenge(released, upgraded):
    [(player, challenge, cards)] = released.execute(
        "SELECT player, challenge, cards FROM attempts JOIN lines USING (table_id)"
        " WHERE number = 0 LIMIT 1"
    )
    released.execute(
        "INSERT INTO reviews (id, owner, at, file, deal) VALUES ('r', ?, 0, '', ?)",
        (player, hashed(cards)),
    )
    assert upgraded().review("r").lock.challenge == challenge


def test_a_round_under_way_gives_everybody_the_usual_time_to_return(released, upgraded):
    released.execute(
        "UPDATE evenings SET phase = 'playing', body = json_set(body, '$.phase', 'playing')"
    )
    [[evening_id, last]] = released.execute(
        "SELECT min(id), (SELECT max(at) FROM events) FROM evenings"
    )
    assert upgraded().evening(evening_id).evening.began == last
