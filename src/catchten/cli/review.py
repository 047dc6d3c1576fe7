"""A review in a terminal."""

import json

from rich.text import Text

from catchten.cli import console
from catchten.cli.render import Renderer
from catchten.coach import review
from catchten.coach.review import Moment, Verdict
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import CatchTenError
from catchten.rules.ruleset import check_seat


def run(record: Record, seat: int | None, deal: int | None, *, as_json: bool) -> None:
    """`seat` and `deal` count from 1. Without them: the first person's seat, and every deal."""
    game, seats = record.game, record.seats or ()
    own = seat - 1 if seat is not None else seats.index(HUMAN) if HUMAN in seats else 0
    check_seat(game.rules, own)
    numbers = review.reviewable(game) if deal is None else [deal - 1]
    if not numbers:
        raise CatchTenError("nothing_to_review")
    reviews: dict[int, list[Moment]] = {number: [] for number in numbers}
    total = len(numbers) * (game.rules.cards_dealt + 1)
    with console.announcing_compiles(), console.progress_bar(total) as show:
        for number, moments in reviews.items():
            for moment in review.moments(game, number, own):
                moments.append(moment)
                show(sum(map(len, reviews.values())), "")
    if as_json:
        language = console.say().code
        deals = [
            {"deal": number + 1, "moments": [moment.as_data(language) for moment in moments]}
            for number, moments in reviews.items()
        ]
        print(json.dumps({"seat": own + 1, "deals": deals}))
        return
    render = Renderer(record.players, game.rules)
    render.line(render.say("terminal.review_of", name=record.players[own]), style="bold")
    for number, moments in reviews.items():
        render.whole_deal(number + 1, review.finished_deal(game, number))
        _show_choices(render, moments)


def _show_choices(render: Renderer, moments: list[Moment]) -> None:
    say = render.say
    keys = ("played", "grade", "expected", "open_hand")
    table = render.table(*(say(f"review.{key}") for key in keys))
    faults: list[tuple[str, Verdict]] = []
    for moment in moments:
        if verdict := moment.verdict:
            trick = say(
                "place.trick",
                trick=min(
                    moment.cards_played // render.rules.players + 1, render.rules.tricks_per_deal
                ),
            )
            value, grade = verdict.values[verdict.played], say.name("grade", verdict.grade)
            open_hand = (moment.open_hand or 0) - verdict.open_loss
            table.add_row(
                trick,
                render.card(verdict.played),
                Text(grade, style="" if verdict.grade == "good" else "bold yellow"),
                f"{value.mean:+.1f} ± {2 * value.error:.1f}",
                f"{open_hand:+.1f}",
            )
            faults += [(trick, verdict)] * (verdict.grade != "good")
    render.screen.print(table)
    render.line(say("review.costliest" if faults else "review.flawless"), style="bold")
    for trick, verdict in sorted(faults, key=lambda f: -f[1].losses[f[1].played].mean)[:3]:
        loss = verdict.losses[verdict.played].mean
        cost = (
            say("review.cost_game", n=round(100 * loss))
            if verdict.to_win
            else say("review.cost", n=f"{loss:.1f}")
        )
        better = say("review.better", card=verdict.best.card)
        render.line(
            f"  {trick}: ",
            render.card(verdict.played),
            f" {cost}. {better} ",
            verdict.best.message(say.code),
        )
