"""What must hold after every step. Each function is one plain statement, and is named by it."""

import json
import re
from collections import Counter, defaultdict
from decimal import ROUND_HALF_UP, Decimal
from itertools import permutations
from statistics import fmean

from catchten.rules import Deal
from catchten.rules.scoring import margin
from catchten.tables.events import EveningRound, SetDeals
from catchten.tables.kinds.evening import Began
from simulation.world import BEAT

RULES = []
_CARD = re.compile(r'"([6-9TJQKA][SHDC])"')
_LATE = 0.1  # seconds, for the time that a commit takes


class Broken(AssertionError):  # noqa: N818
    """`about` are the ids of the tables, evenings or players concerned."""

    def __init__(self, what, *about):
        super().__init__(what)
        self.about = about


def check(true, what, *about):
    if not true:
        raise Broken(what, *about)


def rule(function):
    RULES.append(function)
    return function


@rule
def nothing_fails(sim):
    check(not sim.logged, "\n".join(sim.logged))


@rule
def a_game_that_a_person_finished_is_theirs(sim):
    for page in sim.world.pages:
        if page.text is page.checked:
            continue
        if page.phase == "finished" and page.seated and page.you["seats"] and not page.table["pad"]:
            key = sim.records.person(page.player), page.id
            listed = any(
                (sim.records.person(player), one) == key for player, one in sim.records.games
            )
            check(
                listed or sim.is_excused(page.player, page.id, None),
                "a finished game is not in its player's list",
                *key,
            )
        page.seated = page.phase != "finished" and bool(page.you["seats"])


@rule
def nobodys_action_changes_anothers_history(sim):
    records = sim.records
    if records.games is records.games_before:
        return
    now = {(records.person(player), table_id[:8]) for player, table_id in records.games}
    before = {(records.person(player), table_id[:8]) for player, table_id in records.games_before}
    for (player, table_id), was in records.games_before.items():
        game = records.games.get((player, table_id))
        if was.result and game != was and not sim.is_excused(player, table_id, was):
            kept = game or (records.person(player), table_id[:8]) in now
            check(kept, f"a finished game has left a history: {was}", table_id, player)
            check(
                not game or "pad" in was.kind,
                f"a finished game has changed from {was} to {game}",
                table_id,
                player,
            )
    for (player, table_id), game in records.games.items():
        if game.result and (records.person(player), table_id[:8]) not in before:
            own = records.person(player) in map(records.person, sim.actors)
            if (table := records.table(table_id)).is_slow:  # its last cards play themselves
                own |= bool(
                    {*map(records.person, table.people)} & {*map(records.person, sim.actors)}
                )
            own |= game.kind == "evening" and all(
                one != table_id for _, one in records.games_before
            )
            check(
                own or sim.is_excused(None, table_id, game),
                "a finished game has come into a history",
                table_id,
                player,
            )


def _moves(table):
    """Worked out here, and not by the code that compares copies."""
    deals = table.game.deals
    cards = [
        one
        for deal in deals
        for one in ([deal.turned, *deal.plays] if isinstance(deal, Deal) else [deal])
    ]
    return cards + ["end"] * (table.phase == "finished")


@rule
def a_game_is_listed_once_unless_its_copies_diverged(sim):
    records, copies = sim.records, defaultdict(set)
    if not sim.brought_games or records.has_jobs("copies"):
        return
    sim.brought_games = False
    for player, table_id in records.games:
        copies[records.person(player), table_id[:8]].add(table_id)
    for (person, _), table_ids in copies.items():
        for old, new in (
            permutations(map(records.table, sorted(table_ids)), 2) if len(table_ids) > 1 else ()
        ):
            names = [[seat.name for seat in one.seats] for one in (old, new)]
            earlier = _moves(new)[: len(_moves(old))] == _moves(old) and (
                "pad" not in old.kind or names[0] == names[1]
            )
            if (
                earlier
                and old.imported
                and not getattr(old.part(SetDeals), "edition", None)
                and old.guests <= records.ids_of(person)
            ):
                raise Broken("a game is listed twice", old.id, new.id, person)


@rule
def one_member_is_one_person_and_passes_only_by_an_organisers_link(sim):
    records = sim.records
    if not records.touched & {"members", "players"}:
        return
    people = Counter(records.person(player) for player, *_ in records.members.values())
    check(max(people.values(), default=1) == 1, "one person is two members", *people.most_common(1))
    for member, (player, linked, _) in records.members_before.items():
        if member in records.members:
            same = records.person(player) == records.person(records.members[member][0])
            kept = same and linked == records.members[member][1]
        else:
            kept = records.person(player) in people  # as part of another member
        check(
            kept or sim.may_move(member, player),
            "a member has changed hands, or gone",
            member,
            player,
        )


