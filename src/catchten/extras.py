"""Parts of catchten that need more packages than playing does."""

from collections.abc import Iterator
from contextlib import contextmanager

from catchten.rules import CatchTenError

__all__: list[str] = []


class MissingExtraError(CatchTenError, ImportError):
    pass


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Imports inside the block fail with the name of the extra that provides them."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError("missing_extra", extra=extra) from error
