"""A rule option is stated once."""

import os
import shutil
import subprocess
import sys

from helpers import ROOT

from catchten.locale import LANGUAGES, catalogue
from catchten.rules.ruleset import OPTIONS

USES = """
import pyspiel, sys
import catchten.lab.openspiel
from typer.testing import CliRunner
from catchten import Game, Rules, records
from catchten.cli.commands import app
from catchten.tables.commands import NewSetup
from catchten.tables.kinds import game, lesson
from catchten.tables.log import table_after
from catchten.client.constants import constants

rules = Rules(2, open_last=True)
text = records.dumps(records.Record(Game(rules), "AB"))
assert "open_last = true" in text and records.loads(text).game.rules == rules
sys.argv.append("arena")
assert "--open-last" in CliRunner().invoke(app, ["arena", "--help"]).output
setup = NewSetup(players=2, open_last=True).checked()
assert table_after(game.against_bots("ada", setup, "")).game.rules == rules
assert table_after(lesson.opening("ada")).phase == "playing"
option = constants("en")["options"][-1]
assert option == {"name": "open_last", "choices": [False, True], "limits": None}
assert pyspiel.load_game("python_catchten(players=2,open_last=True)").rules == rules
"""


def test_one_new_field_of_rules_reaches_files_flags_tables_the_client_and_openspiel(tmp_path):
    source = shutil.copytree(ROOT / "src/catchten", tmp_path / "catchten") / "rules/ruleset.py"
    end = "\n    def __post_init__"
    new = '    open_last: bool = option(False, help="A trial.")\n'
    source.write_text(source.read_text("utf-8").replace(end, new + end), "utf-8")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", USES], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_option_has_its_words():
    for option in OPTIONS:
        values = () if isinstance(option.choices, range) else option.choices
        keys = {f"option.{option.name}.{key}".lower() for key in ("label", "summary", *values)}
        assert all(keys <= set(catalogue(language)) for language in LANGUAGES)