def _tenths(number):
    """Halves go away from zero, as on the pages."""
    return float(Decimal(f"{number:.6f}").quantize(Decimal("0.1"), ROUND_HALF_UP))


def _recount(records, evening, drawn, table_ids):
    """Each member's score in one round, from its tables' logs. Empty if it does not count."""
    tables, made, scores = list(map(records.table, table_ids)), defaultdict(list), {}
    for table in tables:
        for number, points in enumerate(table.game.points):
            for side in {
                table.game.rules.side_of(n)
                for n in range(len(table.seats))
                if (number, n) not in table.by_bots
            }:
                if (table.cut_short or [None])[0] != number:
                    made[number, side].append((table.id, margin(points, side)))

    def is_void(table, number):
        return (
            bool(table.cut_short)
            and table.cut_short[0] == number
            and 2 * table.cut_short[1] <= table.game.rules.cards_dealt
        )

    def score(table, number, seat):
        points, side = table.game.points[number], table.game.rules.side_of(seat)
        if evening["real_cards"]:
            return points[side]
        others = [one for other, one in made[number, side] if other != table.id]
        gain = margin(points, side) - (
            fmean(others) if len(others) > 1 else margin(drawn["par"][number], side)
        )
        return (
            min(0, gain)
            if (number, seat) in table.by_bots
            else 0
            if is_void(table, number)
            else gain
        )

    if all(is_void(table, n) for table in tables for n in range(len(table.game.points))):
        return {}
    for table, seats in zip(tables, drawn["tables"], strict=True):
        for seat, member in enumerate(seats):
            if member and seat not in table.absent:
                scores.setdefault(
                    member,
                    sum(_tenths(score(table, n, seat)) for n in range(len(table.game.points))),
                )
    return dict.fromkeys(drawn["resting"], _tenths(fmean(scores.values() or [0]))) | scores


@rule
def an_evenings_standings_equal_a_recount_and_its_sheets_add_up_to_them(sim):
    records, sql = sim.records, sim.records.sql
    if not records.touched & {"entries", "evenings", "jobs"} or records.has_jobs("recount"):
        return
    for evening_id, body in sql.execute(
        "SELECT id, body FROM evenings WHERE phase IN ('interval', 'ended')"
    ).fetchall():
        stored = sql.execute(
            "SELECT member, name, rank, score FROM entries JOIN members ON id = member"
            " WHERE evening = ? AND rank",
            [evening_id],
        ).fetchall()
        results = sql.execute(
            "SELECT round, table_id, result FROM evening_tables"
            " WHERE evening = ? ORDER BY round, number",
            [evening_id],
        ).fetchall()
        if sim.seen.get(evening_id) == (stored, results):
            continue
        sim.seen[evening_id], counted, shown = (
            (stored, results),
            defaultdict(float),
            defaultdict(float),
        )
        for number, drawn in sql.execute(
            "SELECT number, body FROM rounds WHERE evening = ?", [evening_id]
        ).fetchall():
            table_ids = [table_id for at, table_id, _ in results if at == number]
            for member, score in _recount(
                records, json.loads(body), json.loads(drawn), table_ids
            ).items():
                counted[member] += score
            sheet = sim.onlooker.get(f"evenings/{evening_id}/rounds/{number}")
            seated = {name for table in sheet["tables"] for name in table["names"]}
            for table in sheet["tables"]:
                for seat, name in enumerate(table["names"]):
                    shown[name] += sum(deal[seat] for deal in table["scores"])
            for name in set(sheet["resting"]) - seated:
                shown[name] += sheet["resting_score"]
        if records.has_jobs("recount") or sql.execute(
            "SELECT body FROM evenings WHERE id = ?", [evening_id]
        ).fetchone() != (body,):
            del sim.seen[evening_id]  # it has moved on while its sheets were being read
            continue
        scores = {member: round(score, 1) for member, _, _, score in stored}
        check(
            scores == {member: round(score, 1) for member, score in counted.items()},
            f"standings {scores} differ from the recount {dict(counted)}",
            evening_id,
        )
        for _, name, rank, score in stored:
            check(
                rank == 1 + sum(one > score for one in scores.values()),
                f"{name} has the wrong place",
                evening_id,
            )
            check(
                not name or abs(shown[name] - score) < 1e-6,
                f"the sheets give {name} {shown[name]}, and the standings {score}",
                evening_id,
            )


