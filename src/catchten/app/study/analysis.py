"""The analysis board."""

from functools import partial

from catchten.app.core.caller import Caller
from catchten.app.core.pool import Priority
from catchten.app.games import locks
from catchten.app.study import positions
from catchten.app.study.layout import stand_ins, study
from catchten.app.study.replies import Analysis
from catchten.app.study.requests import ChallengeId, Position
from catchten.app.study.store import StudyContext
from catchten.coach.analysis import analyse
from catchten.locale import Language
from catchten.rules import Game
from catchten.rules.unknown import filled_in
from catchten.tables.events import Lock


async def check_lock(
    context: StudyContext, caller: Caller, challenge: ChallengeId, deals: int
) -> None:
    await locks.check(context, caller, Lock(challenge=challenge, deals=deals))


async def analysis(context: StudyContext, caller: Caller, asked: Position) -> Analysis:
    await locks.check(context, caller, asked.lock())
    game = await context.pool.run(partial(positions.game_of, asked), Priority.REVIEW)
    return await context.pool.run(
        partial(_analysis, game, caller.say, context.chance.getrandbits(64)), Priority.REVIEW
    )


def _analysis(game: Game, say: Language, seed: int) -> Analysis:
    deal, found = game.last_deal, analyse(game, say.code)
    assert deal
    named = {card for hands in deal.hands for hand in hands for card in hand}
    unknown = []
    if deal.turn is not None and None in deal.hands[deal.turn][deal.hand_number]:
        voids = deal.voids[deal.turn]
        unknown = [card for card in game.rules.pack if card not in named and card.suit not in voids]
    return {
        "study": study(stand_ins(game.rules), deal, game.start, [len(deal.plays)]),
        "hand_number": deal.hand_number,
        "seat": found.seat,
        "expected": found.expected,
        "cards": found.cards,
        "holders": {str(card): [round(n, 2) for n in by] for card, by in found.holders.items()},
        "unknown": list(map(str, unknown)),
        "sampled_position": None
        if deal.is_open
        else positions.query_of(filled_in(deal, seed), game.start),
        "points": list(deal.score.points) if deal.turn is None else None,
    }
