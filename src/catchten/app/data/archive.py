"""Read the zip of an export, as people really pass it on. Its cost is bounded by its size."""

import io
import json
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator

from pydantic import ValidationError

from catchten.app.core.errors import LimitError
from catchten.app.data.format import PROFILE, RESULTS, REVIEWS, Result
from catchten.app.players.requests import ProfileChange
from catchten.records.text import MAX_BYTES
from catchten.rules import CatchTenError
from catchten.rules.errors import quote

MOST_BYTES = 32_000_000
MOST_FILES = 25_000
_MOST_UNPACKED = 200_000_000
# Results may hold so many values for each file in the zip, and as many as 250 files more would.
_VALUES_A_FILE, _SPARE_FILES, _BYTES_A_VALUE = 200, 250, 20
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


def _plain(path: str) -> str:
    """Return a path in one spelling, since some tools on Windows write backslashes."""
    return posixpath.normpath("/" + path.replace("\\", "/")).lstrip("/")


class Archive:
    """Reads an export.

    It may have been unpacked and packed again, in a folder, and beside other exports. `note` is
    called with the name and the fault of each part that cannot be read.
    """

    def __init__(self, data: bytes, note: Callable[[str, CatchTenError], None]) -> None:
        self._note = note
        if data.count(b"PK\1\2") > MOST_FILES:  # which begins each entry of a zip's directory
            raise LimitError("export_too_large", most=MOST_FILES)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise CatchTenError("bad_export") from None
        self._files = {_plain(one.filename): one for one in self._zip.infolist()}
        if sum(one.file_size for one in self._files.values()) > _MOST_UNPACKED:
            raise LimitError("export_too_large", most=MOST_FILES)
        self._values_left = _VALUES_A_FILE * (len(self._files) + _SPARE_FILES)
        lists = [path for path in self._files if posixpath.basename(path) == RESULTS]
        zips = [path for path in self._files if path.lower().endswith(".zip") and "/._" not in path]
        if not lists:
            raise CatchTenError("zip_in_zip" if zips else "bad_export")
        for path in zips:
            note(path, CatchTenError("zip_in_zip"))
        self._roots = list(map(posixpath.dirname, lists))
        # By the path of the game's file, so that each is read once however often it is named.
        self.results = dict(one for path in lists for one in self._results(path, len(lists) == 1))

    def _results(self, path: str, only: bool) -> Iterator[tuple[str, Result]]:
        try:
            items = self._list_in(path)
        except CatchTenError as error:
            if only or isinstance(error, LimitError):
                raise
            self._note(path, error)
            return
        for number, item in enumerate(items, 1):
            try:
                result = Result.model_validate(item)
            except ValidationError as error:
                key = ".".join(map(str, error.errors()[0]["loc"])) or "file"
                name = item.get("file") if isinstance(item, dict) else None
                self._note(
                    str(name or path), CatchTenError("bad_result", number=number, key=quote(key))
                )
                continue
            if result.file:
                yield _plain(posixpath.join(posixpath.dirname(path), result.file)), result

    def _list_in(self, path: str) -> list[object]:
        """Read a JSON list.

        Its values are counted first, since each takes far more as an object.
        """
        most = _BYTES_A_VALUE * self._values_left
        data = self.read(path, most)
        self._values_left -= sum(map(data.count, (b"{", b"[", b",")))
        if len(data) > most or self._values_left < 0:
            raise LimitError("results_too_long")
        try:
            items = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise CatchTenError("bad_results", line=getattr(error, "lineno", 1)) from None
        if not isinstance(items, list):
            raise CatchTenError("bad_results", line=1)
        if len(items) > len(self._files) + _SPARE_FILES:
            raise LimitError("results_too_long")
        return items

    @property
    def reviews(self) -> list[str]:
        folders = {posixpath.join(root, REVIEWS) for root in self._roots}
        found = (path for path in self._files if posixpath.dirname(path) in folders)
        return [path for path in found if path.endswith(".toml")]

    @property
    def profiles(self) -> list[str]:
        return [
            path for root in self._roots if (path := posixpath.join(root, PROFILE)) in self._files
        ]

    def profile(self, path: str) -> ProfileChange:
        try:
            text = json.dumps(json.loads(self.read(path)))  # json knows a BOM, and UTF-16
            return ProfileChange.model_validate_json(text, extra="ignore")  # a later release's keys
        except (ValueError, RecursionError):
            raise CatchTenError("cannot_unpack", text=PROFILE) from None

    def read(self, path: str, most: int = MAX_BYTES) -> bytes:
        """Read a file, up to one byte more than `most`, which shows that it is too long."""
        try:
            file = self._files[path]
            # Other methods unpack a whole block at once, whatever size the file claims.
            if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise CatchTenError("bad_export")
            with self._zip.open(file) as stream:
                return stream.read(most + 1)
        except CatchTenError:
            raise
        except _DAMAGE:
            raise CatchTenError("cannot_unpack", text=quote(path)) from None