@rule
def a_challenges_standings_equal_a_recount_and_have_each_person_once(sim):
    records = sim.records
    if not records.touched & {"attempts", "players"}:
        return
    ranked = defaultdict(list)
    query = (
        "SELECT challenge, edition, player, table_id FROM attempts"
        " WHERE finished AND counts AND NOT repeated AND edition AND challenge NOT NULL"
    )
    for challenge, edition, player, table_id in records.sql.execute(query).fetchall():
        table = records.table(table_id)
        side = table.game.rules.side_of(table.seats_of(player)[0])
        ranked[challenge, edition].append(
            (records.person(player), round(margin(table.game.totals, side), 6))
        )
    stored = defaultdict(Counter)
    for challenge, edition, made, people in records.sql.execute(
        "SELECT challenge, edition, margin, people FROM margins WHERE number = -1 AND people"
    ):
        stored[challenge, edition][made] = people
    for key in sorted({*ranked, *stored}):
        check(len(dict(ranked[key])) == len(ranked[key]), "one person is ranked twice", key[0])
        check(
            Counter(made for _, made in ranked[key]) == stored[key],
            f"standings {stored[key]} differ from the recount {ranked[key]}",
            key[0],
        )


@rule
def every_finished_deal_is_graded_or_has_its_job_and_only_for_those_at_the_table(sim):
    records = sim.records
    if "grades" not in records.touched:
        return
    query = (
        "SELECT player, table_id, graded < due, table_id IN"
        " (SELECT subject FROM jobs WHERE kind = 'grade') FROM grades"
    )
    for player, table_id, behind, has_job in records.sql.execute(query).fetchall():
        check(has_job or not behind, "a deal waits for a job that is not there", table_id)
        check(records.table(table_id).seats_of(player), "grades outlast their seat", table_id)


def _fresh(sim, kind):
    """Each new event of a kind: its date, itself, and the table before it."""
    for table_id, seq in sim.records.fresh:
        log = sim.records.log(table_id)
        if (
            len(log) >= seq > 1
            and (event := json.loads(log[seq - 1].body))["type"] == kind
            and log[0].at < log[seq - 1].at
        ):
            yield log[seq - 1].at, event, sim.records.table(table_id, seq - 1)


@rule
def nobody_loses_time_that_was_not_theirs(sim):
    playable, timeouts = sim.world.playable, sim.world.server.context.timeouts
    for at, event, table in _fresh(sim, "away"):
        if event["away"] and not event["left"]:
            own, opened = table.seats_of(event["player"]), sim.records.log(table.id)[0].at
            pages = [one for one in sim.closed if one.id == table.id and one.had_seats & set(own)]
            pages = [one for one in pages if not one.you["barred"]]  # an earlier sitter's
            closed = max((one.closed_at for one in pages if one.closed_at <= at), default=opened)
            # A page of the browser that the seat was taken from is no longer this person's.
            moved = [
                entry.at
                for entry in sim.records.log(table.id)[: table.seq]
                if (body := json.loads(entry.body))["type"] == "transferred" and body["seat"] in own
            ]
            gone = playable(min([closed, *moved[-1:]]), at)
            waited = playable(table.waiting_since, at)
            limit = table.setup.timer or timeouts.abandoned
            if table.is_slow:
                gone, limit = 0, timeouts.overdue
            # A beat that was stored but not acknowledged moves the clock on when it resumes.
            late = _LATE + BEAT * any(at - 60 < end <= at for _, end in sim.troubles)
            check(
                gone >= timeouts.absence - late or waited >= limit - late,
                f"a bot stands in after {gone:.1f} s away and {waited:.1f} s of thought",
                table.id,
            )
    for at, _, table in _fresh(sim, "stopped"):
        drawn = table.part(EveningRound)
        if table.id in sim.ended or (drawn and drawn.evening in sim.ended):
            continue
        if drawn:
            nobody = set(table.people) <= table.away | table.awaited
            passed, limit = (
                playable(table.part(Began).at, at),
                timeouts.absence if nobody else drawn.seconds,
            )
        else:
            passed, limit = playable(table.waiting_since, at), timeouts.abandoned
        check(
            passed >= limit - _LATE,
            f"a table was stopped after {passed:.1f} s of {limit}",
            table.id,
        )


@rule
def no_timer_gains_or_loses(sim):
    """The time left of a round falls with the time in which cards can be played."""
    world, clock = sim.world, sim.world.server.context.clock
    rows = sim.records.sql.execute(
        "SELECT id, body ->> 'due' FROM evenings WHERE phase = 'playing'"
    )
    for evening_id, due in rows.fetchall():
        if (left := due - clock.play()) > 0:
            since, then = sim.seen.setdefault((evening_id, due), (world.now, left))
            lost = then - left - world.playable(since, world.now)
            troubles = [end - began for began, end in sim.troubles if end > since - 10]
            outages = sum(end > since - 10 for _, end in world.outages) + len(troubles)
            settled = not world.outages or world.now > world.outages[-1][1] + 3
            check(
                -_LATE - sum(troubles) - 6 * outages
                <= lost
                <= (_LATE if settled and not troubles else 6),
                f"a round's clock has lost {lost:.1f} s",
                evening_id,
            )


