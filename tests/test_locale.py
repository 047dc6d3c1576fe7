import os
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT

from catchten import CatchTenError, records
from catchten.client import tree
from catchten.client.constants import constants
from catchten.locale import LANGUAGES, Language, catalogue


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_same_messages_with_the_same_fields(language):
    def fields(code):
        return {
            key: set(re.findall(r"\{(\w+)[:}]", text))
            for key, text in catalogue(code).items()
            if not key.endswith((".zero", ".two", ".few", ".many"))
        }

    assert fields(language) == fields("en")


def test_a_third_language_is_one_new_catalogue(tmp_path):
    folder = shutil.copytree(ROOT / "src/catchten", tmp_path / "catchten") / "locale"
    text = (folder / "en.toml").read_text("utf-8").replace('name = "English"', 'name = "Polski"')
    text = text.replace('one = "{n} point",', 'one = "{n} punkt", few = "{n} punkty",')
    (folder / "pl.toml").write_text(text, "utf-8")
    code = """
from catchten.cli.console import say
from catchten.client.render import render
print([say().name("points", n) for n in (1, 22, 25)], render("home/rules", "/rules", say()))
print(render("core/base", "/", type(say())("it")))
"""
    env = os.environ | {"PYTHONPATH": str(tmp_path), "LANGUAGE": "pl_PL:en"}
    said = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert "['1 punkt', '22 punkty', '25 points']" in said
    assert '<html lang="pl"' in said
    assert 'hreflang="pl">Polski</a>' in said


def test_a_plural_form_that_a_catalogue_leaves_out_is_said_as_the_others():
    assert Language("it").name("points", 1_000_000) == "1000000 punti"


def test_every_error_code_has_a_message():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    codes = set(
        re.findall(r'(?:CatchTen|Card|Table|Limit|NotFound|Store)Error\(\s*"(\w+)"', source)
    )
    assert len(codes) > 50
    assert {code for code in codes if f"error.{code}" not in catalogue("en")} == set()


@pytest.mark.parametrize(
    ("language", "table", "said"),
    [
        ("en", "points", ["0 points", "1 point", "2 points"]),
        ("en", "cards", ["0 cards", "1 card", "2 cards"]),
        ("it", "points", ["0 punti", "1 punto", "2 punti"]),
        ("it", "cards", ["0 carte", "1 carta", "2 carte"]),
    ],
)
def test_counts_take_the_plural_of_their_language(language, table, said):
    assert [Language(language).name(table, n) for n in range(3)] == said


def test_a_field_is_never_read_as_a_template():
    assert Language("it")("game.takes", name="{name:card}") == "Prende {name:card}"


def test_every_message_that_a_script_names_is_given_to_the_page():
    scripts = tree.STATIC.rglob("*.js")
    named = {key for one in scripts for key in re.findall(r'say\("([\w.]+)"', one.read_text())}
    assert len(named) > 100
    assert named - constants("en")["words"].keys() == set()


def test_every_message_that_python_or_a_template_names_is_in_the_catalogue():
    files = [one for kind in ("*.py", "*.html") for one in tree.STATIC.parent.rglob(kind)]
    pattern = r"""say\(\s*["']([\w.]+)["'][,)]"""
    named = {key for one in files for key in re.findall(pattern, one.read_text("utf-8"))}
    assert len(named) > 200
    assert named - catalogue("en").keys() == set()


def test_a_half_is_rounded_away_from_zero_as_the_client_does_it():
    said = [Language("en").number(n, signed=True) for n in (31.25, -31.25, 0.35, -0.04)]
    assert said == ["+31.3", "-31.3", "+0.4", "+0.0"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("players = quattro", "un testo è senza virgolette"),
        ("players 4", "manca il segno ="),
        ('rules = "italian', "non chiuse"),
        ("format = 1", "compare due volte"),
    ],
)
def test_a_fault_in_toml_is_told_in_the_readers_language(line, said):
    with pytest.raises(CatchTenError) as raised:
        records.loads(f"format = 1\n{line}\n")
    assert said in raised.value.message("it")
