"""Progress, puzzles and the analysis board, through their routes."""

import re
import time
from urllib.parse import parse_qsl

import pytest
from helpers import EVERY_RULES, dealt, label, play_randomly, whole_game
from servers import ThreadServer, lay_table

from catchten import Game, Rules
from catchten.app.study import positions
from catchten.app.study import puzzles as trying
from catchten.app.study.requests import Position
from catchten.coach import puzzles


def graded(me):
    for _ in range(600):
        if not (found := me.http.get("api/me/progress").json())["waiting"]:
            return found
        time.sleep(0.2)
    raise AssertionError("nothing was graded")


def test_random_play_is_graded_in_the_background_and_comes_back_as_puzzles(
    database, client, monkeypatch
):
    game = whole_game(Rules(2, target=250), 1)
    with ThreadServer(database) as site:
        me, other = client(at=site), client(at=site)
        lay_table(site.store, game, me.token)
        [table] = graded(me)["tables"]
        now = me.http.get("api/me/level?players=2").json()
        assert (table["deals"], now["deals"], now["level"] < 2) == (*[len(game.deals)] * 2, True)
        assert sum(table["kinds"].values()) > 3
        assert "Your own mistakes" not in me.page("puzzles")

        monkeypatch.setattr(trying, "DAYS_TO_RETURN", 0)
        assert "Your own mistakes" in me.page("puzzles")
        own = me.http.get("puzzles/next").headers["location"]
        assert own not in puzzles.collection()
        assert other.http.get(f"api/puzzles/{own}").status_code == 404
        tried = me.http.post(f"api/puzzles/{own}/try", json={}).json()
        assert (tried["solved"], tried["obvious"] in tried["wrong"]) == (False, True)
        assert me.http.get("puzzles/next").headers["location"] != own
        me.http.post("api/me/erase")
        assert me.http.get("api/me/progress").json()["tables"] == []


def test_only_the_first_try_at_a_puzzle_counts_and_it_moves_with_an_export(client):
    me, (one, two, *_) = client(), puzzles.collection().values()
    wrong = next(str(card) for card in one.game.legal_cards if str(card) not in one.answers)

    def attempt(puzzle, card):
        return me.http.post(f"api/puzzles/{puzzle.id}/try", json={"card": card}).json()

    assert attempt(two, str(two.game.view(two.game.turn).unseen[0]))["code"] == "not_held"
    assert re.search(r"\d", str(attempt(one, wrong)["wrong"][wrong]))
    assert (attempt(one, one.answers[0])["solved"], attempt(two, two.answers[0])["solved"]) == (
        False,
        True,
    )
    there = client()
    there.http.post("api/me/import", content=me.http.get("api/me/export").content)
    profile = there.http.get("api/me/profile").json()
    assert (profile["missed"], profile["solved"]) == ([one.id], [two.id])


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_a_position_survives_its_link(rules):
    game = play_randomly(Game(rules, start=range(rules.sides)).deal(1), 1, 11)
    query = dict(parse_qsl(positions.query_of(game.last_deal, game.start)))
    assert positions.game_of(Position.model_validate(query | {"at": 11})) == game


def analysis(me, **position):
    return me.http.get("api/analysis", params={"dealer": 3, "turned": "7H", **position}).json()


def test_unknown_cards_stay_unknown_on_the_analysis_board(client):
    me, hands = client(), "JHTHASKS6C7C8D9DAD...7H"
    found = analysis(me, hands=hands)
    assert (len(found["cards"]), {card["open_hand"] for card in found["cards"]}) == (9, {None})
    assert sum(found["holders"]["AH"]) == pytest.approx(1, abs=0.02)
    later = analysis(me, hands=hands, plays="AS", at=1)
    assert (later["seat"], later["cards"], len(later["unknown"])) == (0, [], 26)
    assert analysis(me, hands="...7H")["seat"] is None


def test_with_every_hand_known_each_card_has_its_open_value_too(client):
    game = dealt(Rules(4, 2), "JH AH KH QH TH 9H 8H 6H AS", turned="7H")
    found = client().http.get(f"api/analysis?{positions.query_of(game.last_deal, (0, 0))}").json()
    assert max(card["open_hand"] for card in found["cards"]) == 48


@pytest.mark.parametrize(
    ("position", "code"),
    [
        ({"hands": "ASAS...7H"}, "dealt_twice"),
        ({"hands": "AS.7H"}, "hands_count"),
        ({"hands": "AS...7H", "plays": "KS"}, "not_held"),
        ({"hands": "AS...7H", "at": 5}, "cards_not_played"),
        ({"hands": "AS...7H", "players": 0}, "bad_players"),
        ({"hands": "AS...7H", "totals": "50.0.0.0"}, "start_too_high"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_its_cause(client, position, code):
    assert analysis(client(), **position)["code"] == code