@rule
def what_is_due_at_a_table_happens(sim):
    due = {}
    for host in (sim.world.server, *sim.world.devices):
        for room in host.context.rooms.loaded.values():
            if (timer := room._timer) and timer.at <= host.context.clock.play():
                key = room.table.id, room.table.seq, timer
                due[key] = since = sim.due.get(key, sim.world.now)
                calm = max(
                    (end for _, end in (*sim.world.outages[-1:], *sim.troubles[-1:])), default=0
                )
                check(
                    sim.world.now - max(since, calm) < 10,
                    f"a table is stuck before {timer.kind}",
                    room.table.id,
                )
    sim.due = due


@rule
def a_slow_table_is_listed_for_the_one_whose_choice_it_waits_for(sim):
    records = sim.records
    rows = records.sql.execute("SELECT id, to_play, updated FROM tables WHERE to_play != 'nobody'")
    for table_id, player, updated in rows.fetchall() if "tables" in records.touched else ():
        if sim.seen.get(table_id) != (player, updated):
            sim.seen[table_id], game = (player, updated), (table := records.table(table_id)).game
            waits = table.seats[game.turn].player == player and player not in table.away
            choice = len(game.view(game.turn).legal_cards) > 1
            check(waits and choice, "a slow table waits for the wrong thing", table_id)


@rule
def a_notice_names_no_card_and_no_subscription_outlasts_its_token(sim):
    while sim.world.server.notices:
        _, notice = sim.world.server.notices.pop()
        check(not re.search(r"\b[6-9TJQKA][SHDC]\b", json.dumps(notice)), "a card was pushed")
    query = "SELECT 1 FROM subscriptions JOIN tokens ON hash = token WHERE player IS NULL"
    check(not sim.records.sql.execute(query).fetchone(), "a signed-out browser is still told")


@rule
def a_table_outlasts_its_game(sim):
    records = sim.records
    for at, event, old in _fresh(sim, "rematched"):
        log = records.log(event["table"] or "")
        if log and log[0].at == at and old.policy.has_lobby:
            new = records.table(event["table"], sum(entry.at == at for entry in log))
            check(
                (new.owner, new.barred) == (old.owner, old.barred),
                "the host or the removals have changed",
                old.id,
                new.id,
            )
            kept = {(one.player, one.seat) for one in new.held} | {
                (seat.player, n) for n, seat in enumerate(new.seats)
            }
            had = {
                (seat.player, n)
                for n, seat in enumerate(old.seats)
                if seat.player and not seat.program and seat.player not in old.barred
            }
            check(had <= kept, "someone has lost their seat in the next game", old.id, new.id)
    for _, _, lobby in _fresh(sim, "dealt"):
        if lobby.previous and not lobby.game.deals and records.log(lobby.previous):
            old, new = records.table(lobby.previous), records.table(lobby.id, lobby.seq + 1)
            same = old.setup == new.setup and all(
                seat.player in (None, was.player)
                for seat, was in zip(new.seats, old.seats, strict=False)
            )
            changed = any(
                '"configured"' in entry.body or '"transferred"' in entry.body
                for entry in records.log(new.id)
            )
            check(
                new.match_score or changed or not same,
                "the same people have lost their tally",
                old.id,
                new.id,
            )


@rule
def no_page_is_sent_a_card_that_its_reader_may_not_know(sim):
    for page in sim.world.pages:
        if page.text is page.checked:
            continue
        page.checked, room = page.text, page.browser.host.context.rooms.loaded.get(page.id)
        page.had_seats = set(page.you["seats"]) or page.had_seats
        if room and room.table.seq == page.table["seq"] and (deal := room.table.game.last_deal):
            ids = {sim.records.person(page.player)}
            others = [
                n
                for n, seat in enumerate(room.table.seats)
                if sim.records.person(seat.player) not in ids
            ]
            held = {str(card) for seat in others for hand in deal.hands[seat] for card in hand}
            hidden = held - {str(card) for _, card in deal.plays} - {str(deal.turned)}
            shown = set(_CARD.findall(page.text)) - {(page.table["lesson"] or {}).get("card")}
            moved = sim.may_move(None, page.player) or page.player in sim.erased
            check(moved or not hidden & shown, f"a page was sent {sorted(hidden & shown)}", page.id)
