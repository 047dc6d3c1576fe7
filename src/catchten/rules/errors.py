"""Errors as data, so that each front end can say them in the player's language."""

from decimal import Decimal
from typing import cast

from catchten.locale import Language


class CatchTenError(ValueError):
    """Something was refused. `code` names the cause and `fields` hold its facts.

    The fields are for showing, so they count seats, sides, deals and tricks from 1.
    """

    def __init__(self, code: str, /, **fields: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.fields = {k: quote(v) if _is_endless(v) else v for k, v in fields.items()}

    def message(self, language: str = "en") -> str:
        """Return the cause in one line, in `en` or `it`."""
        say = Language(language)
        cause = say(f"error.{self.code}", **self.fields)
        place = [
            say(f"place.{key}", **self.fields) for key in ("deal", "trick") if key in self.fields
        ]
        return f"{', '.join(place)}: {cause}" if place else cause

    def __str__(self) -> str:
        return self.message()


class UnreadableCardError(CatchTenError):
    """The text names no card of the pack."""


class IllegalCardError(CatchTenError):
    """The card cannot be played now."""


def _is_endless(value: object) -> bool:
    """Return whether the value is a huge integer.

    Python refuses to print one of thousands of digits.
    """
    return isinstance(value, int) and value.bit_length() > 128


def quote(value: object) -> str:
    """Make untrusted input fit for a message: short, on one line, and with no escapes."""
    text = f"{Decimal(cast(int, value)):.0e}" if _is_endless(value) else str(value)
    text = text if len(text) <= 40 else text[:39] + "…"
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
