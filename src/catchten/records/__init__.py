"""The game file: TOML in UTF-8, one game a file. Reading replays and checks the game."""

from catchten.records.reader import load, loads
from catchten.records.record import Record, RecordError
from catchten.records.writer import dump, dumps

__all__ = ["Record", "RecordError", "dump", "dumps", "load", "loads"]
