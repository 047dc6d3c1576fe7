"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from helpers import CATCHTEN, ROOT, catchten, play_randomly

from catchten import Game, Rules, records

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


EXAMPLES = blocks("docs/programmers/library.md", "python")
FILES = {code.split()[1]: code for code in EXAMPLES if code.startswith("# ")}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, code in FILES.items():
        (tmp_path / name).write_text(code)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path


@pytest.mark.parametrize("code", [code for code in EXAMPLES if code not in FILES.values()], ids=len)
def test_an_example_runs(folder, code):
    (folder / "example.py").write_text(code)
    done = subprocess.run([sys.executable, "example.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_guides_bot_beats_random_in_the_arena(folder):
    commands = "".join(blocks("docs/programmers/library.md", "sh")).splitlines()
    match, standings, decided = (catchten(*line.split()[1:]).stdout for line in commands)
    assert "mybot:choose against random: +" in match
    assert standings.splitlines()[3].startswith("random")
    assert "mybot:choose is better" in decided


def plays_at_a_live_table(host, words):
    command = [*CATCHTEN, *words.replace("LINK", f"{host.url}t/{host.id}").split()[1:]]
    with subprocess.Popen(command) as bot:
        try:
            host.until(lambda: host.table["seats"][1]["program"]).send("start")
            return host.finish().table["winners"] and bot.wait(30) == 0
        finally:
            bot.kill()


def test_the_guides_bot_plays_a_game_at_a_live_table(folder, client):
    [words] = blocks("docs/programmers/library.md", "console")
    assert plays_at_a_live_table(client().open(players=3, level="beginner"), words)


def test_the_worked_example_learns_enters_the_arena_and_takes_a_seat(folder, client):
    shutil.copy(ROOT / "examples/learner.py", folder)
    subprocess.run([sys.executable, "learner.py", "20"], check=True)
    words = ("learner:bot", "random", "--sides", 2, "--deals", 100, "--seed", 1, "--workers", 1)
    result = json.loads(catchten("arena", *words, "--json").stdout)
    assert result["margin"] > result["interval"]
    host = client().open(sides=2, level="beginner", target=10)
    assert plays_at_a_live_table(host, "catchten join LINK learner:bot")


def test_the_example_game_file_reads():
    [text] = blocks("docs/programmers/game-files.md", "toml")
    assert records.loads(text).game.totals == (10, 13)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_a_notebook_draws_a_deal_and_a_view_shows_one_hand():
    game = play_randomly(Game(Rules(4, 2)).deal(1), 1, 2)

    def faces(value):
        return sum(
            text.text in tuple("♠♥♣♦") for text in ElementTree.fromstring(value._repr_svg_())
        )

    assert (faces(game), faces(game.view(game.turn))) == (37, 12)
