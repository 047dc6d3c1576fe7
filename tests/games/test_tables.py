import json
import sqlite3

import pytest
from helpers import dealt, play_randomly, rearranged
from servers import ProcessServer, lay_table, new_token

from catchten import Game, Rules, records


def two_to_play(**options):
    hands = ("AS KS 6C 7C 8C 9C 6D 7D 8D 9D", "6S 7S AC KC QC JC AD KD QD")
    return dealt(Rules(2, **options), *hands, turned="7H")


@pytest.fixture
def pair(server, client):
    """Two people at a table, with the first to lead."""
    a, b = client(), client()
    table = lay_table(server.store, two_to_play(), a.token, b.token)
    return a.attend(table), b.attend(table)


def trick(client):
    return [card for _, card in client.sync().table["deal"]["trick"]["plays"]]


def test_a_game_against_bots_ends_and_its_file_gives_the_same_result(client):
    me = client().open(start=True, players=4, sides=2, level="casual").finish()
    game = records.loads(me.http.get(f"api/tables/{me.id}/file").content).game
    assert (list(game.totals), list(game.winners)) == (me.table["totals"], me.table["winners"])
    assert me.id in me.page("games")


@pytest.mark.parametrize(
    "text",
    ["", "{", "[]", '{"type": "win"}', '{"type": "play"}', b"\xff", '{"type": "ping", "a": 1}'],
)
def test_a_malformed_message_gets_an_error_and_changes_nothing(pair, text):
    seq = pair[0].sync().table["seq"]
    assert pair[0].raw(text) == "malformed"
    assert pair[0].sync().table["seq"] == seq


def test_a_wrong_command_is_refused_with_its_cause(pair, client):
    a, b = pair
    assert b.send("play", card="6S") == "not_your_turn"
    assert a.send("play", card="6S") == "not_held"
    assert a.send("play", card="XX") == "not_a_card"
    assert a.send("play", card="AS", v=2) == "old_client"
    assert a.send("play", card="AS", v=2, new_key=1) == "old_client"
    assert (a.send("play", id="mine"), a.heard[-1]["id"]) == ("malformed", "mine")
    assert a.send("start") == a.send("rematch") == "not_now"
    assert b.send("remove", seat=0) == "host_only"
    assert a.send("remove", seat=-1) == "no_such_seat"
    assert client().attend(a.id).send("play", card="AS") == "not_seated"
    a.send("play", card="AS")
    assert b.sync().send("play", card="AC") == "must_follow"
    assert b.you["why"] == {"code": "must_follow", "suit": "S"}
    assert trick(a) == ["AS"]


def test_a_resent_command_applies_once_and_a_stale_one_is_refused(pair):
    a, b = pair
    seq = a.table["seq"]
    assert a.send("play", card="AS", id="first") == "ack"
    b.play()
    assert a.sync().send("play", card="AS", id="first", seq=seq) == "ack"
    assert a.send("play", card="KS", seq=seq) == "stale"
    assert trick(a) == []


def test_a_phrase_does_not_make_a_card_stale(pair):
    a, b = pair
    assert b.send("say", phrase="luck") == "ack"
    assert a.send("play", card="AS") == "ack"
    assert a.table["said"][1:] == [1, "luck"]


@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(3), Rules(2, ruleset="classic")])
def test_nothing_received_depends_on_unseen_cards(server, client, rules):
    game = play_randomly(Game(rules).deal(4), 4, rules.players + 1)
    seat, tokens = game.turn, [new_token() for _ in range(rules.players)]

    def received(game):
        table = lay_table(server.store, game, *tokens)
        heard = []
        for who in (client(tokens[seat]), client()):
            who.attend(table)
            for card in rules.pack:
                if card not in game.legal_cards:
                    who.send("play", card=str(card), id="try")
            page = who.http.get(f"t/{table}").text.replace(table, "")
            heard += [list(who.heard), who.http.get(f"api/tables/{table}/file").text, page]
        return heard

    assert received(game) == received(rearranged(game, seat, 1))


