import json
import os
import signal
import subprocess

import pytest
from helpers import CATCHTEN, RECORDS, catchten, dealt

from catchten import Card, Rules, records
from catchten.cli.typed import read_card
from catchten.locale import Language

# Trying each number in turn finds a legal card.
ANY_CARDS = "".join(f"{n}\n" for n in range(1, 11)) * 400
FOSTER = RECORDS / "valid/foster-1914.toml"


@pytest.fixture
def saved(tmp_path):
    """A game in which the person leads."""
    game = dealt(Rules(4, 2), "AC AH JH 6S 7S 8S 6D 7D 8D", turned="7H")
    names = ["[bold]", "Niccolò", '<b>"x"\\', ":smile:"]
    record = records.Record(game, names, seats=["human", *["beginner"] * 3])
    records.dump(record, tmp_path / "my game.toml")
    return tmp_path / "my game.toml"


def played(path):
    return [str(card) for _, card in records.load(path).game.last_deal.plays]


@pytest.mark.parametrize(
    "table",
    [
        "--sides 2",
        "--players 5 --bot casual",
        "--players 2 --rules classic --must-trump --honours holder --target 21 --bot beginner",
    ],
)
def test_a_whole_game_through_the_real_command(tmp_path, table):
    path = tmp_path / "game.toml"
    done = catchten("play", *table.split(), "--seed", 1, "--save", path, typed=ANY_CARDS)
    assert done.returncode == 0
    assert "The count-out" in done.stdout
    result = json.loads(catchten("replay", path, "--json").stdout)
    assert result["winners"]
    assert done.stdout.count("Taken − dealt") == len(result["points"])


def test_end_of_input_saves_and_says_how_to_resume(tmp_path):
    done = catchten("play", "--bot", "beginner")
    [path] = (tmp_path / "data/games").iterdir()
    assert f"catchten play --resume {path}" in done.stdout
    assert catchten("play", "--resume", path, typed=ANY_CARDS).returncode == 0
    assert records.load(path).game.winners


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_signal_loses_no_card(saved, name):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    env = {**os.environ, "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen([*CATCHTEN, "play", "--resume", saved], env=env, **pipes) as process:
        process.stdin.write(b"jh\n")
        process.stdin.flush()
        next(line for line in process.stdout if b"Trick 2" in line)
        process.send_signal(getattr(signal, name))
        rest = process.stdout.read().decode()
    assert played(saved)[0] == "JH"
    assert (f"--resume '{saved}'" in rest) == (name == "SIGINT")


def test_the_commands_at_the_prompt(saved):
    typed = "last\nundo\nrules\nhint\nks\n12\nwhat\njack of hearts\nlast\nundo\nquit\n"
    said = catchten("play", "--resume", saved, typed=typed).stdout
    for words in (
        "No trick has been taken",
        "You have played no card",
        "Follow suit if you can",
        "Hint: the",
        "You do not hold the King of spades",
        "from 1 to 9",
        "'what' is neither",
        "Last trick: [bold] J♥, Niccolò",
        "Taken back",
    ):
        assert words in said
    assert played(saved) == []


@pytest.mark.parametrize(("env", "card"), [("en_GB", "AC"), ("it_IT.UTF-8", "AH")])
def test_a_typed_card_is_read_in_the_language_of_the_locale(saved, env, card):
    catchten(
        "play", "--resume", saved, typed="AC\n", LANGUAGE="", LC_ALL="", LC_MESSAGES="", LANG=env
    )
    assert played(saved)[0] == card


@pytest.mark.parametrize(
    ("language", "text", "card"),
    [
        ("en", "Ten of Hearts", "TH"),
        ("en", "10♥", "TH"),
        ("en", "q spade", "QS"),
        ("it", "fante di cuori", "JH"),
        ("it", "DQ", "QD"),
        ("it", "ff", "JC"),
        ("it", "re picche", "KS"),
    ],
)
def test_a_card_by_name(language, text, card):
    assert read_card(text, Language(language)) == Card.parse(card)


def test_names_are_shown_as_text(saved):
    said = catchten("replay", saved).stdout
    assert all(f"{name}: " in said for name in records.load(saved).players)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_a_pipe_or_an_old_console_is_readable(saved, encoding):
    done = catchten("play", "--resume", saved, "--lang", "it", typed=ANY_CARDS, encoding=encoding)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Il conteggio" in done.stdout
    assert ("F♥" if encoding == "utf-8" else "FC") in done.stdout
    assert not {"\x1b", "?"} & set(done.stdout)


def test_no_color_turns_colours_off():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm"}
    assert "31m" in catchten("replay", FOSTER, **terminal).stdout
    assert "31m" not in catchten("replay", FOSTER, NO_COLOR="1", **terminal).stdout


def test_replay_reads_standard_input():
    done = catchten("replay", "-", "--json", typed=FOSTER.read_text())
    assert json.loads(done.stdout) == {"points": [[30, 2]], "totals": [30, 2], "winners": []}


def test_suggest_needs_only_the_seats_own_cards():
    known, whole = (
        json.loads(catchten("suggest", RECORDS / "valid" / name, "--seed", 2, "--json").stdout)
        for name in ("one-seat-known.toml", "unfinished.toml")
    )
    assert known == whole
    assert known["card"] in ("AS", "QS", "7S")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["replay", "nowhere.toml"], "cannot read nowhere.toml"),
        (["replay", RECORDS], "cannot read"),
        (["replay", RECORDS / "invalid/revoke.toml", "--lang", "it"], "deve rispondere a Quadri"),
        (["--port", "9000", "serve"], "after the command"),
        (["serve", "--port", "0", "--database", "postgresql://a:b/c"], "the database must be"),
        (["play", "--save", "x" * 300], "cannot write"),
        (["replay"], "Missing argument"),
        (["suggest", FOSTER], "no seat is to play"),
        (["play", "--players", "7"], "2 to 6 players"),
        (["play", "--players", "many"], "--players"),
        (["play", "--bot", "genius"], "no bot 'genius'"),
        (["play", "--lang", "fr"], "no language 'fr'"),
        (["play", "--save", FOSTER], "exists already"),
        (["play", "--save", "no/such/folder.toml"], "cannot write"),
        (["play", "--resume", RECORDS / "valid/one-seat-known.toml"], "unknown cards"),
        (["play", "--resume", FOSTER, "--target", "9"], "leave out --target"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(words, said):
    done = catchten(*words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr
