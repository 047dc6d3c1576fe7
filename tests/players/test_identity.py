"""A player can keep, move and give up their identity."""

import re
import sqlite3

import pytest
import sqlalchemy as sa
from helpers import dealt, load, whole_game
from servers import ThreadServer, lay_table

from catchten import Rules
from catchten.coach.puzzles import collection

GAME = dealt(Rules(2), "AS", turned="7H")


@pytest.fixture
def site(database):
    with ThreadServer(database) as running:
        yield running


@pytest.fixture
def browser(site, client):
    """Makes clients that have one game each."""

    def make():
        one = client(at=site)
        one.game = lay_table(site.store, GAME, one.token)
        return one

    return make


def names_in(reader, review):
    deal = reader.http.get(f"api/reviews/{review}/deals/0").json()
    return [player["name"] for player in deal["players"]]


def key_of(me):
    return me.http.get("api/me/link").json()["url"].split("#")[1]


def follow(me, key):
    answer = me.http.post("api/me/link", json={"key": key})
    return "ok" if answer.status_code == 204 else answer.json()["code"]


def listed(me):
    return set(re.findall(r'href="t/(\w+)"', me.http.get("games").text))


def test_a_server_that_only_this_computer_can_reach_still_gives_a_link(client):
    me = client()
    link = me.http.get("api/me/link").json()
    assert (link["url"].split("#")[0], link["reach"]) == (f"{me.url}device", "computer")
    assert me.http.get("api/me/link").json() == link
    assert me.token not in link["url"]


def test_a_link_makes_two_browsers_one_player_with_games_settings_and_puzzles(browser):
    a, b, (one, other, *_) = browser(), browser(), sorted(collection())
    a.http.post(
        "api/me/profile", json={"settings": {"four_colours": True}, "solved": [one, "none"]}
    )
    b.http.post(
        "api/me/profile", json={"settings": {"four_colours": False, "name": "B"}, "solved": [other]}
    )
    assert follow(b, key_of(a)) == follow(b, key_of(a)) == "ok"
    assert listed(a) == listed(b) == {a.game, b.game}
    assert a.attend(b.game).you["seats"] == b.attend(a.game).you["seats"] == [0]
    profile = b.http.get("api/me/profile").json()
    assert (profile["settings"], sorted(profile["solved"])) == (
        {"four_colours": True, "name": "B"},
        [one, other],
    )


def test_a_mistyped_link_is_refused(browser):
    a, b = browser(), browser()
    key = key_of(a)
    assert (follow(b, key[:-1] + "x"), follow(b, key[:-1])) == ("unknown_link", "bad_link")
    assert listed(b) == {b.game}


def test_replacing_the_link_cuts_off_the_old_link_other_browsers_and_their_open_tables(browser):
    a, b = browser(), browser()
    old = key_of(a)
    follow(b, old)
    b.attend(a.game)
    assert a.http.post("api/me/link/replace").status_code == 204
    assert (
        b.until(lambda: b.heard[-1].get("code") == "signed_out").raw('{"type":"ping"}')
        == "signed_out"
    )
    assert (listed(b), follow(b, old)) == (set(), "revoked_link")
    assert (follow(b, key_of(a)), listed(b)) == ("ok", {a.game, b.game})


def test_signing_out_leaves_the_games_and_the_link(browser, client, site):
    a = browser()
    key, copied_cookie = key_of(a), client(a.token, site)
    assert a.http.post("api/me/sign-out").status_code == 204
    assert listed(a) == listed(copied_cookie) == set()
    assert (follow(a, key), listed(a)) == ("ok", {a.game})


def test_after_erasing_neither_the_old_link_nor_a_linked_browser_sees_new_games(
    browser, client, site
):
    a, b = browser(), browser()
    key, copied_cookie = key_of(a), client(a.token, site)
    follow(b, key)
    a.http.post("api/me/erase")
    new = a.open(start=True, level="beginner").id
    assert (listed(a), listed(b), follow(browser(), key)) == ({new}, set(), "revoked_link")
    assert b.attend(new).you["hands"] == copied_cookie.attend(new).you["hands"] == {}


def test_a_revoked_token_is_cut_off_on_every_node(postgres, client):
    url = postgres.new_database()
    with ThreadServer(url) as first, ThreadServer(url) as second:
        a, b = client(at=first), client(at=second)
        follow(b, key_of(a))
        b.attend(lay_table(first.store, GAME, a.token))
        a.http.post("api/me/link/replace")
        b.until(lambda: b.heard[-1].get("code") == "signed_out")


