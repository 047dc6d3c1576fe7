import gzip
import json
import re

from helpers import ROOT, catchten

from catchten.offline.build import site as builder

CHECK = """
import json
from catchten import Game, bots, solve
from helpers import EVERY_RULES, play_randomly
values, cards = [], []
for seed in range(200):
    rules = EVERY_RULES[seed % len(EVERY_RULES)]
    game = play_randomly(Game(rules).deal(seed), seed, max(0, rules.cards_dealt - 22 + seed % 9))
    values.append(sorted((str(card), value) for card, value in solve(game).items()))
    if seed % 8 == 0:
        view = game.view(game.turn)
        cards.append([str(bots.create(level, 1).choose(view)) for level in bots.LEVELS[1:]])
results = json.dumps([values, cards])
"""


def test_webassembly_solves_200_positions_and_plays_as_the_native_kernels_do(site, tmp_path):
    builder.assemble_app(tmp_path / "app")
    helpers = (ROOT / "tests/helpers.py").read_text()
    (tmp_path / "app/helpers.py").write_text(
        re.sub(r"(?m)^(from hypothesis|seeds =).*", "", helpers)
    )
    builder.run_python(tmp_path, CHECK + "open('/work/results', 'w').write(results)")
    exec(CHECK, native := {})
    (values, cards), (wanted, chosen) = map(
        json.loads, [(tmp_path / "results").read_text(), native["results"]]
    )
    assert values == wanted
    assert [one[:-1] for one in cards] == [one[:-1] for one in chosen]
    assert (
        sum(a == b for a, b in zip(cards, chosen, strict=True)) >= 23
    )  # master's floats may differ


def test_the_libraries_that_are_shipped_can_write_plurals_and_dates(tmp_path):
    builder.assemble_app(tmp_path / "app")
    code = """
import datetime, catchten.locale
say, day = catchten.locale.Language("it"), datetime.date(2027, 1, 4)
open("/work/said", "w").write(f"{say.name('points', 1)}, {say.weekday(day)} {say.day(day)}")
"""
    builder.run_python(tmp_path, code)
    assert (tmp_path / "said").read_text() == "1 punto, lun 4 gennaio"


def test_the_site_is_small_and_names_no_other_host_or_path(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 11_000_000
    for page in site.rglob("*.html"):
        assert not re.search(r'(src|href)="(https?:)?/', page.read_text()), page
    assert str(ROOT).encode() not in gzip.decompress((site / "python/app.bin").read_bytes())


def test_the_builder_says_what_is_missing_and_overwrites_nothing_else(tmp_path):
    (tmp_path / "letter.txt").touch()
    assert "holds other files" in catchten("site", tmp_path).stderr
    assert "Node.js" in catchten("site", tmp_path / "new", PATH=str(tmp_path)).stderr
    assert "is not a folder that" in catchten("serve", "--site", tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir() if path.name != "data"] == ["letter.txt"]
