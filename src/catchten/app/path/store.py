"""What the path needs of a store. A player's progress on it is kept among their tries."""

from typing import Protocol

from catchten.app.challenges.store import ChallengeStore
from catchten.app.core.context import Context
from catchten.app.study.store import StudyStore


class PathStore(StudyStore, ChallengeStore, Protocol): ...


PathContext = Context[PathStore]