def test_erasing_takes_the_name_out_of_other_peoples_reviews(site, client):
    me, friend = client(at=site), client(at=site)
    table = lay_table(
        site.store, whole_game(Rules(2), 1), me.token, friend.token, names=["Secret", "Nino"]
    )
    file = friend.http.get(f"api/tables/{table}/file").content
    watcher = client(at=site)
    reviews = [
        friend.http.post(f"api/tables/{table}/review").json()["id"],
        watcher.http.post("api/reviews", content=file).json()["id"],
    ]
    me.http.post("api/me/erase")
    for review in reviews:
        assert names_in(me, review) == ["Player 1", "Nino"]
    assert not any(b"Secret" in data for data in friend.export().values())


def test_erasing_leaves_no_name_in_the_file_even_where_sqlite_keeps_deleted_data(tmp_path, client):
    def as_conda_builds_it(connection, _):
        connection.execute("PRAGMA secure_delete = OFF")

    sa.event.listen(sa.pool.Pool, "connect", as_conda_builds_it, insert=True)
    try:
        with ThreadServer(tmp_path / "erase.db") as server:
            me, friend = client(at=server), client(at=server)
            for others in ([], [friend.token]) * 5:
                table = lay_table(
                    server.store, load("italian-2"), me.token, *others, names=["Secret", "B"]
                )
                (friend if others else me).http.post(f"api/tables/{table}/review")
            me.http.post("api/me/profile", json={"settings": {"name": "Secret"}})
            me.open("Secret").http.post("api/me/erase")
            assert not any(b"Secret" in file.read_bytes() for file in tmp_path.glob("erase.db*"))
    finally:
        sa.event.remove(sa.pool.Pool, "connect", as_conda_builds_it)


def test_a_review_knows_its_owners_seat(server, client):
    me = client()
    table = lay_table(server.store, load("italian-2"), me.token, names=["", "Bruno"])
    path = f"api/reviews/{me.http.post(f'api/tables/{table}/review').json()['id']}/deals/0"
    assert [one.http.get(path).json()["you"] for one in (me, client())] == [0, None]


def test_a_links_key_is_stored_only_as_a_hash(server, client):
    key = key_of(client())
    assert key not in "".join(sqlite3.connect(server.store.engine.url.database).iterdump())


def test_a_borrowed_browser_keeps_two_players_apart_and_goes_back_to_its_owner(browser):
    a, b = browser(), browser()
    assert b.http.post("api/me/link/borrow", json={"key": key_of(a)}).status_code == 204
    assert listed(a) == listed(b) == {a.game}
    b.http.post("api/me/sign-out")
    assert (listed(a), listed(b)) == ({a.game}, {b.game})


def test_a_released_cookie_of_two_people_who_have_met_does_not_make_them_one(site, client):
    a, b = client(at=site), client(at=site)
    table = lay_table(site.store, GAME, a.token, b.token)
    for one in (a, b):
        one.http.post("api/me/profile", json={"settings": {"four_colours": True}})
    assert listed(client(f"{b.token}.{a.token}", site)) == {table}
    assert (a.attend(table).you["seats"], b.attend(table).you["seats"]) == ([0], [1])


def test_a_game_between_browsers_that_were_linked_later_does_not_count(site, client):
    a, b = client(at=site), client(at=site)
    lay_table(site.store, whole_game(Rules(2), 1), a.token, b.token)
    assert a.http.get("api/me/record").json()["games"] == 1
    follow(b, key_of(a))
    assert a.http.get("api/me/record").json()["games"] == 0


def test_erasing_takes_the_name_out_of_a_review_whose_table_is_gone(site, client):
    me, friend = client(at=site), client(at=site)
    game, names = whole_game(Rules(2), 1), ["Secret", "Nino"]
    table = lay_table(site.store, game, me.token, friend.token, names=names)
    review = friend.http.post(f"api/tables/{table}/review").json()["id"]
    site.store.replace([table], [])
    me.http.post("api/me/erase")
    assert names_in(me, review) == ["Player 1", "Nino"]


def test_erasing_on_a_borrowed_browser_gives_it_back(browser):
    a, b = browser(), browser()
    b.http.post("api/me/link/borrow", json={"key": key_of(a)})
    b.http.post("api/me/erase")
    assert (listed(a), listed(b)) == (set(), {b.game})
