"""A typical deal in which two cards part ways, in a terminal."""

from catchten.cli.render import Renderer
from catchten.coach import Hint, hints
from catchten.rules import Deal
from catchten.rules.cards import arrange


def show_example(render: Renderer, hint: Hint) -> None:
    say, lines = render.say, hints.example(hint)
    if not lines:
        render.line(say("example.none"))
        return
    card, deal = lines[0]
    then = deal.rewound([played for _, played in deal.plays].index(card))
    render.line(say("example.title"), ". ", say("example.about"), style="dim")
    for seat, name in enumerate(render.names):
        render.line("  ", name, ": ", render.cards(arrange(then.hand(seat), deal.trumps)))
    for card, deal in lines:
        render.line(say("example.after", card=card), style="bold")
        for number in range(len(then.tricks), len(deal.tricks)):
            render.whole_trick(f"{number + 1:3}. ", deal.tricks[number])
        render.line("  ", _result(render, deal))


def _result(render: Renderer, deal: Deal) -> str:
    points = (f"{render.side(side)}: {n}" for side, n in enumerate(deal.score.points))
    return render.say("example.result", points=", ".join(points))
