from helpers import dealt, play, play_randomly
from pure import Sandbox

from catchten import Game, Rules
from catchten.tables import events as e
from catchten.tables.kinds import pad


def win(box, side):
    """Deal and play until `side` has won, on a table whose first deal may be out already."""
    rules = box.table.game.rules
    for seed in range(500):
        game = play_randomly(Game(rules).deal(seed), seed)
        if game.winners == (side,):
            break
    start = [one for one in box.opening if not isinstance(one, e.Dealt)]
    plays = [e.Played(card=str(card)) for _, card in game.last_deal.plays]
    return Sandbox([*start, e.Dealt.of(game.last_deal), *plays], box.table.people)


def first_game(*players, **setup):
    box = Sandbox.playing(Game(Rules(2, target=12)), *players, **setup)
    box.opening = [e.EVENT.validate_json(entry.body) for entry in box.entries]
    return box


def rematch(box, player="a"):
    assert box.send(player, "rematch") == "ack"
    [events] = box.opened.values()
    following = Sandbox(events, [player])
    following.opening = events
    return following


def test_a_rematch_keeps_the_evenings_tally():
    box = win(first_game("a"), 0)
    assert box.view["match"] is None
    for side in (1, 0, 0):
        box = win(rematch(box), side)
    assert box.view["match"] == {"games": [3, 1], "matches": [0, 0], "winner": None}


def test_best_of_three_goes_to_the_first_with_two_games_and_then_a_new_match_begins():
    box = win(rematch(win(first_game("a", best_of=3), 1)), 0)
    assert box.view["match"] == {"games": [1, 1], "matches": [0, 0], "winner": None}
    box = win(rematch(box), 1)
    assert box.view["match"] == {"games": [1, 2], "matches": [0, 1], "winner": 1}
    assert rematch(box).view["match"] == {"games": [0, 0], "matches": [0, 1], "winner": None}


def test_the_tally_outlasts_a_new_name_but_not_a_new_player_or_other_sides():
    def lobby():
        return rematch(win(first_game("a", "b"), 0))

    renamed, joined, changed = lobby(), lobby(), lobby()
    assert renamed.send("a", "sit", seat=0, name="Anna") == "ack"
    assert renamed.view["match"]["games"] == [1, 0]
    assert joined.send("b", "leave") == joined.send("c", "sit", seat=1, name="Carla") == "ack"
    assert changed.send("a", "configure", setup={"players": 3}) == "ack"
    assert joined.view["match"] is changed.view["match"] is None


def test_a_score_pad_keeps_a_match_too():
    box = Sandbox(pad.opening("a", e.Setup(players=4, sides=2, target=20, best_of=3), "WXYZ", 0))
    honours = dict.fromkeys(["jack", "ten", "ace", "king", "queen"], 1)
    for _ in range(2):
        assert box.view["match"]["winner"] is None
        assert box.send("a", "enter", deal=0, unit="tricks", taken=[3, 6], honours=honours) == "ack"
        last, box = box, rematch(box)
    assert last.view["match"] == {"games": [0, 2], "matches": [0, 1], "winner": 1}


def decided():
    game = dealt(Rules(4, 2), "JH", "TH", "6H", "8H", turned="7H", start=(31, 0))
    return play(game, "JH TH 6H 8H")


def test_playing_out_is_refused_while_the_cards_matter():
    box = Sandbox.playing(Game(Rules(2)).deal(1), "a", "b")
    player = box.table.seats[box.table.game.turn].player
    assert box.own(player)["settled"] is None
    assert box.send(player, "play_out") == "not_settled"


def test_playing_out_takes_only_the_askers_cards_and_an_undo_hands_them_back():
    box = Sandbox.playing(decided(), "a", "b")
    assert (box.own("a")["settled"], box.own("b")["settled"]) == ("decided", None)
    assert box.send("b", "play_out") == "not_your_turn"
    assert box.send("a", "play_out") == "ack"
    assert (box.timer.kind, box.own("a")["legal"], box.own("a")["playing_out"]) == (
        "card",
        [],
        True,
    )
    box.apply([e.Played(card=str(box.table.game.legal_cards[0]))])
    assert box.timer is None  # the other person plays on by hand
    assert box.send("a", "undo") == box.send("b", "vote", agree=True) == "ack"
    assert box.own("a")["legal"]
    assert not box.table.played_out
