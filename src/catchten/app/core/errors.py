"""The refusals that every feature may raise."""

from catchten.rules import CatchTenError


class NotFoundError(CatchTenError):
    """There is no such table, review or page."""


class LimitError(CatchTenError):
    """Too much was asked for."""


class StoreError(CatchTenError):
    """The store cannot be used just now. A write may or may not have gone through."""


class ConflictError(Exception):
    """Another writer has already added to the log."""


# These pass by themselves, so whatever they stopped is tried again and has not failed.
PASSING = (StoreError, LimitError)
