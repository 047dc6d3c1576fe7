import re

import pytest
from helpers import ROOT

from catchten.client import tree
from catchten.client.given import given
from catchten.locale import Language, catalogue


def test_both_languages_have_the_same_messages_with_the_same_fields():
    def fields(language):
        return {
            key: set(re.findall(r"\{(\w+)[:}]", text)) for key, text in catalogue(language).items()
        }

    assert fields("it") == fields("en")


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
    assert named - given("en")["words"].keys() == set()
