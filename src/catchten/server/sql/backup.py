"""Copy a SQLite database while a server is using it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from catchten.rules import CatchTenError


def back_up(source: Path, target: Path) -> None:
    """Copy one moment of the database into one file, which appears only when it is whole.

    Only its owner can read it, from the first byte.
    """
    if os.path.lexists(target):
        raise CatchTenError("backup_exists", path=str(target))
    draft = target.with_name(f"{target.name}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600, exist_ok=False)  # SQLite fills an empty file, and keeps its mode
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as live:
            live.execute("VACUUM INTO ?", [str(draft.absolute())])  # or `file:x` would be a URI
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            draft.unlink()
        raise CatchTenError("backup_failed", path=str(source), cause=str(error)) from None
