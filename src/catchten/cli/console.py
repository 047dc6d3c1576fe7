"""The terminal that a command finds: its language and what it can show."""

import codecs
import io
import locale
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from catchten.engine import native
from catchten.locale import DEFAULT, LANGUAGES, Language
from catchten.rules import CatchTenError
from catchten.rules.errors import quote

if TYPE_CHECKING:
    from rich.console import Console

_chosen: str | None = None


def command(*words: str) -> str:
    """Write a catchten command as this user would type it."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    # run.py says how it was started, since `catchten` is then not on the PATH.
    return f"{os.environ.get('CATCHTEN_COMMAND', 'catchten')} {join(words)}"


def choose_language(code: str | None) -> None:
    global _chosen
    if code is not None and code.lower() not in LANGUAGES:
        raise CatchTenError("unknown_language", text=quote(code), choices=", ".join(LANGUAGES))
    _chosen = code and code.lower()


def say() -> Language:
    """Return the language of `--lang`, or else of the locale."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and calls the locale `Italian_Italy`.
    name = _chosen or next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)
    code = locale.normalize(re.split(r"[-_.:@]", name)[0])[:2]
    return Language(code if code in LANGUAGES else DEFAULT)


def prepare_streams() -> None:
    """Set up the standard streams to replace a character that they lack, and never fail on it."""
    codecs.register_error("catchten", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="catchten")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = dict(zip("♠♥♣♦·…«»àèéìòùÈ−±", [*'SHCD-.""aeeiouE-', "+/-"], strict=True))
    return "".join(plain.get(c, "?") for c in error.object[error.start : error.end]), error.end


@cache
def has_suit_signs() -> bool:
    return "♠".encode(sys.stdout.encoding or "ascii", errors="ignore") != b""


@cache
def screen(*, errors: bool = False) -> "Console":
    """Return a Rich console. Markup is off, so that a name such as `[bold]` stays a name."""
    from rich.console import Console

    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


def announcing_compiles() -> AbstractContextManager[None]:
    return native.on_compile(_announce_compile)


@cache  # once is enough
def _announce_compile() -> None:
    print(say()("terminal.compiling"), file=sys.stderr, flush=True)


@contextmanager
def progress_bar(total: float) -> Iterator[Callable[[float, str], None]]:
    """Show a progress bar, and yield a function that takes how much is done and a note.

    A pipe gets no bar.
    """
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TextColumn,
        TimeRemainingColumn,
    )

    errors = screen(errors=True)
    note = TextColumn("{task.description}", markup=False)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), note)
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, text: bar.update(task, completed=done, description=text)
