"""A lesson: prepared deals, in which all the seats follow a script."""

import random

from catchten import rules
from catchten.rules.ruleset import MAX_TARGET
from catchten.tables import events as e
from catchten.tables import messages, openings
from catchten.tables.kinds.game import Game
from catchten.tables.lesson_script import FIRST, Script, scripts
from catchten.tables.table import Table


def opening(host: str, name: str = FIRST) -> list[e.Event]:
    script = scripts()[name]
    game = script.start.add(script.deals[0].deal)
    return [*openings.prepared(host, game, 0, script.level, "lesson"), e.Taught(script=name)]


def _name(table: Table) -> str:
    taught = table.part(e.Taught)
    return taught.script if taught else FIRST


def _script(table: Table) -> Script:
    return scripts()[_name(table)]


class Lesson(Game):
    counts = graded = allows_undo = allows_play_out = allows_joining = allows_challenge = False
    allows_slow_pace = False
    imported_as = "practice"  # an export has no room for the unseen cards that the script needs

    def next_deal(self, table: Table, chance: random.Random) -> rules.Deal:
        return _script(table).deals[len(table.game.deals)].deal

    def scripted_card(self, table: Table) -> rules.Card | None:
        return _script(table).card(table.game)

    def has_target(self, table: Table) -> bool:
        return table.game.rules.target < MAX_TARGET

    def is_over(self, table: Table) -> bool:
        return len(table.game.deals) >= len(_script(table).deals)

    def apply(self, table: Table, event: e.Event, at: float) -> None:
        if isinstance(event, e.Taught):
            table.keep(event)

    def extend_view(self, table: Table, view: messages.Changing, now: float, date: float) -> None:
        tip, cards = _script(table).stage(table.game)
        view["lesson"] = {
            "name": _name(table),
            "tip": tip,
            "card": str(cards[0]) if cards else None,
        }


POLICY = Lesson()
