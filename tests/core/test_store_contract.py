"""What the app's store protocols promise, on SQLite, on PostgreSQL and on a browser's disk."""

import asyncio
import inspect
import random
from typing import get_args

import pytest
from helpers import dealt, whole_game
from simulation.hosts import Disk

from catchten import Card, Game, Rules
from catchten.app.challenges.model import IN_ALL, BotResults, Challenge, PlayedDeal, setup_of
from catchten.app.core.binding import parameters
from catchten.app.core.context import Context
from catchten.app.core.errors import ConflictError
from catchten.app.data.store import DataStore
from catchten.app.study.store import Review
from catchten.offline.routes import ROUTES
from catchten.offline.store import DeviceStore
from catchten.server.sql.database import Database
from catchten.server.sql.store import SqlStore
from catchten.tables import events as e
from catchten.tables.log import replay, to_writes
from catchten.tables.table import Table

BEGUN, FINISHED = dealt(Rules(2), "AS KS", turned="7H"), whole_game(Rules(2), 1)
DEAL = whole_game(Rules(2), 2).deals[0]
CHALLENGE = Challenge(
    id="c", setup=setup_of(Rules(2), "beginner"), seat=0, deals=[e.Dealt.of(DEAL)]
)


class Trial:
    """A store with one player, `me`. Its methods can be called as if they blocked."""

    def __init__(self, run, store, me):
        self.run, self.store, self.me = run, store, me

    def __getattr__(self, name):
        return lambda *args, **options: self.run(getattr(self.store, name)(*args, **options))

    def together(self, *calls):
        async def gathered():
            return await asyncio.gather(*calls, return_exceptions=True)

        return self.run(gathered())

    def write(self, table, events, at=100):
        table = Table(table.ljust(20, "0")) if isinstance(table, str) else table
        [write] = to_writes(table, events, at)
        self.append([write])
        return write.table

    def game(self, name, game, at=100, more=()):
        events = [
            e.Opened(host=self.me, setup=e.Setup(**vars(game.rules), level="beginner")),
            e.Seated(seat=0, name="Ada", player=self.me),
            e.Seated(seat=1, name="Bruno", bot="beginner"),
            *more,
        ]
        return self.write(name, events + played(*game.deals), at)

    def attempt(self, name, *events):
        self.keep_challenge(CHALLENGE)
        return self.write(name, [*CHALLENGE.opening(self.me, "Ada", 0), *events])

    def listed(self, finished, skip=0, most=9):
        return [
            one.id[0] for one in self.tables_of([self.me], finished=finished, skip=skip, most=most)
        ]


def played(*deals):
    return [
        event
        for deal in deals
        for event in (e.Dealt.of(deal), *(e.Played(card=str(card)) for _, card in deal.plays))
    ]


@pytest.fixture(params=["sqlite", "postgresql", "browser"])
def store(request, tmp_path):
    with asyncio.Runner() as runner:
        if request.param == "browser":
            device = runner.run(DeviceStore.open(Disk(), random.Random(1)))
            yield Trial(runner.run, device, device.player)
            return
        remote = request.param == "postgresql" and request.getfixturevalue("postgres")
        sql = SqlStore(Database(remote.new_database() if remote else str(tmp_path / "db")))
        runner.run(sql.add_token("me", "token", is_link=False))
        yield Trial(runner.run, sql, "me")
        runner.run(sql.close())


def members_of(protocol):
    return {name for name, _ in inspect.getmembers(protocol) if not name.startswith("_")}


def test_each_route_of_the_static_site_needs_only_what_its_store_has():
    def needs(use_case):
        for one in parameters(use_case):
            if one.find:
                yield from needs(one.find)
            elif one.kind is Context:
                yield from members_of(*get_args(one.annotation))

    assert {name for route in ROUTES for name in needs(route.use_case)} <= members_of(DeviceStore)
    assert members_of(DataStore) <= members_of(DeviceStore)


def test_a_log_reads_back_whole_or_from_any_event_on(store):
    table = store.game("a", FINISHED)
    assert replay(Table(table.id), store.log(table.id, 0)) == table
    assert store.log(table.id, 3) == store.log(table.id, 0)[3:]
    assert store.log(table.id, table.seq) == store.log("f" * 20, 0) == []


def test_of_two_writes_that_race_one_wins(store):
    table = store.game("a", BEGUN)
    writes = [to_writes(table, [e.Played(card=card)], 1) for card in ("AS", "KS")]
    first, second = store.together(*map(store.store.append, writes))
    assert (first, type(second)) == (None, ConflictError)
    assert replay(Table(table.id), store.log(table.id, 0)).game == BEGUN.play(Card.parse("AS"))


