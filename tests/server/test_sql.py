"""The same promises on SQLite and on PostgreSQL."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from helpers import catchten, dealt, whole_game
from servers import ProcessServer, lay_table, player_of

from catchten import Game, Rules
from catchten.app.core.errors import ConflictError
from catchten.app.data import expiry
from catchten.server.backend import Backend
from catchten.server.sql import schema
from catchten.server.sql.database import Database
from catchten.server.sql.writer import BatchWriter
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.log import replay, to_writes
from catchten.tables.table import Table
from catchten.tables.timers import Timeouts

GAME = dealt(Rules(2), "AS KS", turned="7H")


@pytest.fixture
def store(database):
    store = Database(database)
    yield store
    store.close()


def stored(store, table_id):
    return replay(Table(table_id), store.log(table_id))


def written(table, events, command=None):
    return to_writes(table, events, time.time(), command)[0]


def test_a_log_reads_back_as_the_same_game_and_is_listed(store):
    game = whole_game(Rules(5), 1)
    table = lay_table(store, game, "token", names=["Niccolò", "👩‍👩‍👧", "'; --", "d", "e"])
    assert stored(store, table).game == game
    [listing] = store.listings(store.table_ids([player_of("token")]))
    assert (listing.id, listing.phase, listing.summary.totals) == (table, "finished", game.totals)
    assert store.find("ABCDEFGH") is None


def test_a_sequence_number_and_a_command_are_each_written_once(store):
    table = stored(store, lay_table(store, GAME, "token"))
    first = written(table, [e.Played(card="AS")], "command")
    store.append([first])
    for write in (
        written(table, [e.Played(card="KS")], "other"),
        written(first.table, [e.Said(seat=0, phrase="oops")], "command"),
    ):
        with pytest.raises(ConflictError):
            store.append([write])
    assert stored(store, table.id) == first.table


def test_one_tables_lost_race_does_not_fail_the_others_in_its_batch(store):
    a, b = (stored(store, lay_table(store, GAME, "token")) for _ in range(2))

    async def race():
        writer = BatchWriter(store)
        orders = [writer.append([written(table, [e.Played(card="AS")])]) for table in (a, a, b)]
        return await asyncio.gather(*orders, return_exceptions=True)

    assert [type(result) for result in asyncio.run(race())] == [
        type(None),
        ConflictError,
        type(None),
    ]
    assert stored(store, b.id).seq == b.seq + 1


def test_a_gap_in_a_log_is_noticed(store):
    table = lay_table(store, GAME, "token")
    with store.transaction() as connection:
        connection.execute(schema.events.delete().where(schema.events.c.seq == 2))
    with pytest.raises(TableError, match="damaged"):
        store.log(table)


@pytest.mark.parametrize(
    ("keep_days", "kept"), [(None, {"playing", "finished"}), (90, {"playing"})]
)
def test_old_lobbies_go_and_games_stay_unless_the_host_says_otherwise(store, keep_days, kept):
    for game in (Game(Rules(2)), GAME, whole_game(Rules(2), 1)):
        lay_table(store, game, "token")
    context = Backend(store, Timeouts(), keep_days).context
    for days, left in ((29, {"lobby", "playing", "finished"}), (9999, kept)):
        asyncio.run(expiry.delete_old(context, time.time() + days * 24 * 3600))
        assert {
            listing.phase for listing in store.listings(store.table_ids([player_of("token")]))
        } == left


def test_idle_tables_leave_memory_and_load_on_demand(store):
    async def visit():
        context, table = Backend(store, Timeouts()).context, lay_table(store, GAME, "token")
        before = (await context.rooms.get(table)).table
        context.rooms.clear_idle(0)
        assert context.rooms.loaded == {}
        assert (await context.rooms.get(table)).table == before

    asyncio.run(visit())


def test_the_migrations_build_the_schema_that_the_code_uses(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_nodes_that_start_together_migrate_once(database):
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: ProcessServer("serve", "--database", database), range(3)))
    assert [server.kill() for server in servers] == ["", "", ""]


def test_a_newer_database_is_refused(store, database):
    with store.transaction() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '99'"))
    done = catchten("serve", "--port", 0, "--database", database)
    assert (done.returncode, "newer version" in done.stderr) == (2, True)
