"""Make one game of an export into a table again."""

from collections.abc import Sequence

from catchten.app.challenges.model import Challenge
from catchten.app.core.caller import hashed
from catchten.app.data.format import Result
from catchten.locale import LANGUAGES, Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import CatchTenError, Deal, Rules, Tally
from catchten.rules.ruleset import check_seat
from catchten.rules.unknown import filled_in
from catchten.tables import events as e
from catchten.tables.apply import applied
from catchten.tables.commands import NewSetup
from catchten.tables.kinds import policy_of
from catchten.tables.log import Write, table_after, to_writes
from catchten.tables.names import MAX_NAME
from catchten.tables.table import Table
from catchten.tables.versions import version_of


def table_of(
    player: str, result: Result, record: Record, challenge: Challenge | None, now: float, seed: int
) -> Write:
    """Rebuild an exported game, at this server's `challenge` if any. `seed` deals unseen cards."""
    try:
        kind = policy_of(result.kind).imported_as or result.kind
    except (ImportError, AttributeError):
        raise CatchTenError("later_export") from None
    game, own = record.game, [seat - 1 for seat in result.seats]
    for seat in own:
        check_seat(game.rules, seat)
    # It is live whatever its pace was, or its bots would play on before anyone had opened it.
    setup = NewSetup(**vars(game.rules), level=result.level, best_of=result.best_of).checked()
    policy = policy_of(kind)
    levels = record.seats or (HUMAN,) * setup.players
    others = [seat for seat, level in enumerate(levels) if level == HUMAN and seat not in own]
    marks = {*result.marks, *["aided"] * result.hints_or_undo}

    deals, dealer = (
        list(game.deals),
        game.deals[0].dealer if game.deals else result.first_dealer - 1,
    )
    check_seat(game.rules, dealer)
    going = policy.has_lobby and not game.winners and result.result == "unfinished"
    if kind == "challenge":  # a set deal cannot be dealt anew, so one under way begins again
        deals = deals[: len(game.scores)]
    elif game.last_deal and not game.last_deal.is_open:
        deals[-1] = filled_in(game.last_deal, seed)
        marks.add("moved")
    elif going and others and deals:
        marks.add("moved")
    events: list[e.Event] = [
        e.Opened(host=player, setup=setup, kind=kind, start=list(game.start), first_dealer=dealer)
    ]
    for seat, name in enumerate(record.players):
        nameless = name in [Language(code)("table.player", number=seat + 1) for code in LANGUAGES]
        name = "" if nameless else name[:MAX_NAME]
        if seat in own:
            events.append(e.Seated(seat=seat, name=name, player=player))
        elif deals or not policy.has_lobby:  # friends cannot come along, so bots go on for them
            bot = setup.level if going or seat not in others else None
            events.append(e.Seated(seat=seat, name=name, bot=bot))
    events += _carried_over(result, game.rules.sides)
    if kind == "challenge":
        events.append(_attempt(result, game.rules, deals, challenge))
        if duel := result.challenge.duel:
            events.append(e.DuelEnded(level=duel.level, result=duel.result))
    for number, deal in enumerate(deals):
        events += policy.events_of(number, deal)
    among_people = (
        bool(own and others and deals) if result.among_people is None else result.among_people
    )
    marked = [(seat, mark) for seat in own for mark in sorted(marks)]
    played_out = [(one.deal - 1, one.seat - 1, one.after) for one in result.played_out]
    played_out = [one for one in played_out if one[0] < len(game.scores)]
    events.append(
        e.Imported(
            among_people=among_people,
            marks=marked,
            played_out=played_out,
            taken_back=result.taken_back,
            helped=[(one.deal - 1, one.seat - 1, one.after) for one in result.helped],
        )
    )
    table = table_after(events)
    if result.result != "unfinished" and table.phase == "between":  # it was ended early
        table = applied(table, stopped := e.Stopped(), 0)
        events.append(stopped)
    # The same for the same import, so that it is written once even if it is sent twice at once.
    table_id = result.game + hashed(f"{player} {result.game} {version_of(table)}")[:12]
    return to_writes(Table(table_id), events, max(0, min(result.date.timestamp(), now)))[0]


def _carried_over(result: Result, sides: int) -> list[e.Event]:
    events: list[e.Event] = []
    if before := result.won_before:
        if {len(before.games), len(before.matches)} != {sides}:
            raise CatchTenError("by_side", key="won_before", sides=sides)
        events.append(e.MatchScore(previous=None, games=before.games, matches=before.matches))
    if result.original_points:
        if len(result.original_points) != sides:
            raise CatchTenError("by_side", key="original_points", sides=sides)
        events.append(e.Branched(points=result.original_points))
    return events


def _attempt(
    result: Result, rules: Rules, deals: Sequence[Deal | Tally], challenge: Challenge | None
) -> e.SetDeals:
    """Rebuild an attempt.

    It counts for the streak but is not ranked, as anyone can write a file.
    """
    played = [e.Dealt.of(deal) for deal in deals if isinstance(deal, Deal)]
    if len(result.seats) != 1 or not played:
        raise CatchTenError("bad_export")
    said, finished = result.challenge, result.result != "unfinished"
    attempt = e.SetDeals(
        challenge=None,
        day=str(said.day) if said.day else None,
        deals=played,
        lines=[],
        counts_until=None if said.counts and finished else 0,
        edition=0,
        missing=0 if finished else max(1, said.deals - len(played)),
    )
    if not (challenge and _is_attempt_at(challenge, rules, result.seats[0] - 1, played)):
        return attempt
    until = challenge.closes if said.counts and not finished else attempt.counts_until
    changes = {"challenge": challenge.id, "deals": challenge.deals, "counts_until": until}
    return attempt.model_copy(
        update={**changes, "lines": challenge.lines, "day": challenge.day, "missing": 0}
    )


def _is_attempt_at(challenge: Challenge, rules: Rules, seat: int, played: list[e.Dealt]) -> bool:
    """Return whether the deals are this challenge's.

    A day has one id on every server, so the cards must tell. Only those that a new player sees at
    once are compared, or an import would test guesses at the others.
    """

    def first_sight(dealt: e.Dealt) -> object:
        return dealt.dealer, dealt.turned, sorted(dealt.hands[seat][0])

    alike = (rules, seat) == (challenge.setup.rules(), challenge.seat)
    return (
        alike
        and len(played) <= len(challenge.deals)
        and first_sight(played[0]) == first_sight(challenge.deals[0])
    )