def test_writes_and_replacements_are_all_or_nothing(store):
    a, b = store.game("a", BEGUN), store.game("b", BEGUN)
    fresh, stale = (to_writes(one, [e.Said(seat=0, phrase="oops")], 1) for one in (a, b))
    store.append(stale)
    for failing in (lambda: store.append(fresh + stale), lambda: store.replace([a.id], stale)):
        with pytest.raises(ConflictError):
            failing()
        assert (store.log(a.id, a.seq), sorted(store.listed(False))) == ([], ["a", "b"])
    store.replace([a.id], [])
    assert (store.log(a.id, 0), store.listed(False)) == ([], ["b"])


def test_tables_are_listed_with_the_last_played_first(store):
    tables = [store.game(name, FINISHED, at) for name, at in (("a", 2), ("b", 3), ("c", 1))]
    store.game("d", Game(Rules(2)))
    store.write(tables[2], [e.Said(seat=0, phrase="thanks")], 9)  # which is no move
    assert (store.listed(True), store.listed(True, 1, 1), store.listed(False)) == (
        ["b", "a", "c"],
        ["a"],
        ["d"],
    )
    ids = [one.id for one in tables]
    assert [one.id[0] for one in store.listings([*ids, "f" * 20])] == ["b", "a", "c"]
    assert [one[0] for one in store.table_ids([store.me])] == ["d", "b", "a", "c"]
    assert store.table_ids(["other"]) == []


def test_a_hidden_table_leaves_the_lists_and_is_still_its_players(store):
    table = store.write(store.game("a", BEGUN), [e.Hidden(hidden=True)])
    assert (store.listed(False), store.table_ids([store.me])) == ([], [table.id])


def test_any_game_of_a_table_leads_to_its_first_and_its_last(store):
    ids = [store.game("a", FINISHED).id]
    for name in "bc":
        score = e.MatchScore(previous=ids[-1], games=[0, 0], matches=[0, 0])
        ids.append(store.game(name, FINISHED, more=[score]).id)
    store.replace(ids[:1], [])
    assert set(map(store.first_and_last_game, ids)) == {(ids[0], ids[2])}
    assert store.first_and_last_game("f" * 20) is None


def test_totals_add_up_the_finished_games(store):
    store.game("a", FINISHED), store.game("b", FINISHED), store.game("c", BEGUN)
    [totals] = store.totals([store.me])
    assert totals[:5] == ("beginner", 2, True, 2, 2 * (0 in FINISHED.winners))


def test_a_finished_game_is_a_job_that_one_worker_has_until_it_is_graded(store):
    assert store.next_job_due("grade") is None
    table = store.game("a", FINISHED)
    job = store.claim_job("grade", 10**10)
    assert (job.subject, store.claim_job("grade", 10**10)) == (table.id, None)
    store.postpone_job(job._replace(failures=1), 5)
    assert (store.next_job_due("grade"), store.next_job_due("rate")) == (5, None)
    job = store.claim_job("grade", 10**10)
    assert (job.failures, store.ungraded(table.id)) == (1, {store.me: None})
    store.keep_grades(store.me, table.id, "[]", table.seq), store.finish_job(job)
    assert (store.ungraded(table.id), store.next_job_due("grade")) == ({}, None)
    assert store.grades([store.me], 9) == [(100, True, "[]")]


def test_a_deal_that_ends_while_the_last_is_being_graded_is_graded_too(store):
    first, second, *_ = FINISHED.deals
    table = store.game("a", Game(Rules(2)).add(first))
    job = store.claim_job("grade", 10**10)
    store.write(table, e.events_of(second))
    store.keep_grades(store.me, table.id, "[1]", table.seq), store.finish_job(job)
    assert store.claim_job("grade", 10**10).subject == table.id
    store.keep_grades(store.me, table.id, "[]", 1)  # from a slower node
    assert store.ungraded(table.id) == {store.me: "[1]"}


def test_a_game_whose_job_is_set_aside_is_not_waited_for(store):
    store.game("a", FINISHED)
    store.postpone_job(store.claim_job("grade", 10**10), None)
    assert (store.next_job_due("grade"), store.grades([store.me], 9)) == (None, [(100, True, None)])


