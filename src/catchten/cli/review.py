"""A review in a terminal."""

import json

from rich.text import Text

from catchten.cli import console
from catchten.cli.example import show_example
from catchten.cli.render import Renderer
from catchten.coach import review
from catchten.coach.review import Moment, SummaryData
from catchten.coach.verdict import Verdict
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import CatchTenError, Game
from catchten.rules.board import trick_number
from catchten.rules.ruleset import check_seat


def run(record: Record, seat: int | None, deal: int | None, *, as_json: bool, show: bool) -> None:
    """Print the review of one seat's play.

    `seat` and `deal` count from 1. Without them it reviews the first person's seat, and every deal.
    """
    game, seats = record.game, record.seats or ()
    own = seat - 1 if seat is not None else seats.index(HUMAN) if HUMAN in seats else 0
    check_seat(game.rules, own)
    numbers = review.reviewable(game) if deal is None else [deal - 1]
    if not numbers:
        raise CatchTenError("nothing_to_review")
    render, deals, summaries = Renderer(record.players, game.rules), [], []
    side = game.rules.side_of(own)
    if not as_json:
        render.line(render.say("terminal.review_of", name=record.players[own]), style="bold")
    for number in numbers:  # one at a time, since a verdict keeps all the deals that it imagined
        moments = _analysed(game, number, own)
        verdicts = {moment.cards_played: moment.verdict for moment in moments if moment.verdict}
        summaries.append(summary := review.summary(game, number, verdicts))
        if as_json:
            data = [moment.as_data(render.say.code) for moment in moments]
            deals.append({"deal": number + 1, **summary, "moments": data})
            continue
        render.whole_deal(number + 1, review.finished_deal(game, number))
        _show_choices(render, moments)
        _show_summary(render, [summary], side)
        for fault in summary["faults"][:3]:
            _show_fault(render, fault["cards_played"], verdicts[fault["cards_played"]], show=show)
    if as_json:
        print(json.dumps({"seat": own + 1, "deals": deals}))
    elif len(summaries) > 1:
        render.line()
        render.line(render.say("review.whole_game"), style="bold")
        _show_summary(render, summaries, side)


def _analysed(game: Game, number: int, seat: int) -> list[Moment]:
    moments = []
    with console.announcing_compiles(), console.progress_bar(game.rules.cards_dealt + 1) as show:
        for moment in review.moments(game, number, seat):
            moments.append(moment)
            show(len(moments), "")
    return moments


def _trick(render: Renderer, cards_played: int) -> str:
    return render.say("place.trick", trick=trick_number(render.rules, cards_played))


def _show_choices(render: Renderer, moments: list[Moment]) -> None:
    say = render.say
    keys = ("played", "grade", "expected", "open_hand")
    table = render.table(*(say(f"review.{key}") for key in keys))
    for moment in moments:
        if verdict := moment.verdict:
            value, grade = verdict.choice.value, verdict.choice.grade
            name = say.name("grade", grade) if verdict.mattered else say("review.any_card")
            table.add_row(
                _trick(render, moment.cards_played),
                render.card(verdict.played),
                Text(name, style="" if grade == "good" else "bold yellow"),
                f"{value.mean:+.1f} ± {2 * value.error:.1f}",
                f"{(moment.open_hand or 0) - moment.open_loss:+.1f}",
            )
    render.screen.print(table)


def _show_summary(render: Renderer, deals: list[SummaryData], side: int) -> None:
    say, mattered = render.say, sum(deal["mattered"] for deal in deals)
    par = say.number(sum(deal["par"][side] for deal in deals))
    made = sum(deal["points"][side] for deal in deals)
    render.line(f"{say('review.par')}: {par}. {say('review.made')}: {made}.")
    right = mattered - sum(len(deal["faults"]) for deal in deals)
    tally = f"{say('review.mattered')}: {mattered}. {say('review.got_right')}: {right}."
    render.line(tally if mattered else say("review.none_mattered"))


def _show_fault(render: Renderer, cards_played: int, verdict: Verdict, *, show: bool) -> None:
    say, choice, why = render.say, verdict.choice, verdict.why()
    lost = choice.points_lost
    cost = say("review.cost", n=say.number(lost)) if lost >= 0.05 else say("review.no_cost")
    said = [f"{say.name('grade', choice.grade)}: {cost}."]
    if choice.chance is not None:
        chance, best = (
            round(100 * (one.chance or 0)) for one in (choice, verdict.cards[verdict.best])
        )
        totals = " – ".join(map(str, verdict.playouts.view.totals))
        key = "review.cost_game" if chance < best else "review.same_game"
        said.append(say(key, chance=chance, best=best, totals=totals))
    said += [say("review.better", card=verdict.best), why.message(say.code)]
    render.line(
        f"  {_trick(render, cards_played)}: ", render.card(verdict.played), " ", " ".join(said)
    )
    if show:
        show_example(render, why)
