import gzip
import io
import json
import lzma
import re
import zipfile

from helpers import ROOT, catchten, whole_game

from catchten import Rules, records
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
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 8_000_000
    for page in site.rglob("*.html"):
        assert not re.search(r'(src|href)="(https?:)?/', page.read_text()), page
    assert (
        str(ROOT).encode() not in unpacked(site, "app.bin") + (site / "static/site.js").read_bytes()
    )


def unpacked(site, name):
    pieces = sorted(site.glob(f"python/{name}.*"))
    return lzma.decompress(b"".join(piece.read_bytes() for piece in pieces))


TOUR = """
import asyncio, json, random, traceback
from catchten.offline import worker
from catchten.offline.routes import ROUTES
worker.prepare()

class Disk(dict):
    async def read(self, prefix):
        return {key: self[key] for key in sorted(self) if key.startswith(prefix)}
    async def write(self, new, changed, deleted):
        self.update({**new, **changed})

store = await worker.DeviceStore.open(Disk(), random.Random(1))
app = worker.App(store, worker.Site("https://site.test/", None), worker.Clock(), random.Random(1))
async def ask(path, body=None, language="it"):
    sent = body if isinstance(body, bytes) else json.dumps(body).encode()
    answer = await app.answer("GET" if body is None else "POST", path, sent, language)
    assert answer.status < 500, path
    return json.loads(answer.body) if answer.body[:1] == b"{" else answer.body

game = open("/work/game.toml").read()
for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
    review = (await ask("/api/reviews", game.replace("Ada", "Niccolò").encode(encoding)))["id"]
for bad in (b"\\x81\\x8d", b"format = "):
    assert (await ask("/api/reviews", bad))["code"]
await ask(f"/api/reviews/{review}/deals/0")
table = (await ask("/api/tables", {"start": True}))["id"]
await ask("/api/tables", {"setup": {"players": "many"}})
made = (await ask("/api/challenges", {"deals": 1}))["id"]
link = (await ask(f"/api/challenges/{made}/link"))["url"]
await ask("/api/challenges/received", {"text": link.split("#")[1]})
await ask("/api/me/import", await ask("/api/me/export?zone=Europe/Rome"))
await ask("/api/me/import", b"PK")
for path in [one.path for one in ROUTES if one.method == "GET" and "{" not in one.path]:
    await ask(path)
for path in (f"/t/{table}", f"/review/{review}", f"/c/{made}", "/c/2026-01-01", "/nowhere"):
    await ask(path, language="en")
try:
    store.missing
except AttributeError as error:
    app.context.runner.report("tour", error)
    traceback.format_exception(error)
files = [str(getattr(one, "__file__", "")) for one in list(sys.modules.values())]
open("/work/loaded", "w").write(json.dumps(files))
"""


def test_every_module_that_a_tour_of_the_app_loads_is_shipped(site, tmp_path):
    builder.assemble_app(tmp_path / "app")
    record = records.Record(whole_game(Rules(2), 1), ("Ada", "Bruno"))
    (tmp_path / "game.toml").write_text(records.dumps(record))
    builder.run_python(tmp_path, TOUR)
    shipped = zipfile.ZipFile(io.BytesIO(unpacked(site, "stdlib.zip"))).namelist()
    shipped += json.loads(unpacked(site, "app.bin").partition(b"\n")[0])
    files = json.loads((tmp_path / "loaded").read_text())
    loaded = {re.sub(r".*(\.zip|/work/app)/", "", one) + "c" for one in files if one[-3:] == ".py"}
    assert len(loaded) > 300
    assert sorted(loaded - set(shipped)) == []


def test_the_builder_says_what_is_missing_and_overwrites_nothing_else(tmp_path):
    (tmp_path / "letter.txt").touch()
    assert "holds other files" in catchten("site", tmp_path).stderr
    assert "Node.js" in catchten("site", tmp_path / "new", PATH=str(tmp_path)).stderr
    assert "is not a folder that" in catchten("serve", "--site", tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir() if path.name != "data"] == ["letter.txt"]
