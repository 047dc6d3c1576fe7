"""What a command or a timer makes happen at a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from catchten.tables.events import Event


@dataclass(frozen=True)
class NextDeal:
    """A placeholder for the next deal, which is shuffled only when it is written to the log."""


Step = Event | NextDeal


class Opening(NamedTuple):
    """The first events of another table."""

    id: str
    events: Sequence[Step]


# What a command or a timer makes happen. It is committed whole or not at all.
Outcome = Sequence[Step | Opening]
