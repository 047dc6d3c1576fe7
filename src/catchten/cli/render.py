"""Draw cards, tricks and scores in a terminal."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from catchten.cli import console
from catchten.rules import Card, Deal, Game, Rules, Suit, Trick, View
from catchten.rules.board import Board, first_trick_of_hand, tricks_from
from catchten.rules.cards import arrange
from catchten.rules.ruleset import OPTIONS


class Renderer:
    """A printer of games. `you` is the seat to address as "you", if there is just one."""

    def __init__(self, names: Sequence[str], rules: Rules, you: int | None = None) -> None:
        self.names, self.rules, self.you = names, rules, you
        self.say, self.screen = console.say(), console.screen()

    def line(self, *parts: str | Text, style: str = "") -> None:
        self.screen.print(Text.assemble(*parts, style=style))

    def card(self, card: Card) -> Text:
        suit = card.suit.sign if console.has_suit_signs() else self.say.name("initial", card.suit)
        colour = "red" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else ""
        return Text(self.say.name("index", card.rank.letter) + suit, style=f"bold {colour}")

    def cards(self, cards: Iterable[Card]) -> Text:
        return Text(" ").join(map(self.card, cards))

    def side(self, side: int) -> str:
        return " + ".join(self.names[seat] for seat in self.rules.seats_of(side))

    def title(self) -> None:
        rules, say = self.rules, self.say
        always = ("ruleset", "target")
        shown = [o.name for o in OPTIONS if getattr(rules, o.name) != o.default]
        terms = [
            say(f"option.{name}.summary", value=getattr(rules, name))
            for name in dict.fromkeys([*always, *shown])
        ]
        self.line(Text(say("game.title"), style="bold"), " · ", " · ".join(terms))

    def deal_begins(self, number: int, deal: Board) -> None:
        self.line()
        self.screen.rule(Text(self.say("game.deal", number=number), style="bold"), style="green")
        name, card = self.names[deal.dealer], self.card(deal.turned).plain
        self.line(self.say("terminal.turns_up", name=name, card=card, suit=deal.trumps))

    def trick_begins(self, game: Game, deal: Board) -> None:
        """Show the state of play: trumps, and each side's total, tricks and honours."""
        say, rules, number = self.say, self.rules, len(deal.tricks) + 1
        sign = deal.trumps.sign if console.has_suit_signs() else ""
        trumps = " ".join(say("terminal.trumps", sign=sign, suit=deal.trumps).split())
        self.line()
        self.line(
            say("terminal.trick", number=number, tricks=rules.tricks_per_deal),
            " · ",
            trumps,
            style="bold",
        )
        score, standing = deal.score, []
        for side in range(rules.sides):
            taken = sum(rules.side_of(trick.taker) == side for trick in deal.tricks)
            gains = [say.name("tricks", taken)] * bool(taken) + [
                say.name("step", name)
                for name, by in score.steps.items()
                if by[side] and name != "cards"
            ]
            so_far = f" ({', '.join(gains)})" if gains else ""
            standing.append(f"{self.side(side)} {game.totals[side]}{so_far}")
        self.line(" · ".join(standing), style="dim")
        if deal.trick and len(deal.trick.seats) > rules.players:
            self.line(say("game.long_trick", name=self.names[deal.dealer]), style="yellow")
        if deal.hand_number and len(deal.tricks) == first_trick_of_hand(deal):
            self.line(say("game.next_hand"), style="yellow")

    def play(self, seat: int, card: Card) -> None:
        name = Text(self.names[seat])
        name.align("left", max(Text(other).cell_len for other in self.names))
        self.line("  ", name, "  ", self.card(card))

    def trick_ends(self, deal: Board) -> None:
        trick = deal.tricks[-1]
        say, rules, taker = self.say, self.rules, trick.taker
        name, yours = self.names[taker], taker == self.you
        captor = rules.honours == "captor"
        worth = sum(card.points(trick.trumps) for card in trick.cards) * captor
        gain = f" (+{say.name('points', worth)})" if worth else ""
        self.line(
            "  ", say("game.you_take" if yours else "game.takes", name=name), gain, style="green"
        )
        if fate := deal.fate_of_ten(trick):
            key = f"game.{'you_' * yours}ten.{fate}"
            self.line("  ", say(key, name=name), style="bold yellow")

    def whole_trick(self, label: str, trick: Trick) -> None:
        plays = [
            Text.assemble(self.names[seat], " ", self.card(card)) for seat, card in trick.plays
        ]
        taken = (
            "" if trick.turn is not None else self.say("game.takes", name=self.names[trick.taker])
        )
        self.line(label, Text(", ").join(plays), Text(f". {taken}" if taken else "", style="green"))

    def hand(self, view: View) -> None:
        """Show a hand, with a number in brackets under each card that may be played."""
        legal, hand = view.legal_cards, arrange(view.hand, view.trumps)
        key = "terminal.your_hand" if view.seat == self.you else "terminal.hand_of"
        self.line(self.say(key, name=self.names[view.seat]), ":", style="dim")
        faces, numbers = Text("  "), Text("  ")
        for number, card in enumerate(hand, 1):
            gap = "  " if number > 1 and hand[number - 2].suit != card.suit else ""
            face = self.card(card)
            if card not in legal:
                face.stylize("not bold dim")
            face.align("left", 5)
            faces += Text(gap) + face
            numbers += Text(gap + (f"[{number}]" if card in legal else "").ljust(5), style="cyan")
        self.line(faces)
        self.line(numbers)

    def score_sheet(self, game: Game) -> None:
        """Show the last deal, itemised."""
        say, score = self.say, game.scores[-1]
        steps = [say.name("step", name) for name in score.steps]
        table = self.table(say("game.cards_taken"), *steps, say("game.points"), say("game.total"))
        for side in range(self.rules.sides):
            taken = say("game.of_dealt", taken=score.taken[side], dealt=score.dealt[side])
            items = [str(by[side] or "-") for by in score.steps.values()]
            total = Text(str(game.totals[side]), style="bold")
            table.add_row(Text(self.side(side)), taken, *items, str(score.points[side]), total)
        self.screen.print(table)

    def par(
        self, pars: Sequence[Sequence[float]], points: Sequence[Sequence[int]], span: str
    ) -> None:
        """Show what the cards of some deals were worth. `span` is "deal" or "game"."""
        say, rules = self.say, self.rules
        worth = [say.number(sum(by_deal)) for by_deal in zip(*pars, strict=True)]
        if self.you is None:
            each = ", ".join(f"{self.side(side)} {one}" for side, one in enumerate(worth))
            return self.line(say(f"par.all.{span}", worth=each))
        side, whose = rules.side_of(self.you), "side" if rules.sides < rules.players else "own"
        made = sum(one[side] for one in points)
        return self.line(say(f"par.{whose}.{span}", par=worth[side], made=made))

    def count_out(self, game: Game) -> None:
        """Show the running totals, step by step. A star marks where the game was decided."""
        say, steps, target = self.say, game.count_out, self.rules.target
        decided = next(step for step in steps if step.ahead == game.winners)
        self.line(say("game.count_out"), style="bold")
        self.line(say("game.count_order", target=target))
        table = self.table(say("game.before"), *(say.name("step", step.name) for step in steps))
        for side in range(self.rules.sides):
            cells = [Text(str(steps[0].totals[side] - steps[0].points[side]))]
            for step in steps:
                wins = step is decided and side in game.winners
                style = "bold reverse" if wins else "" if step.points[side] else "dim"
                cells.append(Text("*" * wins + str(step.totals[side]), style=style))
            table.add_row(Text(self.side(side)), *cells)
        self.screen.print(table)
        seats = [seat for side in game.winners for seat in self.rules.seats_of(side)]
        names = say.join([self.names[seat] for seat in seats])
        first_out = next(step for step in steps if step.ahead)
        level = sum(total >= target for total in first_out.totals) > 1
        if len(game.winners) > 1:
            verdict = say("game.shared", names=names)
        else:
            key = "game.out_level" if level else "game.out_first"
            self.line(say(key, target=target, step=decided.name))
            key = "game.wins.other" if seats[1:] else "game.wins.one"
            verdict = say("game.you_win" if self.you in seats else key, names=names)
        self.line(verdict, style="bold green")

    def whole_game(self, whole: Game) -> None:
        self.title()
        game = Game(self.rules, start=whole.start)
        for number, deal in enumerate(whole.deals, 1):
            game = game.add(deal)
            if isinstance(deal, Deal):
                self.whole_deal(number, deal)
            else:
                self.screen.rule(Text(self.say("game.deal", number=number)), style="green")
            if game.turn is None:
                self.score_sheet(game)
        if game.winners:
            self.count_out(game)
        elif game.turn is None:
            self.line(self.say("terminal.unfinished"))
        else:
            self.line(self.say("terminal.to_play", name=self.names[game.turn]))

    def whole_deal(self, number: int, deal: Deal) -> None:
        self.deal_begins(number, deal)
        for name, hands in zip(self.names, deal.hands, strict=True):
            shown = [
                self.cards(arrange(filter(None, hand), deal.trumps)) + " ??" * hand.count(None)
                for hand in hands
            ]
            self.line("  ", name, ": ", Text(" | ").join(shown))
        self.line()
        for count, trick in enumerate(tricks_from(deal, 0), 1):
            if trick.cards:
                self.whole_trick(f"{count:3}. ", trick)

    def table(self, *headings: str) -> Table:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        table.add_column(overflow="fold")
        for heading in headings:
            table.add_column(heading, justify="right", overflow="fold")
        return table
