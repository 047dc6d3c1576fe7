"""The first lesson: prepared deals, in which both seats follow a script."""

import random

from catchten import rules
from catchten.tables import events as e
from catchten.tables import lesson_script, messages, openings
from catchten.tables.kinds.game import Game
from catchten.tables.table import Table


def opening(host: str) -> list[e.Event]:
    game = rules.Game(lesson_script.RULES, start=lesson_script.START).add(lesson_script.deal(0))
    return openings.prepared(host, game, 0, "beginner", "lesson")


class Lesson(Game):
    counts = graded = allows_undo = allows_play_out = allows_joining = allows_challenge = False
    imported_as = "practice"  # an export has no room for the unseen cards that the script needs

    def next_deal(self, table: Table, chance: random.Random) -> rules.Deal:
        return lesson_script.deal(len(table.game.deals))

    def scripted_card(self, table: Table) -> rules.Card | None:
        return lesson_script.scripted(table.game)

    def extend_view(self, table: Table, view: messages.Changing, now: float, date: float) -> None:
        tip, cards = lesson_script.stage(table.game)
        view["lesson"] = {"tip": tip, "card": str(cards[0]) if cards else None}


POLICY = Lesson()