def test_a_file_in_mid_game_holds_only_what_the_seat_knows(pair):
    a, _ = pair
    deal = records.loads(a.http.get(f"api/tables/{a.id}/file").text).game.last_deal
    assert (len(deal.hand(0)), [str(card) for card in deal.hand(1)]) == (10, ["7H"])


def test_a_name_gives_no_seat(client):
    host = client().open("Ada")
    other = client().attend(host.id)
    assert other.send("sit", seat=0, name="Ada") == "seat_taken"
    assert other.send("sit", seat=1, name="ada") == "name_taken"
    assert other.send("start") == "host_only"
    host.send("start")
    assert other.sync().send("sit", seat=1, name="Ada") == "not_now"
    assert (other.you["seats"], other.you["hands"]) == ([], {})


@pytest.mark.parametrize(
    ("name", "code"), [("\x1b[2J", "name_control"), (" ", "name_blank"), ("x" * 25, "name_long")]
)
def test_a_bad_name_is_refused(client, name, code):
    assert client().open().send("sit", seat=0, name=name) == code


def test_tables_made_together_get_different_deals(client):
    hands = {json.dumps(client().open(start=True, level="random").you["hands"]) for _ in range(8)}
    assert len(hands) == 8


def test_the_host_changes_the_table_and_nobody_loses_a_seat(client):
    host = client().open(players=6)
    guest = client().attend(host.id)
    guest.send("sit", seat=5, name="Guest")
    guest.send("sit", seat=4, name="Child", also=True)
    assert host.send("configure", setup={"players": 2}) == "too_few_seats"
    assert host.send("configure", setup={"players": 4, "sides": 3}) == "bad_sides"
    assert host.send("configure", setup={"players": 3}) == "ack"
    assert [seat["name"] for seat in host.table["seats"]] == ["Host", "Child", "Guest"]


def test_an_undo_among_people_needs_consent(pair):
    a, b = pair
    a.send("play", card="AS")
    for agree, left in ((True, []), (False, ["KS"])):
        assert a.send("undo") == "ack"
        assert a.send("vote", agree=True) == "no_vote"
        assert b.sync().send("vote", agree=agree) == "ack"
        assert trick(a) == left
        a.send("play", card="KS")


def test_a_removed_player_loses_the_seat_and_its_cards_to_a_bot(pair):
    a, b = pair
    assert a.send("remove", seat=1) == "ack"
    assert (b.sync().you["hands"], b.table["seats"][1]["bot"]) == ({}, "beginner")


def test_a_rematch_seats_the_same_people_once(server, client):
    a, b = client(), client()
    table = lay_table(server.store, play_randomly(two_to_play(target=1), 1), a.token, b.token)
    assert a.attend(table).send("rematch") == b.attend(table).send("rematch") == "ack"
    assert a.table["rematch"] == b.table["rematch"]
    assert (b.attend(b.table["rematch"]).you["seats"], b.table["phase"]) == ([1], "playing")


@pytest.mark.parametrize("cards", [3, 20])
def test_a_killed_server_comes_back_as_it_was(tmp_path, client, cards):
    with ProcessServer("serve", "--database", f"sqlite:///{tmp_path}/kill.db") as server:
        me = client(at=server).open(start=True, players=2, level="beginner", target=60)
        for _ in range(cards // 2):
            me.play()
        me.until(lambda: me.you["legal"] or me.table["phase"] == "between")
        before = me.table, me.you
        server.kill()
        server.start()
        assert (me.attend(me.id).table, me.you) == before
        assert me.finish().table["winners"]


def test_a_token_is_stored_only_as_a_hash(server, client):
    me = client().open()
    stored = "\n".join(sqlite3.connect(server.store.engine.url.database).iterdump())
    assert me.id in stored
    assert me.token not in stored


def test_a_card_is_not_acknowledged_before_it_is_stored(server, client):
    me, other = client(), new_token()
    me.attend(lay_table(server.store, two_to_play(), me.token, other))
    me.send("play", card="AS")
    assert json.loads(server.store.log(me.id)[-1].body) == {"type": "played", "card": "AS"}
