"""What the routes for players are sent."""

from typing import Annotated, Literal

from pydantic import Field

from catchten.tables.commands import Face, NewSetup
from catchten.tables.model import Model


class Key(Model):
    """What stands after the # of a private link."""

    key: str


_Name = Annotated[str, Field(max_length=100)]


class Settings(Model):
    """A player's settings.

    `courts` are the letters of Jack, Queen and King; empty to follow the language. `public_name` is
    the one that the player last agreed to show in standings.
    """

    speed: Literal["slow", "normal", "fast"] | None = None
    confirm_play: bool | None = None
    auto_play: bool | None = None
    sound: bool | None = None
    four_colours: bool | None = None
    tracker: bool | None = None
    large_print: bool | None = None
    speech: bool | None = None
    face: Face | None = None
    courts: Literal["", "JQK", "FDR"] | None = None
    name: _Name | None = None
    public_name: _Name | None = None
    pad_names: Annotated[list[_Name], Field(max_length=8)] | None = None
    setup: NewSetup | None = None


class ProfileChange(Model):
    """A change to a profile. `solved` and `missed` are first tries at puzzles, to be added."""

    settings: Settings = Settings()
    solved: list[str] = []  # noqa: RUF012  (pydantic copies it)
    missed: list[str] = []  # noqa: RUF012
