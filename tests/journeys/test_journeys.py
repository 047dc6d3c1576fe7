"""The main ways through the site, in Firefox and in WebKit."""

import json
import re
from contextlib import closing

import pytest
from hosts import FileHost
from pages import ENTER, Page
from servers import Client, ProcessServer

from catchten.coach.puzzle_rating import fitting
from catchten.locale import catalogue

EN, IT = catalogue("en"), catalogue("it")
NEXT = "#sheet [data-key=next]"
SHORT = {"players": 2, "sides": 2, "target": 1}  # over at the first point
COMPILING = 200  # seconds: the coach's first answer on a new machine waits for its kernels
KEPT = """caches.open(`catchten files ${document.baseURI}`).then((cache) => cache.keys())
    .then((all) => { window.kept = all.map(({ url }) => url.split("/").pop()) });
    return window.kept"""


def files_of(site):
    return json.loads(re.search(r"listing: (.*}) }\)", (site / "sw.js").read_text())[1])


def open_lobby(me, name):
    me.visit().click("#friends")
    me.click("#new-table")
    me.answer_name(name)
    me.see("#felt", name)


def play_to_the_end(me):
    while True:
        me.see(f"#hand .legal, {NEXT}")
        if not me.count(NEXT):
            me.play()
        elif me.count(".verdict b"):
            return
        else:  # between two players, a deal can pass with no points
            me.click(NEXT)
            me.see_none("#sheet")


@pytest.mark.anywhere
def test_a_whole_game_ends_in_its_winner_and_a_rematch(newcomer):
    me = newcomer(size="phone").visit()
    me.see_painted(".fan .card")
    me.click("#change")
    me.click("#setup summary")
    me.fill("#setup-more input[type=number]", "1")
    me.click("#setup-done")
    me.see_none("#setup")
    me.click("#play")
    me.see("#hand .legal")
    assert (me.count(".seat"), len(me.hand())) == (4, 9)
    me.see_painted("#hand .card")
    me.play(animated=True)
    me.see_painted("#trick .card")
    play_to_the_end(me)
    me.see_painted(".seat .portrait:has(use)")
    first = me.address()
    me.click(NEXT)
    me.until(lambda: me.address() != first and len(me.hand()) == 9, "a new table")
    me.see_painted("#hand .card")


@pytest.mark.anywhere
def test_the_lesson_begins_in_italian(newcomer):
    me = newcomer(size="phone").visit()
    me.click(".site [hreflang]")
    me.see("#play", IT["home.play"])
    me.click("[data-lesson]")
    for tip, card in [("follow", "KS"), ("lead", "6S"), ("trump", "7H")]:
        me.see("#tip", IT[f"lesson.{tip}"])
        me.see_painted("#hand .card")
        assert me.play(".advised") == card


def test_friends_meet_in_the_lobby_and_play_a_card_each(newcomer, base_url):
    me = newcomer(**SHORT)
    open_lobby(me, "Ada")
    me.see("#lobby-link .qr")
    [link] = me.each("#lobby-link input", "one.value")
    with closing(Client(base_url)) as friend:
        assert friend.attend(link.split("/")[-1]).send("sit", seat=1, name="Nino") == "ack"
        me.see("#felt", "Nino")
        me.click("#start")
        friend.until(lambda: friend.table["deal"])
        for _ in range(2):
            if friend.sync().you["legal"]:
                theirs = friend.you["legal"][0]
                friend.play()
            else:
                mine = me.play()
        trick = friend.sync().table["deal"]["last_trick"]
        assert {card for _, card in trick["plays"]} == {mine, theirs}
    me.see_none("#trick .card")
    me.click("#last")
    me.see("#aside")
    assert set(me.each("#aside .card", "one.dataset.card")) == {mine, theirs}


@pytest.mark.anywhere
def test_a_shared_device_covers_the_hands_between_turns(newcomer):
    me, seen = newcomer(size="phone", **SHORT), set()
    open_lobby(me, "Ada")
    me.click("#lobby-add")
    me.answer_name("Nino")
    me.see("#felt", "Nino")
    me.click("#start")
    for _ in range(2):
        me.see("#call")
        me.see_painted("#hand .card")
        assert me.hand() == []
        me.click("#call")
        me.until(lambda: len(me.hand()) == 10, "the cards to be shown")
        seen.update(me.hand())
        me.play()
        assert me.hand() == []
    assert len(seen) == 20


def test_the_coach_gives_a_hint_and_reviews_the_deal_to_its_end(newcomer):
    play_with_the_coach(newcomer(**SHORT).visit())


def test_with_its_host_gone_the_site_plays_master_and_reviews_the_game(newcomer, site):
    # A host of its own: WebKit under automation is private, and drops an idle site's files.
    with FileHost(site) as host:
        me = newcomer(host.url, level="master", **SHORT).visit()
        wanted = {one["hash"] for one in files_of(site).values()}
        me.until(lambda: wanted <= set(me.run(KEPT) or ()), "the files to be fetched again", 90)
    me.reload()
    play_with_the_coach(me)


