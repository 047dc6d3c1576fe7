"""Standings as CSV, in the form that a spreadsheet of one language opens by a double click."""

import csv
import io
from collections.abc import Iterable, Sequence

from catchten.locale import LANGUAGES, Language

_BOOLEANS = {word for code in LANGUAGES for word in Language(code)("language.booleans").split()}


def dumps(rows: Iterable[Sequence[str | int | float]], say: Language) -> bytes:
    """Write CSV with Excel's BOM, and with semicolons where the decimal sign is a comma."""
    writer = csv.writer(text := io.StringIO(), delimiter=";" if say("decimal") == "," else ",")
    writer.writerows([_cell(value, say) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: str | int | float, say: Language) -> str | int:
    """Write a cell. An apostrophe keeps as text what might pass for a formula, number or date."""
    if not isinstance(value, str):
        return value if isinstance(value, int) else say.number(value)
    plain = value[:1].isalpha() and not any(map(str.isdigit, value))
    return value if plain and value.lower() not in _BOOLEANS else f"'{value}"