def test_settings_that_are_saved_together_all_stay_and_only_a_first_try_counts(store):
    save = store.store.save_profile
    store.together(
        save(store.me, {"sound": False}, {"x": False}), save(store.me, {"name": "A"}, {})
    )
    store.save_profile(store.me, {"name": "B"}, {"x": True, "y": True})
    assert store.profile(store.me)[:2] == ({"sound": False, "name": "B"}, {"x": False, "y": True})


def test_tries_come_back_in_the_order_in_which_they_were_made(store):
    store.save_profile(store.me, {}, {"z": True, "a": False})
    store.save_profile(store.me, {}, {"m": True, "z": False})
    assert list(store.profile(store.me).tries) == ["z", "a", "m"]


def test_a_table_among_friends_is_listed_once_and_has_all_its_games(store):
    bo = e.Seated(seat=1, name="Bo", player="bo")
    first = store.game("a", FINISHED, 1, [bo]).id
    score = e.MatchScore(previous=first, games=[0, 0], matches=[0, 0])
    second = store.game("b", BEGUN, 2, [bo, score]).id
    other = store.game("c", FINISHED, 3, [bo]).id
    store.game("d", FINISHED, 4)
    assert store.tables_with_friends([store.me], 9) == [other, first]
    assert [one.id for one in store.games_at(first, None)] == [second, first]
    assert [one.id for one in store.games_at(second, 1)] == [second]
    assert (store.ids_of(store.me), store.subscriptions_of(store.me)) == ([store.me], [])


def test_slow_tables_that_wait_for_a_player_are_listed_with_the_longest_wait_first(store):
    slow = e.Configured(setup=e.Setup(**vars(Rules(2)), level="beginner", pace="slow"))
    friend = e.Seated(seat=1, name="Bo", player="bo")
    for name, at in (("a", 2), ("b", 1)):
        store.game(name, BEGUN, at, [friend, slow])
    store.game("c", BEGUN, 3, [friend])
    assert [one.id[0] for one in store.tables_waiting_for([store.me])] == ["b", "a"]
    assert store.tables_waiting_for(["bo"]) == []


def test_a_replacement_writes_its_new_table(store):
    old = store.game("a", BEGUN)
    opened = e.Opened(host=store.me, setup=old.setup)
    store.replace([old.id], to_writes(Table("b" * 20), [opened], 1))
    assert store.listed(False) == ["b"]


def test_a_review_that_is_kept_again_loses_no_seat_and_no_lock(store):
    first = Review("r", store.me, "file", 1, "deal", [[0, 1, 2]], e.Lock(challenge="c", deals=1))
    store.keep_review(first)
    store.keep_review(Review("r", store.me, "later", None, "deal"))
    assert (store.review("r"), store.review("s")) == (first._replace(file="later"), None)
    assert (store.review_ids([store.me]), store.review_ids(["other"])) == (["r"], [])


def test_the_first_challenge_under_an_id_stays(store):
    other = CHALLENGE.model_copy(update={"seat": 1})
    first, second = store.together(*map(store.store.keep_challenge, (CHALLENGE, other)))
    assert [first] == [second] == store.challenges(["c", "d"])
    assert (store.deals_in("c"), store.deals_in("d")) == (1, 0)


def test_the_bots_results_are_kept_only_for_a_challenge_that_exists(store):
    store.keep_challenge(CHALLENGE)
    for challenge, par in (("c", 1), ("c", 2), ("d", 3)):
        store.keep_bot_results(challenge, 0, BotResults(par=par, bots={}))
    assert (store.bot_results("c"), store.bot_results("d")) == ({0: BotResults(par=2, bots={})}, {})


def test_an_attempt_joins_the_standings_when_it_is_finished(store):
    assert store.deals_done([store.me], "c") is None
    table = store.attempt("a")
    assert (store.deals_done([store.me], "c"), store.lines([table.id])) == (0, {})
    assert store.standings("c", CHALLENGE.edition, 0, 9) == store.margins("c") == []
    store.write(table, played(DEAL))
    line, [attempt] = PlayedDeal.of(DEAL, 0), store.attempts_of([store.me], "c")
    assert (attempt.name, attempt.done, attempt.margin) == ("Ada", 1, line.margin)
    assert store.standings("c", CHALLENGE.edition, 0, 9) == [attempt]
    assert store.lines([table.id]) == {table.id: [line]}
    assert [one[1:] for one in store.margins("c")] == [
        (IN_ALL, line.margin, 1),
        (0, line.margin, 1),
    ]


def test_a_challenge_goes_with_its_last_attempt(store):
    store.replace([store.attempt("a", *played(DEAL)).id], [])
    assert store.challenges(["c"]) == store.attempts_of([store.me]) == store.margins("c") == []
