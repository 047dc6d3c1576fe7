"""A hall of phones behind one address is not refused, and what is refused is told so."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from threading import Event

import pytest
from helpers import load
from servers import ThreadServer, lay_table
from services import eventually
from simulation.loop import VirtualLoop

from catchten import records
from catchten.app.core.errors import LimitError
from catchten.client import tree
from catchten.coach import review
from catchten.server.limits import Limits, Queue, TokenBucket
from catchten.server.turnstile import AT_ONCE, Turnstile

PHONES = 200
NAVIGATION = {"accept": "text/html,*/*;q=0.8"}


@dataclass
class Clock:
    now: float = 0

    def __call__(self):
        return self.now


@pytest.fixture
def hall(tmp_path):
    """A server with the default limits, whose clock stands still."""
    with ThreadServer(tmp_path / "db", limits=Limits(clock=Clock())) as server:
        yield server


def test_a_bucket_refills_by_its_clock():
    bucket = TokenBucket(2, 0.5, clock := Clock())
    assert [bucket.take(client) for client in "aaab"] == [True, True, False, True]
    clock.now = 2
    assert [bucket.take("a") for _ in range(2)] == [True, False]


def test_the_default_limits_hold_a_whole_evening():
    def everyone(bucket, times):
        assert all(bucket.take("hall") for _ in range(PHONES * times))

    limits = Limits(clock=(clock := Clock()))
    everyone(limits.new_tables, 3)  # the club, the evening and a name
    everyone(limits.files, 2 * len(tree.contents()))
    for _ in range(4):
        for _ in range(600):
            clock.now += 1
            everyone(limits.requests, 1)
            everyone(limits.messages, 1)
        everyone(limits.new_tables, 1)
        everyone(limits.requests, 45)  # a deal's review, all in the same instant
    assert limits.sockets.most > 2 * PHONES


def test_a_flooding_browser_is_refused_soon_and_its_hall_is_not(hall, client):
    flood, path = client(at=hall).http, "static/icon.svg"
    answers = [flood.get(path).status_code for _ in range(1002)]
    assert (answers.index(429), flood.get("rules").status_code) == (1000, 429)
    assert client(at=hall).http.get("rules").status_code == 200


def test_new_cookies_do_not_get_past_the_limit_of_the_address(hall, client):
    hall.hosting.limits.requests.burst = 2
    answers = [client(at=hall).http.get("api/me/progress").status_code for _ in range(3)]
    assert answers == [200, 200, 429]


def test_files_do_not_spend_what_pages_need(hall, client):
    hall.hosting.limits.requests.burst, hall.hosting.limits.files.burst = 1, 2
    get = client(at=hall).http.get
    answers = [get(f"static/{tree.version()}/icon.svg") for _ in range(3)]
    assert [answer.status_code for answer in (*answers, get("rules"))] == [200, 200, 429, 200]
    assert answers[-1].headers["cache-control"] == "no-store"


def test_a_refused_navigation_gets_a_page_that_needs_no_file(hall, client):
    hall.hosting.limits.requests.burst = 0
    get = client(at=hall).http.get
    page = get("t/any", headers={**NAVIGATION, "accept-language": "it"})
    assert (page.status_code, page.headers["retry-after"]) == (429, "1")
    assert '<html lang="it" data-passing>' in page.text
    assert ("troppe richieste" in page.text, "static/" in page.text) == (True, False)
    assert get("api/me/progress").json()["code"] == "too_many"


def test_a_lasting_refusal_gets_a_page_that_does_not_try_again(client):
    page = client().http.get("", headers={**NAVIGATION, "host": "elsewhere.test"})
    assert (page.status_code, '<html lang="en">' in page.text) == (403, True)
    assert "does not answer to that name" in page.text


def test_a_refused_download_is_a_page_too(hall, client):
    hall.hosting.limits.new_tables.burst = 0
    page = client(at=hall).http.get("api/me/export", headers=NAVIGATION)
    assert (page.status_code, '<html lang="en" data-passing>' in page.text) == (429, True)


@pytest.mark.parametrize(
    ("path", "module", "slow"),
    [
        ("review/{}", records, "loads"),
        ("api/reviews/{}/deals/0", records, "loads"),
        ("api/reviews/{}/deals/0/seats/0/cards/19", review, "moment"),
    ],
)
def test_a_halls_reviews_wait_their_turn_and_are_answered(
    hall, client, monkeypatch, path, module, slow
):
    go, work, me = Event(), getattr(module, slow), client(at=hall)
    table = lay_table(hall.store, load("italian-2"), me.token)
    made = me.http.post(f"api/tables/{table}/review").json()["id"]
    path = path.format(made)
    hall.hosting.backend.context.parsed_reviews.clear()
    monkeypatch.setattr(module, slow, lambda *a, **k: go.wait(60) and work(*a, **k))
    with ThreadPoolExecutor(80) as phones:
        answers = [phones.submit(me.http.get, path) for _ in range(80)]
        try:
            lines = hall.hosting.limits.queues.values()
            eventually(lambda: 80 in [line.places._held.total() for line in lines])
        finally:
            go.set()
        assert {answer.result().status_code for answer in answers} == {200}


def test_a_line_is_bounded_holds_up_no_other_client_and_forgets():
    async def ask(client):
        async with line.turn(client):
            served.append(client)
            await asyncio.sleep(0)

    async def story():
        return await asyncio.gather(*map(ask, "aaab"), return_exceptions=True)

    line, served = Queue(at_once=1, most=2), []
    assert [isinstance(one, LimitError) for one in asyncio.run(story())] == [0, 0, 1, 0]
    assert (served, len(line._turns)) == (list("aba"), 0)


def test_a_card_is_not_kept_waiting_by_a_crowd_of_requests():
    async def crowd():
        gate, served = Turnstile(), []

        async def request(number):
            async with gate.turn():
                served.append(number)

        requests = asyncio.gather(*map(request, range(100)))
        counts = [0]
        while not requests.done():  # each time round the loop is a chance for a card
            await asyncio.sleep(0)
            counts.append(len(served))
        return served, max(b - a for a, b in pairwise(counts))

    assert asyncio.run(crowd()) == (list(range(100)), AT_ONCE)


def test_requests_that_wait_for_something_let_the_next_ones_in():
    async def crowd():
        gate, together = Turnstile(), asyncio.Barrier(3 * AT_ONCE)

        async def request():
            async with gate.turn():
                return await together.wait()

        return await asyncio.gather(*(request() for _ in range(together.parties)))

    assert sorted(asyncio.run(crowd())) == list(range(3 * AT_ONCE))


@pytest.mark.parametrize("distant", [True, False])
def test_slow_requests_pass_at_hundreds_a_second_only_if_the_database_is_distant(distant):
    async def crowd():
        gate = Turnstile(distant_database=distant)

        async def request():
            async with gate.turn():
                await asyncio.sleep(0.04)

        await asyncio.gather(*(request() for _ in range(400)))
        return asyncio.get_running_loop().time()

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        assert (runner.run(crowd()) < 1) == distant
