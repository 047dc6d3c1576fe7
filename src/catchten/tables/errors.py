"""The refusal that a table raises."""

from catchten.rules import CatchTenError


class TableError(CatchTenError):
    """A table refuses a request."""
