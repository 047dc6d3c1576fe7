"""A game in the terminal. It is saved after every card, so nothing that ends it can lose it."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from catchten import bots, coach, records
from catchten.bots import levels
from catchten.bots.characters import family_of
from catchten.cli import console
from catchten.cli.example import show_example
from catchten.cli.folders import data_folder
from catchten.cli.render import Renderer
from catchten.cli.typed import read_card, read_command
from catchten.coach.par import par
from catchten.engine import native
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import Card, CatchTenError, Deal, Game, IllegalCardError, Rules, Tally
from catchten.rules.cards import arrange
from catchten.rules.errors import quote

_USUAL_BOT = "expert"


def new_record(rules: Rules, bot: str | None) -> Record:
    names = (console.say()("game.you"), *family_of(bot or _USUAL_BOT)[: rules.players - 1])
    return resumed(Record(Game(rules), names), bot)


def resumed(record: Record, bot: str | None) -> Record:
    """Return the record with a player for each seat.

    Unless it says otherwise, seat 1 is the person's.
    """
    if record.game.last_deal and not record.game.last_deal.is_open:
        raise CatchTenError("hands_unknown")
    seats = record.seats or (HUMAN, *[_USUAL_BOT] * (len(record.players) - 1))
    return replace(record, seats=tuple(s if s == HUMAN or bot is None else bot for s in seats))


def save_path(save: Path | None, resume: str | None) -> Path:
    source = None if resume in (None, "-") else Path(str(resume))
    with suppress(OSError):  # the first save says what is wrong
        if (
            save
            and save.is_file()
            and save.stat().st_size
            and not (source and save.samefile(source))
        ):
            raise CatchTenError("file_exists", path=str(save))
    if path := save or source:
        return path
    folder = data_folder() / "games"
    with suppress(OSError):  # the first save says what is wrong
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.getpid()}.toml"


class TerminalGame:
    def __init__(self, record: Record, path: Path, seed: int | None) -> None:
        self.record, self.path, self.seed = record, path, seed
        self.levels = {seat: name for seat, name in enumerate(record.seats or ()) if name != HUMAN}
        self.bots = {seat: bots.create(name, seed) for seat, name in self.levels.items()}
        self.people = [seat for seat in range(len(record.players)) if seat not in self.bots]
        you = self.people[0] if len(self.people) == 1 else None
        self.render = Renderer(record.players, record.game.rules, you)
        self.say = self.render.say
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        self.on_disk = record.game
        self.playing: dict[int, str] = {}  # the level that chose each seat's last card

    @property
    def game(self) -> Game:
        return self.record.game

    def run(self) -> None:
        if not (self.game.winners and os.path.lexists(self.path)):
            try:
                records.dump(self.record, self.path)
            except OSError as error:
                cause = error.strerror or str(error)
                raise CatchTenError("cannot_write", path=str(self.path), cause=cause) from None
        if self.live:
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` its editing keys and history)
        try:
            with console.announcing_compiles():
                self._play_game()
        except (EOFError, KeyboardInterrupt):
            print()
        self._save_and_exit()

    def _play_game(self) -> None:
        self.render.title()
        self.render.line(self.say("terminal.welcome"), style="dim")
        native.compile_in_background()
        while not self.game.winners:
            if self.game.turn is None:
                self._move_to(self.game.deal(self.seed))
            self._show_table(new_deal=True)
            while (seat := self.game.turn) is not None:
                if card := self._bot_card(seat) if seat in self.bots else self._ask(seat):
                    self._play(seat, card)
            self.render.score_sheet(self.game)
            self._show_par(self.game.deals[-1:], "deal")
            if self.live and not self.game.winners:
                self._wait_for_deal()
        self.render.count_out(self.game)
        self._show_par(self.game.deals, "game")

    def _show_par(self, deals: Sequence[Deal | Tally], span: str) -> None:
        """Show what the cards of these deals were worth.

        It does not wait for the compiler, unless a seed asks for the same text each time.
        """
        played = [deal for deal in deals if isinstance(deal, Deal)]
        waiting = native.without_waiting() if self.seed is None else nullcontext()
        with suppress(native.CompilingError), waiting:
            self.render.par(list(map(par, played)), [one.score.points for one in played], span)

    def _show_table(self, *, new_deal: bool = False) -> None:
        deal = self.game.last_deal
        if deal and deal.trick:
            if new_deal:
                self.render.deal_begins(len(self.game.deals), deal)
            self.render.trick_begins(self.game, deal)
            for seat, card in deal.trick.plays:
                self.render.play(seat, card)

    def _play(self, seat: int, card: Card) -> None:
        self._move_to(self.game.play(card))
        self.render.play(seat, card)
        deal = self.game.last_deal
        if deal and not (deal.trick and deal.trick.cards):
            self.render.trick_ends(deal)
            time.sleep(0.8 * self.live)
            self._show_table()

    def _bot_card(self, seat: int) -> Card:
        ready = time.monotonic() + 0.45 * self.live  # slow enough for the eye to follow
        view, level = self.game.view(seat), self.levels[seat]
        if self.seed is not None:  # then only this bot's own card will do
            card = self.bots[seat].choose(view)
        else:
            card, playing = levels.choose_without_waiting(level, view)
            if playing != self.playing.get(seat, level) and playing != level:
                told = self.say("terminal.warming", level=playing, name=self.record.players[seat])
                self.render.line(told, style="dim")
            self.playing[seat] = playing
        time.sleep(max(0, ready - time.monotonic()))
        return card

    def _ask(self, seat: int) -> Card | None:
        """Ask the player for a legal card. Return None if a card was taken back instead."""
        view, game = self.game.view(seat), self.game
        self.render.hand(view)
        leads = view.trick and not view.trick.cards
        while self.game is game:
            text = self._input(self.say("terminal.your_lead" if leads else "terminal.prompt"))
            if not text:
                if len(view.legal_cards) == 1 and self.live:
                    return view.legal_cards[0]
                self.render.hand(view)
            elif command := read_command(text, self.say):
                self._handle(command, seat)
            elif card := self._card_meant(text, arrange(view.hand, view.trumps)):
                try:
                    game.play(card)
                except IllegalCardError as error:
                    self.render.line(self.say(f"why.{error.code}", **error.fields), style="yellow")
                else:
                    return card
        return None

    def _card_meant(self, text: str, hand: tuple[Card, ...]) -> Card | None:
        if card := {str(n): card for n, card in enumerate(hand, 1)}.get(text) or read_card(
            text, self.say
        ):
            return card
        if text.isdigit():
            self.render.line(self.say("terminal.no_number", most=len(hand)), style="yellow")
        else:
            self.render.line(self.say("terminal.unknown", text=quote(text)), style="yellow")
            self.render.line(self.say("terminal.welcome"), style="dim")
        return None

    def _wait_for_deal(self) -> None:
        while self.game.turn is None:
            command = read_command(self._input(self.say("terminal.next_deal")), self.say)
            if command in (None, "hint", "show") or not self.people:
                return
            self._handle(str(command), self.people[0])

    def _handle(self, command: str, seat: int) -> None:
        say, render, rules, view = self.say, self.render, self.game.rules, self.game.view(seat)
        match command:
            case "quit":
                raise EOFError
            case "hint" | "show":
                hint = coach.hint(view)
                number = f" [{arrange(view.hand, view.trumps).index(hint.card) + 1}] "
                render.line(
                    say("terminal.hint", card=hint.card),
                    number,
                    hint.message(say.code),
                    style="cyan",
                )
                if command == "show":
                    show_example(render, hint)
            case "last" if view.tricks:
                render.whole_trick(say("terminal.last") + ": ", view.tricks[-1])
            case "last":
                render.line(say("terminal.no_last"))
            case "undo" if any(player == seat for player, _ in view.plays):
                self._move_to(self.game.undo(seat))
                render.line(say("terminal.undone"))
                if view.trick:
                    self._show_table()
            case "undo":
                render.line(say("terminal.no_undo"), style="yellow")
            case "rules":
                render.line(say("terminal.rules", target=rules.target))
                render.line(
                    say(f"terminal.{'forced_trump' if rules.must_trump else 'free_discard'}")
                )
                if rules.honours == "holder":
                    render.line(say("terminal.holder"))
            case _:
                render.line(say("terminal.welcome"))

    def _input(self, prompt: str) -> str:
        text = input(f"{prompt}> ").strip()
        if not sys.stdin.isatty():
            print(quote(text))  # a pipe does not echo
        return text

    def _move_to(self, game: Game) -> None:
        self.record = replace(self.record, game=game)
        with suppress(OSError):  # tried again at the next card, and reported on leaving
            self._save()

    def _save(self) -> None:
        if self.on_disk is not self.game:
            records.dump(self.record, self.path)
            self.on_disk = self.game

    def _save_and_exit(self) -> None:
        try:
            self._save()
        except OSError as error:
            print(
                self.say("terminal.not_saved", cause=error.strerror),
                records.dumps(self.record),
                sep="\n",
            )
            raise SystemExit(1) from None
        if self.game.winners:
            print(self.say("terminal.kept", path=self.path))
            return
        words = ["play", "--resume", str(self.path)]
        words += ["--seed", str(self.seed)] * (self.seed is not None)
        print(self.say("terminal.saved"))
        print(" ", console.command(*words))
