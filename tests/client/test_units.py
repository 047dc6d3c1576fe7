"""The client's unit tests, which run under Node.js with a stand-in for the browser.

They get the real catalogue, and updates from real tables.
"""

import os
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, dealt, load, play, play_randomly
from pure import Sandbox
from pydantic_core import to_json
from servers import needs

from catchten import Game, Rules
from catchten.client.constants import constants

HANDS = ("JH AS KS 6C 7C 8C 6D 7D 8D 9D", "TH 6S 7S AC KC QC AD KD QD JD")


def update(game, *players, gone=None):
    box = Sandbox.playing(game, *players or ["ada"])
    if gone:
        box.exit(gone)
    return {"type": "table", "table": box.view, "you": box.own("ada"), "warming": False}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    two, path = dealt(Rules(2), *HANDS, turned="TH"), tmp_path_factory.mktemp("client") / "samples"
    rout = dealt(Rules(2, target=20), "JH TH AH KH QH 9H 8H AS KS QS", turned="7H")
    updates = {
        "leading": update(two),
        "led": update(play(two, "JH")),
        "caught": update(play(two, "JH TH")),
        "following": update(play(two, "6C AC 6S")),
        "deserted": update(play(two, "JH"), "ada", "nino", gone="nino"),
        "longTrick": update(load("five-dealer-leads-last").undo(0)),
        "eight": update(Game(Rules(8, ruleset="classic")).deal(1), "ada", "nino"),
        "counted": update(load("italian-6")),
        "rout": update(play_randomly(rout, 1)),
    }
    path.write_bytes(to_json({"constants": constants("en"), "updates": updates}))
    return path


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name
)
def test_the_clients_units(samples, file):
    needs("tsc", ROOT / "node_modules/.bin")  # which `npm install` brings, with the stand-in
    command = [needs("node"), "--import", "./page.js", "--test-reporter=spec", file.name]
    env = os.environ | {"SAMPLES": str(samples)}
    done = subprocess.run(command, cwd=file.parent, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
