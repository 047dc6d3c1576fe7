"""The `catchten` command. Each command imports what it needs, so that `--help` is instant."""

import gc
import os
import sys

import typer

from catchten.cli import console
from catchten.cli.commands import app
from catchten.rules import CatchTenError

__all__ = ["main"]


def main() -> None:
    """Run a command. Bad input ends in one line on standard error and exit status 2."""
    gc.set_threshold(200_000)  # a start makes about so many objects, and hardly any garbage
    console.prepare_streams()
    try:
        status = app(prog_name="catchten", standalone_mode=False)
        sys.stdout.flush()
    except CatchTenError as error:
        status = _refuse(error.message(console.say().code))
    except typer.TyperException as error:
        status = _refuse(getattr(error, "format_message", error.__str__)())
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except BrokenPipeError:  # as after `| head`; Python would complain again as it flushes
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status or 0)


def _refuse(cause: str) -> int:
    print("catchten:", " ".join(cause.splitlines()), file=sys.stderr)
    return 2
