"""Take in an export, of this release or an earlier one. What is here already is left alone."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePosixPath

from pydantic import TypeAdapter, ValidationError

from catchten.records.text import MAX_BYTES
from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.service import profile, reviews
from catchten.service.caller import Caller
from catchten.service.errors import ConflictError, LimitError, StoreError
from catchten.service.export import GAMES_AT_ONCE, PROFILE, RESULTS
from catchten.service.import_game import Result, table_of
from catchten.service.protocols import Priority, Review
from catchten.service.registry import Registry
from catchten.service.replies import Failure, Imported
from catchten.service.requests import ProfileChange
from catchten.tables.log import Write

MOST_BYTES = 32_000_000
MOST_FILES = 25_000
_MOST_UNPACKED = 200_000_000
# What zipfile raises for a damaged archive.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OverflowError,
    RuntimeError,
    ValueError,
)


class _Archive:
    """It may have been unpacked and packed again, inside a folder."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            files = self._zip.infolist()
            if len(files) > MOST_FILES or sum(file.file_size for file in files) > _MOST_UNPACKED:
                raise LimitError("export_too_large", most=MOST_FILES)
            self._names = [PurePosixPath(file.filename) for file in files]
            self._root = next(name.parent for name in self._names if name.name == RESULTS)
            self.results = TypeAdapter(list[Result]).validate_json(self.read(RESULTS, 20_000_000))
        except CatchTenError:
            raise
        except (*_DAMAGE, StopIteration):
            raise CatchTenError("bad_export") from None
        if len(self.results) > MOST_FILES:
            raise LimitError("export_too_large", most=MOST_FILES)

    @property
    def reviews(self) -> list[str]:
        found = [name for name in self._names if name.parent == self._root / "reviews"]
        return [f"reviews/{name.name}" for name in found if name.suffix == ".toml"]

    def profile(self) -> ProfileChange:
        own = self.read(PROFILE) if self._root / PROFILE in self._names else "{}"
        try:
            return ProfileChange.model_validate_json(own, extra="ignore")  # a later release's keys
        except ValidationError:
            raise CatchTenError("cannot_unpack", text=PROFILE) from None

    def read(self, name: str, most: int = MAX_BYTES) -> bytes:
        try:
            file = self._zip.getinfo(str(self._root / name))
            # Other methods unpack a whole block at once, whatever size the file claims.
            if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise CatchTenError("bad_export")
            with self._zip.open(file) as stream:
                return stream.read(most + 1)
        except CatchTenError:
            raise
        except _DAMAGE:
            raise CatchTenError("cannot_unpack", text=quote(name)) from None


async def import_all(
    registry: Registry, caller: Caller, data: bytes, allow: Callable[[], None]
) -> Imported:
    """`allow` is called for each game or review that is new, and may raise LimitError.

    An import that is cut short keeps what it has added, and the next one goes on from there.
    """
    store = registry.store
    archive = await registry.pool.run(partial(_Archive, data), Priority.BULK)
    report: Imported = {"added": 0, "known": 0, "failed": []}
    here = defaultdict(list)
    for table_id in await store.table_ids(caller.players):
        here[table_id[:8]].append(table_id)

    def note(name: str, error: CatchTenError) -> None:
        report["failed"].append(Failure(file=quote(name), message=error.message(caller.say.code)))

    def tables_of(results: Sequence[Result]) -> dict[str, Write]:
        writes = {}
        for result in results:
            try:
                write = table_of(
                    caller.id, result, reviews.read_upload(archive.read(result.file or ""))
                )
                writes[write.table.id] = write
            except CatchTenError as error:
                note(result.file or "", error)
        return writes

    games = [result for result in archive.results if result.file and not result.is_unbegun]
    for first in range(0, len(games), GAMES_AT_ONCE):
        new = []
        for result in games[first : first + GAMES_AT_ONCE]:
            copies = await store.listings(here[result.prefix]) if here[result.prefix] else []
            if any(result.is_within(copy.summary.totals) for copy in copies):
                report["known"] += 1
            else:
                allow()
                new.append(result)
        writes = await registry.pool.run(partial(tables_of, new), Priority.BULK) if new else {}
        fresh = [write for one, write in writes.items() if one not in here[one[:8]]]
        if fresh:
            try:
                await store.append(fresh)
            except ConflictError:  # the same import is running twice; asking again sorts it out
                raise StoreError("storage") from None
        for write in fresh:
            here[write.table.id[:8]].append(write.table.id)
        report["added"] += len(fresh)
        report["known"] += len(writes) - len(fresh)

    def review_of(name: str) -> Review:
        return reviews.copy(caller.id, reviews.read_upload(archive.read(name)))

    kept = set(await store.review_ids(caller.players))
    for name in archive.reviews:
        try:
            review = await registry.pool.run(partial(review_of, name), Priority.BULK)
        except CatchTenError as error:
            if error.code == "coach_busy":
                raise
            note(name, error)
            continue
        ids = {reviews.id_of(player, review.file)[:8] for player in caller.players}
        if any(one[:8] in (*ids, PurePosixPath(name).stem) for one in kept):
            report["known"] += 1
        else:
            allow()
            await store.keep_review(review)
            kept.add(review.id)
            report["added"] += 1

    own = (await profile.profile(registry, caller))["settings"]  # what was set here prevails
    try:
        theirs = await registry.pool.run(archive.profile, Priority.BULK)
        settings = theirs.settings.model_copy(update=dict.fromkeys(own))
        change = theirs.model_copy(update={"settings": settings})
        await profile.change(registry, caller, change, imported=True)
    except StoreError:
        raise
    except CatchTenError as error:
        note(PROFILE, error)
    return report
