"""All the app's stores on a database: writes go in batches, and queries run in threads."""

from collections.abc import Sequence

from catchten.server.sql.challenges import ChallengeCalls
from catchten.server.sql.database import Database
from catchten.server.sql.evenings import EveningCalls
from catchten.server.sql.friends import FriendCalls
from catchten.server.sql.grades import GradeCalls
from catchten.server.sql.jobs import JobCalls
from catchten.server.sql.lobby import LobbyCalls
from catchten.server.sql.members import MemberCalls
from catchten.server.sql.players import PlayerCalls
from catchten.server.sql.queries import threaded
from catchten.server.sql.reviews import ReviewCalls
from catchten.server.sql.writer import BatchWriter
from catchten.tables.log import Write


class SqlStore(
    JobCalls,
    PlayerCalls,
    ReviewCalls,
    GradeCalls,
    ChallengeCalls,
    FriendCalls,
    MemberCalls,
    EveningCalls,
    LobbyCalls,
):
    def __init__(self, database: Database) -> None:
        self.database, self.shared = database, database.shared
        self.writer = BatchWriter(database)

    async def append(self, writes: Sequence[Write]) -> None:
        await self.writer.append(writes)

    async def close(self) -> None:
        await self.writer.close()
        self.database.close()

    replace = threaded(Database.replace)
    advance_clock = threaded(Database.advance_clock)
    first_and_last_game = threaded(Database.first_and_last_game)
    log = threaded(Database.log)
    find = threaded(Database.find)
    tables_of = threaded(Database.tables_of)
    table_ids = threaded(Database.table_ids)
    listings = threaded(Database.listings)
    games_at = threaded(Database.games_at)
    tables_with_friends = threaded(Database.tables_with_friends)
    tables_waiting_for = threaded(Database.tables_waiting_for)
    moving_tables = threaded(Database.moving_tables)
    totals = threaded(Database.totals)
    older = threaded(Database.older)
    strike_names = threaded(Database.strike_names)
