"""An evening: rounds in which every table plays the same deals, or keeps a score pad."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from catchten.app.club.model.members import Member
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables import openings
from catchten.tables.kinds import policy_of
from catchten.tables.outcome import Step
from catchten.tables.table import CLUB

MOST_ROUNDS, MOST_PEOPLE = 20, 1000
Phase = Literal["open", "playing", "interval", "ended"]


class Evening(BaseModel):
    """An evening as it is stored.

    `begun` counts its rounds so far, and the last of them `began` then. `due` is when the round's
    time runs out, or when an `automatic` interval ends. Both times are on the play clock. An
    organiser has ended the round if it is `ending`, and the evening too if it is `closing`.
    """

    id: str
    name: str
    at: float
    season: int
    setup: e.Setup
    rounds: int
    deals: int
    minutes: int
    real_cards: bool
    fixed_pairs: bool
    automatic: bool
    phase: Phase = "open"
    begun: int = 0
    began: float = 0
    due: float | None = None
    ending: bool = False
    closing: bool = False

    def next_round(self, now: float) -> "Evening":
        changes = {"phase": "playing", "begun": self.begun + 1, "due": now + 60 * self.minutes}
        return self.model_copy(update={**changes, "began": now})

    def after_round(self, resume_at: float | None) -> "Evening":
        """Close a round.

        With real cards only an organiser ends the evening, as that locks the pads.
        """
        last = self.begun >= self.rounds
        due = resume_at if self.automatic and not last else None
        phase = "ended" if self.closing or (last and not self.real_cards) else "interval"
        return self.model_copy(update={"phase": phase, "due": due, "ending": False})

    def ended_early(self) -> "Evening":
        """Return the evening with the round that is being played as its last."""
        shorter = self.model_copy(update={"rounds": self.begun, "ending": True, "closing": True})
        return shorter if self.phase == "playing" else shorter.after_round(None)

    def must_stop(self, now: float) -> bool:
        """Return whether the round must stop now. No clock stops a round with real cards."""
        return self.ending or (not self.real_cards and now >= (self.due or 0))

    def is_closed(self, number: int) -> bool:
        """Return whether that round is over at every table."""
        return number < self.begun - (self.phase == "playing")


class Round(BaseModel):
    """A round as it is stored.

    `tables` have a member's id for each seat, or None for a bot. `par` is by deal and side. Those
    `resting` sit out, since real cards have no bots. `count` is its number of deals, if that may
    differ from the evening's.
    """

    deals: list[e.Dealt]
    par: list[tuple[float, ...]]
    tables: list[list[str | None]]
    resting: list[str]
    count: int | None = None


class Participant(NamedTuple):
    """A member at an evening. Only those `playing` are drawn. The table is that of their last draw.

    `rank` is None until they have played.
    """

    member: Member
    playing: bool
    partner: str | None
    partner_name: str | None
    round: int | None
    table: int | None
    table_id: str | None
    rank: int | None
    score: float
    league_points: float


def obstacle(evening: Evening, entries: Iterable[Participant]) -> CatchTenError | None:
    """Return why no round can be drawn from these people, or None if one can."""
    playing = {one.member.id: one for one in entries if one.playing}
    fewest = evening.setup.players if evening.real_cards else 1
    single = [one.member.name for one in playing.values() if one.partner not in playing]
    if evening.real_cards and evening.fixed_pairs and len(single) % 2:
        return CatchTenError("no_partner", name=", ".join(single[:5]))
    return CatchTenError("too_few_people", fewest=fewest) if len(playing) < fewest else None


def opening(
    evening: Evening, round_: Round, number: int, members: Mapping[str, Member]
) -> Sequence[Step]:
    """Make the first events of one table of the round that has just begun."""
    kind = "evening_pad" if evening.real_cards else "evening"
    events: list[e.Event] = [e.Opened(host=CLUB, setup=evening.setup, kind=kind)]
    for seat, one in enumerate(round_.tables[number]):
        if one:
            events.append(e.Seated(seat=seat, name=members[one].name, player=members[one].player))
    events.append(
        e.EveningRound(
            evening=evening.id,
            round=evening.begun - 1,
            table=number,
            count=evening.deals,
            deals=round_.deals,
            seconds=60 * evening.minutes,
        )
    )
    return events if evening.real_cards else openings.started(policy_of(kind), events)
