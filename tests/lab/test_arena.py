import json
import os
import random
import signal
import subprocess
import time

import pytest
from helpers import CATCHTEN, RECORDS, catchten, play_randomly

from catchten import CatchTenError, Game, Rules, bots, records
from catchten.lab import BotError, arena, standings
from catchten.lab.statistics import SequentialTest, estimate

ENTRANTS = """
import os, pathlib, random, time

def first(view):
    return view.legal_cards[0]

class Any:
    def choose(self, view):
        return random.choice(view.legal_cards)

def cheat(view):
    return view.hand[0]

def crash(view):
    return view.legal_cards[1 // (len(view.hand) - 3) * 0]

def slow(view):
    with open("cards", "a") as file:
        file.write(".")
    time.sleep(0.002)
    return view.legal_cards[0]
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(ENTRANTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))


@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(3), Rules(6, 3)])
def test_a_bot_is_level_with_itself_in_every_rotation(rules):
    result = arena("beginner", "beginner", rules, games=5, seed=1, workers=1)
    assert (result.margin, result.interval) == pytest.approx((0, 0))
    assert result.win_rate == pytest.approx(1 / rules.sides)


def test_the_interval_is_students():
    assert estimate([1, 2, 3, 4, 5]) == pytest.approx((3, 2.776 * (2.5 / 5) ** 0.5), rel=0.005)
    assert estimate([4]) == (4, None)


@pytest.mark.parametrize(("bot", "rival"), [("beginner", "random"), ("casual", "beginner")])
def test_the_small_bots_stand_in_order(bot, rival):
    result = arena(bot, rival, Rules(4, 2), deals=400, seed=1, workers=1)
    assert result.margin > result.interval


def test_the_same_seed_gives_the_same_result_on_any_number_of_workers(own_bots):
    words = ("arena", "mine:Any", "ismcts:50", "--sides", 2, "--games", 6, "--seed", 5, "--json")
    one, three = (json.loads(catchten(*words, "--workers", n).stdout) for n in (1, 3))
    assert one == three
    assert (one["samples"], one["complete"]) == (6, True)
    assert {"margin", "interval", "win_rate"} <= set(one)


@pytest.mark.parametrize(("name", "cause"), [("cheat", "must follow"), ("crash", "ZeroDivision")])
def test_a_faulty_bot_is_named_with_the_game_that_shows_it(own_bots, name, cause):
    done = catchten("arena", "mine:first", f"mine:{name}", "--seed", 1, "--workers", 2)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"the bot mine:{name} failed" in done.stderr
    assert cause in done.stderr
    record = records.load(done.stderr.split()[-1])
    assert record.players[record.game.turn] == f"mine:{name}"


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_gives_the_result_so_far(own_bots, tmp_path):
    command = [*CATCHTEN, "arena", "mine:slow", "random", "--deals", "100000", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        while not (tmp_path / "cards").exists() or (tmp_path / "cards").stat().st_size < 1500:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=60)
    result = json.loads(out)
    assert (result["complete"], errors) == (False, "")
    assert 0 < result["samples"] < 100_000


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["arena", "pimc:5", "random"], "two sides"),
        (["arena", "ismcts:0", "random"], "no bot 'ismcts:0'"),
        (["arena", "nowhere:bot", "random"], "nowhere:bot cannot be loaded"),
        (["arena", "random", "random", "--deals", 1, "--games", 1], "not both"),
        (["arena", "random", "random", "--deals", 0], "1 or more"),
        (["solve", RECORDS / "valid/one-seat-known.toml"], "unknown cards"),
        (["solve", RECORDS / "valid/foster-1914.toml"], "no seat is to play"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(words, said):
    done = catchten(*words)
    assert (done.returncode, done.stderr.count("\n"), said in done.stderr) == (2, 1, True)


def test_solve_labels_what_it_gives(tmp_path):
    exact = json.loads(catchten("solve", RECORDS / "valid/unfinished.toml", "--json").stdout)
    assert (set(exact["cards"]), exact["kind"]) == ({"AS", "QS", "7S"}, "exact")
    three = records.Record(Game(Rules(3)).deal(1), "ABC")
    assert "guarantees" in catchten("solve", "-", typed=records.dumps(three)).stdout


@pytest.mark.parametrize(
    ("name", "signature"),
    [("ismcts:2000", "AH 9C 6S QH 8D 8S AD JH 6D QC"), ("pimc:5", "AD 9C 7S QH QS AS AD JH AH KC")],
)
def test_the_baselines_play_as_they_always_have(name, signature):
    """Published figures are measured against them, so a change here voids those figures."""
    games = [play_randomly(Game(Rules(4, 2)).deal(seed), seed, seed) for seed in range(10)]
    chosen = [bots.create(name, 1).choose(game.view(game.turn)) for game in games]
    assert " ".join(map(str, chosen)) == signature


class First:
    def choose(self, view):
        return view.legal_cards[0]


def test_a_function_an_object_and_a_class_enter_from_python():
    entrants = (lambda v, seed=0: v.legal_cards[0], First(), First)
    assert len({arena(one, "beginner", Rules(2), deals=5, seed=1) for one in entrants}) == 1
    with pytest.raises(CatchTenError, match="use one worker"):
        arena(entrants[0], "beginner", Rules(2), workers=2)
    with pytest.raises(CatchTenError, match="cannot be loaded"):
        arena(7, "beginner", Rules(2))
    with pytest.raises(BotError, match="<lambda> failed"):
        arena(lambda view: None, "beginner", Rules(2))


@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(3)])
def test_standings_are_the_mean_of_the_matches_between_each_two(rules):
    found = standings(["random", First(), "beginner"], rules, deals=20, seed=1)
    assert found[0].bot == "beginner"
    for one in found:
        assert one.margin == pytest.approx(sum(r.margin for r in one.against if r) / 2)
    [own] = [one for one in found if one.bot == "random"]
    assert own.against[0].margin == pytest.approx(
        arena("random", "beginner", rules, deals=20, seed=1, workers=1).margin
    )


def test_three_bots_get_a_table_of_standings():
    words = ("arena", "random", "beginner", "ismcts:20", "--sides", 2, "--deals", 20, "--seed", 1)
    found = json.loads(catchten(*words, "--json").stdout)["standings"]
    assert found[-1]["bot"] == "random"
    last = catchten(*words, "--workers", 1).stdout.splitlines()[3]
    assert last.split()[:4] == [
        "random",
        f"{found[2]['margin']:+.2f}",
        "±",
        f"{found[2]['interval']:.2f}",
    ]
    assert "two bots" in catchten(*words, "--sprt", 1).stderr


def test_a_sequential_match_stops_once_it_has_decided():
    for rival, better in (("random", True), ("beginner", False)):
        result = arena("beginner", rival, Rules(4, 2), sprt=2, seed=1, workers=1)
        assert (result.better, result.complete, result.samples < 200) == (better, True, True)


@pytest.mark.parametrize("differing", [1, 0.1], ids=["unlike bots", "bots that seldom differ"])
@pytest.mark.parametrize("gain", [0, 0.5])
def test_the_sequential_test_errs_one_time_in_twenty_at_most(gain, differing):
    chance = random.Random(1)

    def decided():
        test, better = SequentialTest(0.5), None
        while better is None:
            better = test.add(chance.gauss(gain / differing, 5) * (chance.random() < differing))
        return better

    assert sum(decided() != bool(gain) for _ in range(500)) <= 25
