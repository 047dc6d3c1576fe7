"""Take in an export, without doubling any game that is already here."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Protocol

from catchten.app.challenges import attempts, daily
from catchten.app.challenges.model import Challenge
from catchten.app.core.caller import Caller
from catchten.app.core.errors import ConflictError, NotFoundError, StoreError
from catchten.app.core.pool import Priority
from catchten.app.data.archive import Archive
from catchten.app.data.format import Result
from catchten.app.data.import_game import table_of
from catchten.app.data.replies import Failure, Imported
from catchten.app.data.store import DataContext
from catchten.app.games import copies
from catchten.app.players import profile
from catchten.app.study import reviews
from catchten.app.study.store import Review
from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.tables.log import Write
from catchten.tables.versions import Copy, copy_of


class Allowance(Protocol):
    def __call__(self) -> None:
        """Count one game or review that is new. Raises LimitError if there have been too many."""


async def import_all(
    context: DataContext, caller: Caller, data: bytes, allow: Allowance
) -> Imported:
    """Take in an export. Importing it again adds nothing.

    An import that is cut short keeps what it has added, and the next one goes on from there.
    """
    return await _Import(context, caller, allow).run(data)


class _Import:
    def __init__(self, context: DataContext, caller: Caller, allow: Allowance) -> None:
        self._context, self._caller, self._allow = context, caller, allow
        self._report: Imported = {
            "added": 0,
            "updated": 0,
            "known": 0,
            "diverged": [],
            "failed": [],
        }

    async def run(self, data: bytes) -> Imported:
        store, players = self._context.store, self._caller.players
        archive = await self._context.pool.run(partial(Archive, data, self._note), Priority.BULK)
        games = copies.by_game(await store.table_ids(players))
        for path, result in archive.results.items():
            if not result.is_unbegun:
                with self._noting(path):
                    await self._game(archive, path, result, games[result.game])
        kept = {one[:8] for one in await store.review_ids(players)}
        for path in archive.reviews:
            with self._noting(path):
                await self._review(archive, path, kept)
        for path in archive.profiles:
            with self._noting(path):
                await self._profile(archive, path)
        self._context.runner.wake()
        return self._report

    def _note(self, path: str, error: CatchTenError) -> None:
        message = error.message(self._caller.say.code)
        self._report["failed"].append(Failure(file=_shown(path), message=message))

    @contextmanager
    def _noting(self, path: str) -> Iterator[None]:
        """Note a fault of one file in the report, and let the import go on with the others."""
        try:
            yield
        except CatchTenError as error:
            if error.code in ("storage", "coach_busy", "too_many"):
                raise
            self._note(path, error)

    async def _game(self, archive: Archive, path: str, result: Result, here: list[str]) -> None:
        """Import one game.

        `here` has the ids of the caller's copies of it, and is kept up to date.
        """
        context, caller = self._context, self._caller
        challenge, seed = await self._challenge(result, here), context.chance.getrandbits(64)

        def read() -> tuple[Write, Copy]:
            record = reviews.read_upload(archive.read(path))
            write = table_of(caller.id, result, record, challenge, context.clock.now(), seed)
            return write, copy_of(write.table.id, write.entries if here else [])

        write, new = await context.pool.run(read, Priority.BULK)
        old = await copies.load(context, caller.players, here)
        if await self._is_known(new, old, result):
            self._report["known"] += 1
            return
        self._allow()
        earlier = [one for one in old if copies.gives_way(one, new, caller.players)]
        if write.table.id in here:  # a correction has brought back an earlier state
            write = context.rooms.first_write(result.game + context.new_id()[:12], write.events)
        try:
            await copies.remove(context, earlier, instead=[write])
        except ConflictError:  # the same import is running twice; asking again sorts it out
            raise StoreError("storage") from None
        gone = {one.table.id for one in earlier}
        here[:] = [one for one in (*here, write.table.id) if one not in gone]
        self._report["updated" if earlier else "added"] += 1
        if old and not earlier:
            self._report["diverged"].append(_shown(path))

    async def _is_known(self, new: Copy, old: list[Copy], result: Result) -> bool:
        """Return whether a copy here includes the new one.

        If each includes the other, the later wins.
        """
        for one in (one for one in old if one.includes(new)):
            if one.versions[-1] == new.versions[-1] or not new.includes(one):
                return True
            found = await self._context.store.listings([one.table.id])
            if any(listing.updated >= result.date.timestamp() for listing in found):
                return True
        return False

    async def _challenge(self, result: Result, here: list[str]) -> Challenge | None:
        """Find the game's challenge here, unless the caller has another attempt at it."""
        context, challenge_id = self._context, result.challenge.id or str(result.challenge.day)
        if result.kind == "challenge":
            # A device deals a day's cards again as they were, if they are still wanted.
            wanted = context.dated_deals and (
                result.result == "unfinished" or result.challenge.day == await daily.today(context)
            )
            with suppress(NotFoundError):
                found = await (daily.find_or_deal if wanted else attempts.find)(
                    context, challenge_id
                )
                own = await attempts.own_attempt(context, self._caller, found)
                return found if own is None or own.table_id in here else None
        return None

    async def _review(self, archive: Archive, path: str, kept: set[str]) -> None:
        """Import one review, unless the start of its id is among those `kept`."""

        def read() -> Review:
            return reviews.copy(self._caller.id, reviews.read_upload(archive.read(path)))

        review = await self._context.pool.run(read, Priority.BULK)
        ids = {reviews.id_of(player, review.file)[:8] for player in self._caller.players}
        if kept & {*ids, PurePosixPath(path).stem}:
            self._report["known"] += 1
            return
        self._allow()
        await self._context.store.keep_review(review)
        kept.add(review.id[:8])
        self._report["added"] += 1

    async def _profile(self, archive: Archive, path: str) -> None:
        """Import the profile, and keep any setting that was already made here."""
        context = self._context
        own = (await context.store.profile(self._caller.id)).settings
        theirs = await context.pool.run(partial(archive.profile, path), Priority.BULK)
        settings = theirs.settings.model_copy(update=dict.fromkeys(own))
        change = theirs.model_copy(update={"settings": settings})
        await profile.change(context, self._caller, change, imported=True)


def _shown(path: str) -> str:
    """Shorten a path for a message, by leaving out any folder that the export was packed in."""
    return quote("/".join(path.split("/")[-2:]))
