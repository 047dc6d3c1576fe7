"""A bot at a live table, by the protocol in docs/programmers/protocol.md."""

import re
import secrets
import sys
from contextlib import closing, suppress
from dataclasses import fields
from typing import Any

from catchten.lab.entrants import Chooser, Entrant, after_card, enter, name_of
from catchten.lab.remote import Remote
from catchten.locale import Language
from catchten.rules import Card, CatchTenError, Game, Rules
from catchten.rules.errors import quote
from catchten.rules.scoring import margin
from catchten.rules.unknown import known_deal

_Command = dict[str, Any]
_LINK = re.compile(r"(https?://[^?#]+/)(t|c)/([\w-]+)/?(?:[?#].*)?")
_MOST_LETTERS = 24
_PASSING = ("stale", "not_your_turn", "seat_taken", "seat_claimed", "not_now", "no_vote")


def join(
    link: str,
    bot: Entrant,
    *,
    name: str | None = None,
    stay: bool = False,
    language: str = "en",
    quiet: bool = False,
) -> list[float]:
    """Seat a bot by a table's invitation or a challenge's link, and play until the game ends.

    With `stay` it follows rematches, until Ctrl-C. It says what it does on standard error, unless
    it is `quiet`. Returns its margin in each deal. Raises BotError, once it has left its seat.
    """
    if not (parts := _LINK.fullmatch(link.strip())):
        raise CatchTenError("not_a_table_link", text=quote(link))
    root, kind, table_id = parts.groups()
    name = name or name_of(bot).partition(":")[0].strip("<>")[: _MOST_LETTERS - 2]
    player = _Player(enter(bot, secrets.randbits(62)), name, None if quiet else language)
    remote = Remote(root, language, lambda: player.tell("reconnecting"))
    if kind == "c":
        table_id = remote.post(f"challenges/{table_id}/tables", {"name": name, "program": True})[
            "id"
        ]
    try:
        while rematch := player.play(remote, table_id, stay=stay and kind == "t"):
            table_id = rematch
            player.tell("rematch")
    except KeyboardInterrupt:
        if not stay:
            raise
    finally:
        with suppress(CatchTenError):  # in an unfinished game, one of the table's bots goes on
            remote.post(f"tables/{table_id}/drop", {})
    return player.margins


class _Player:
    def __init__(self, chooser: Chooser, name: str, language: str | None) -> None:
        self.margins: list[float] = []
        self._chooser, self._name, self._language = chooser, name, language
        self._said = ""
        self._chosen: tuple[object, str] = None, ""

    def tell(self, key: str, **facts: object) -> None:
        if (
            self._language
            and (text := Language(self._language)(f"join.{key}", **facts)) != self._said
        ):
            self._said = text
            print(text, file=sys.stderr, flush=True)

    def play(self, remote: Remote, table_id: str, *, stay: bool) -> str | None:
        """Play at a table until its game ends, and return the id of any rematch to follow."""
        scored = None
        with closing(remote.connect_to(table_id)) as table:
            while True:
                shared, you = table.update["table"], table.update["you"]
                scored = len(shared["points"]) if scored is None or not you["seats"] else scored
                self._note_scores(shared, you, scored)
                scored = len(shared["points"])
                if shared["rematch"] and not you["seats"]:  # the link is of an earlier game
                    return str(shared["rematch"])
                if shared["phase"] == "finished" and you["seats"]:
                    if not stay:
                        table.send({"type": "leave"})  # so that no rematch holds its seat
                    if not stay or shared["rematch"]:
                        return str(shared["rematch"]) if stay else None
                    self.tell("staying")
                elif command := self._next_command(shared, you):
                    if (refusal := table.send(command)) and refusal["code"] not in _PASSING:
                        raise CatchTenError("server_refused", cause=refusal["message"])
                    if command["type"] == "play":
                        deal, key = shared["deal"], "not_played" if refusal else "played"
                        trick = deal["tricks_done"] + 1
                        self.tell(key, deal=deal["number"], trick=trick, card=command["card"])
                    if table.update["table"]["seq"] != shared["seq"]:
                        continue
                table.wait()

    def _note_scores(self, shared: Any, you: Any, known: int) -> None:
        for number, points in enumerate(shared["points"][known:], known + 1):
            self.margins.append(margin(points, shared["seats"][you["seats"][0]]["side"]))
            totals = " – ".join(map(str, shared["totals"]))
            self.tell("scored", deal=number, margin=f"{self.margins[-1]:+.1f}", totals=totals)
            if shared["winners"] and number == len(shared["points"]):
                names = [
                    seat["name"] for seat in shared["seats"] if seat["side"] in shared["winners"]
                ]
                self.tell("won", names=", ".join(name or "?" for name in names))

    def _next_command(self, shared: Any, you: Any) -> _Command | None:
        if not you["seats"]:
            return self._ask_for_seat(shared, you)
        own = shared["seats"][you["seats"][0]]
        if shared["phase"] == "lobby":
            self.tell("seated", seat=you["seats"][0] + 1, name=own["name"])
        elif you["must_vote"]:
            return {"type": "vote", "agree": True}
        elif you["legal"] and shared["undo"] is None:
            return {"type": "play", "card": self._card(shared, you)}
        elif own["away"]:
            return {"type": "back"}
        elif shared["phase"] == "between" and not own["ready"]:
            # The first to be ready starts the others' clock, so it lets a person go first.
            here = [s for s in shared["seats"] if s["present"] and not (s["away"] or s["program"])]
            return {"type": "ready"} if not here or any(seat["ready"] for seat in here) else None
        return None

    def _ask_for_seat(self, shared: Any, you: Any) -> _Command | None:
        free = [n for n, seat in enumerate(shared["seats"]) if not seat["person"]]
        if you["barred"] or you["claim"] == "refused":
            raise CatchTenError("barred" if you["barred"] else "claim_refused")
        late = shared["phase"] != "lobby"
        if not free or shared["phase"] == "finished" or (late and not shared["allows_joining"]):
            raise CatchTenError("no_free_seat")
        if you["claim"]:
            self.tell("asked")
            return None
        taken = {seat["name"].casefold() for seat in shared["seats"]}
        names = (self._name, *(f"{self._name} {n}" for n in range(2, 10)))
        name = next(one for one in names if one.casefold() not in taken)
        return {"type": "claim" if late else "sit", "seat": free[0], "name": name, "program": True}

    def _card(self, shared: Any, you: Any) -> str:
        """Return the bot's card.

        It is asked once for each position, however often the card must be sent.
        """
        deal, [seat] = shared["deal"], you["seats"]
        if self._chosen[0] != (position := (shared["code"], deal["number"], you["plays"])):
            rules = Rules(**{one.name: shared["setup"][one.name] for one in fields(Rules)})
            plays = [(player, Card.parse(card)) for player, card in you["plays"]]
            hand = [Card.parse(card) for card, _ in you["hands"][str(seat)]]
            known = known_deal(rules, deal["dealer"], Card.parse(deal["turned"]), plays, seat, hand)
            totals = [0] * rules.sides if shared["attempt"] else shared["totals"]
            names = [one["name"] or str(n) for n, one in enumerate(shared["seats"], 1)]
            after = after_card(Game(rules, start=totals).add(known), self._chooser, names).last_deal
            assert after
            self._chosen = position, str(after.plays[-1][1])
        return self._chosen[1]
