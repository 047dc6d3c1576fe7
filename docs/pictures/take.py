"""Take the manual's pictures from the running game.

PYTHONPATH=tests uv run --with pillow python docs/pictures/take.py
"""

import io
import tempfile
from pathlib import Path

from browsing import Person, launch
from helpers import play_randomly, whole_game
from PIL import Image
from playwright.sync_api import sync_playwright
from servers import ThreadServer, lay_table

from catchten import Game, Rules, bots

HERE, PAIRS, GAP = Path(__file__).parent, Rules(4, 2), 24
FAMILY = ["Anna", "Bruno", "Carla", "Dario"]
BOTS = ["Anna", "Bruno", "Basil", "Boris"]


def shot(me, selector):
    me(selector).first.wait_for()
    me.page.wait_for_timeout(1200)
    return Image.open(io.BytesIO(me.page.screenshot()))


def save(name, *shots):
    """Put screenshots side by side."""
    width = sum(one.width + GAP for one in shots) - GAP
    strip, left = Image.new("RGB", (width, shots[0].height), "white"), 0
    for one in shots:
        strip.paste(one, (left, 0))
        left += one.width + GAP
    strip.quantize(255, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)


def under_way(seed):
    """Return a game in its third trick, with seat 0 to play to some cards."""
    game, bot = Game(PAIRS).deal(seed), bots.create("casual", 1)
    while len(game.last_deal.plays) < 9 or game.turn or len(game.last_deal.plays) % 4 < 2:
        game = game.play(bot.choose(game.view(game.turn)))
    return game


def take(server, person):
    def table(game, *people, names=BOTS, **setup):
        tokens = (one.token for one in people)
        return lay_table(server.store, game, *tokens, names=names, level="casual", **setup)

    for name, locale in (("game", "en-GB"), ("game.it", "it-IT")):
        me = person(locale=locale)
        home = shot(me.visit(), "#play")
        playing = shot(me.sit(table(under_way(3), me)), "#hand .legal")
        save(name, home, playing, shot(me.sit(table(whole_game(PAIRS, 4), me)), ".par:not(:empty)"))

    me = person()
    path = shot(me.visit("path"), ".chapters")
    me("[data-lesson=save]").click()
    lesson = shot(me, "#hand .advised")
    me.sit(table(play_randomly(Game(PAIRS).deal(5), 1, 36), me)).key("[data-key=review]")
    me.page.wait_for_timeout(3000)
    me.page = me.context.pages[-1]
    save("learning", path, lesson, shot(me, "#comment .grade"))

    me = person()
    today = shot(me.visit("today"), "#begin")
    me.key("#begin")
    while not me("#sheet").count():
        me.page.evaluate("document.querySelector('#hand .legal:not(.chosen)')?.click()")
        me.page.wait_for_timeout(100)
    save("today", today, shot(me, ".bars:not(:has-text('…'))"))

    people = [person(prefs={"name": name, "face": "fox"}) for name in FAMILY]
    me = people[0].visit()
    me.settle().with_friends()
    me.answer_name("Anna")
    lobby = shot(me, "#lobby")
    finished = table(whole_game(PAIRS, 4), *people, names=FAMILY)
    record = shot(me.visit(f"friends/{finished}"), "#again")
    me.visit("pad")
    for field, name in zip(me("#names input").all(), FAMILY, strict=True):
        field.fill(name)
    me.key("#names input >> nth=0")
    me.key("#enter")
    save("friends", lobby, record, shot(me, "#entry"))

    screen = person(size=(1280, 720))
    screen.visit(f"t/{table(under_way(3), *people, names=FAMILY)}?screen=true")
    save("screen", shot(screen, "#trick .card"))


with (
    tempfile.TemporaryDirectory() as folder,
    ThreadServer(Path(folder, "db")) as running,
    sync_playwright() as playwright,
    launch(playwright.chromium) as browser,
):
    running.hosting.public_url = running.url
    usual = {"size": (360, 680), "hurry": False, "prefs": {"speed": "fast"}}
    take(running, lambda **options: Person(browser, running.url, **usual | options))