def test_python_starts_again_from_its_snapshot(driver, site):
    """A browser cannot be made to stop its worker, so this does in a page what the worker does."""
    script = """const [home, listing, code] = arguments, kept = new Map();
        globalThis.fetch = fetch.bind(window); // Firefox runs this outside the window
        const parts = ["python", "files", "xz"].map((name) => import(`${home}/${name}.js`));
        Promise.all(parts).then(async ([{ startPython }, { Files }, xz]) => {
            const files = new Files(document.baseURI, listing, xz.default.XzReadableStream);
            files.derived = (name) => kept.get(name);
            files.keepDerived = async (name, made) =>
                kept.set(name, new Response(await made.blob(), { headers: made.headers }));
            await startPython(files);
            const python = await startPython(files);
            window.told = [python.runPython(code), kept.get("memory").bodyUsed];
        }).catch((error) => { window.told = String(error); })"""
    code = "from catchten.tables.events import Setup; Setup.model_validate_json('{}').level"
    with FileHost(site) as host:
        page = Page(driver, host.url).visit("static/")
        page.run("history.replaceState(null, '', '..')")
        page.run(script, host.url + next(site.glob("worker-*")).name, files_of(site), code)
        assert page.until(lambda: page.run("return window.told"), "Python", 120) == ["expert", True]
        page.visit("about:blank")


def play_with_the_coach(me):
    me.click("#play")
    me.see("#hand .legal")
    me.click("#hint")
    me.see("#hand .advised", seconds=COMPILING)
    me.see("#tip b", EN[f"rank.{me.hand('.advised')[0][0]}"])
    me.play(".advised")
    play_to_the_end(me)
    me.click("#sheet [data-key=review]")
    me.see_painted("#board .card")
    me.see("#figures", seconds=COMPILING)
    opened = me.address()
    me.click("#forward")
    assert me.address() != opened


@pytest.mark.anywhere
def test_a_puzzle_is_solved_and_stays_solved(newcomer):
    me = newcomer(size="phone").visit("puzzles")
    me.click("a.primary")
    me.see_painted("#hand .card")
    me.click(f"[data-held='{fitting({}).answers[0]}']")
    me.see("#comment", EN["review.right"])
    me.visit("puzzles").see(".themes", "1 of")


@pytest.mark.anywhere
def test_the_path_leads_to_a_drill_and_to_a_duel(newcomer):
    me = newcomer(size="phone").visit("path")
    me.click("#count a.button")
    me.see("#task", EN["drill.watch.trumps_out"])
    me.visit("path").click("#catch [data-duel]")
    me.see("#tip", "Ada has played these")


@pytest.mark.anywhere
def test_the_score_pad_survives_a_reload_and_takes_a_correction(newcomer):
    def award(*sides, first=1):
        for row, side in enumerate(sides, first):
            me.click(f"#entry fieldset:nth-of-type({row}) label:nth-of-type({side + 1})")

    me = newcomer(size="phone", sides=2).visit("pad")
    for seat, name in enumerate(["Ada", "Bruno", "Carla", "Dino"], 1):
        me.fill(f"#names label:nth-child({seat}) input", name)
    me.type(ENTER)
    me.click("#enter")
    award(0, 0, 1)
    me.fill("#taken-0", "5")
    me.reload()
    me.see("#entry")
    assert me.each("#entry [type=number]", "one.value") == ["5", "4"]
    award(0, 0, first=4)
    me.click("#entry .primary")
    me.see_texts("tfoot td", ["28", "4"])
    me.click("#scores [data-key='0']")
    award(1, 1)
    me.click("#entry .primary")
    me.see_texts("tfoot td", ["7", "25"])


def test_the_private_link_brings_a_seat_to_a_browser_with_no_cookie(newcomer):
    me = newcomer(**SHORT).visit()
    me.click("#play")
    me.see("#hand .legal")
    table, hand = me.address(), me.hand()
    me.visit("device").click("#show")
    me.see("#link input")
    [link] = me.each("#link input", "one.value")

    me = newcomer().visit(table)
    me.see("#hand .watching")
    me.visit(link).click("#follow")
    me.click(".games a")
    me.until(lambda: me.hand() == hand, "the same hand")
    me.play()


def test_a_card_played_while_the_server_is_dead_counts_after_its_restart(newcomer, tmp_path):
    with ProcessServer("serve", "--database", tmp_path / "kill.db") as server:
        me = newcomer(server.url, **SHORT).visit()
        me.click("#play")
        me.see("#hand .legal")
        card = me.hand(".legal")[0]
        server.kill()
        me.click(f"[data-held='{card}']")
        me.see("#connection", EN["table.reconnecting"])
        server.start()
        me.see_none(f"[data-held='{card}']")
        me.play()
        assert len(me.hand()) == 8


def test_uncaught_errors_and_rejections_would_fail_a_journey(newcomer):
    me = newcomer().visit()
    me.run("delete History.prototype.pushState")  # which every dialog calls
    for button in ("#settings", "#change"):
        me.click(button)
        assert "TypeError" in me.until(me.driver.faults, "the error")[0]
