import hashlib
import shutil

import pytest
from hosts import FileHost
from playwright.sync_api import expect
from servers import ThreadServer
from services import eventually

from catchten.coach import puzzles

SHORT = {"setup": {"players": 2, "sides": 2, "target": 1, "level": "master"}}
SLOW = {"timeout": 90_000}


@pytest.fixture
def host(site):
    with FileHost(site) as running:
        yield running


def installed(me):
    me.page.wait_for_function("() => navigator.serviceWorker.controller", **SLOW)
    return me


def handed_over(me):
    me.page.wait_for_function("() => location.pathname.includes('/t/')", **SLOW)
    expect(me("#hand .legal").first).to_be_visible()


def play_a_card(me):
    held = len(me.hand())
    me.tap(card := me("#hand .legal").first.get_attribute("data-held"))
    expect(me("#hand button")).to_have_count(held - 1)
    return card


def stop_the_worker(me):
    session = me.context.new_cdp_session(me.page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")


def test_a_download_resumes_and_then_a_game_outlasts_the_host_and_the_worker(person, host):
    host.refuses = lambda path: path == "python/stdlib.zip.01"
    me = person(host.url, prefs=SHORT, locale="it-IT").visit()
    expect(me("#install")).to_contain_text("Il download si è fermato", **SLOW)
    me.settle()("#play").click()
    expect(me("#hand .legal").first).to_be_visible()
    host.refuses = lambda _: False
    handed_over(me)
    assert host.asked.count("python/app.bin.00") == host.asked.count("python/stdlib.zip.00") == 1
    host.stop()

    tab = me.second_tab()
    me.tap(card := me("#hand .legal").first.get_attribute("data-held"))
    for page in (me, tab):
        expect(page("#hand button")).to_have_count(9)
    tab.page.close()
    stop_the_worker(me)
    me.visit()
    me("#going .games a").click(**SLOW)
    expect(me("#hand button")).to_have_count(9)
    assert card not in me.hand()
    stop_the_worker(me)  # under the open table
    me.finish()
    me.settle().press("Analisi")
    expect(me("#board #comment :is(.grade, p):not(:empty)").first).to_be_visible(**SLOW)
    me.visit("games")
    with me.page.expect_download() as download:
        me.settle()("#export").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    assert me.violations() == []
    host.start()


def test_a_new_version_is_taken_whole_between_games_and_opens_them(person, host, site, tmp_path):
    me = installed(person(host.url, prefs=SHORT).visit())
    me.settle()("#play").click()
    handed_over(me)
    hand, home = me.hand(), me.second_tab()

    shutil.copytree(site, new := tmp_path / "new")
    style = new / "static/core/base.css"
    old, changed = style.read_bytes(), style.read_bytes() + b":root { --version: 2; }"
    hashes = [hashlib.sha256(one).hexdigest() for one in (old, changed)]
    (new / "sw.js").write_text((new / "sw.js").read_text().replace(*hashes))
    host.folder, host.asked = new, []

    def state():
        home.visit()
        return home.page.evaluate(
            """async () => {
                const made = await navigator.serviceWorker.ready;
                await made.update();
                while (made.installing) await new Promise((done) => setTimeout(done, 20));
                const style = getComputedStyle(document.documentElement);
                return [Boolean(made.waiting), style.getPropertyValue("--version")];
            }"""
        )

    assert state() == [False, ""]  # the host has the new worker, but not yet its file
    style.write_bytes(changed)
    assert state() == state() == [True, ""]  # it waits for the table
    assert not [path for path in host.asked if path.startswith("python/")]
    table = me.page.url
    me.page.close()
    home.visit().settle()("#friends").click()
    home.page.wait_for_timeout(2500)
    expect(home("#with-friends")).to_be_visible()  # no update closes a dialog
    home.page.keyboard.press("Escape")
    version = "() => getComputedStyle(document.documentElement).getPropertyValue('--version')"
    home.page.wait_for_function(version, **SLOW)
    home.page.goto(table)
    expect(home("#hand button")).to_have_count(10, **SLOW)
    assert home.hand() == hand
    assert home.page.evaluate("navigator.storage.estimate()")["usage"] < 90e6


def test_a_full_store_is_told_and_dropped_files_come_back(person, host):
    me = installed(person(host.url, prefs=SHORT).visit())
    me.settle()("#play").click()
    handed_over(me)
    tools, origin = me.context.new_cdp_session(me.page), {"origin": me.page.evaluate("origin")}
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    me.page.wait_for_timeout(30_000)  # for so long Chromium remembers that there was room
    me.tap(me("#hand .legal").first.get_attribute("data-held"))
    expect(me("#connection")).to_contain_text("storage is full")
    expect(me("#hand button")).to_have_count(10)
    tools.send("Storage.overrideQuotaForOrigin", origin)
    expect(me("#hand button")).to_have_count(9)

    me.page.evaluate(
        """async (hash) => {
            const cache = await caches.open(`catchten files ${document.baseURI}`);
            await cache.delete(`by-hash/${hash}`);
        }""",
        hashlib.sha256((host.folder / "static/pad/pad.css").read_bytes()).hexdigest(),
    )
    host.refuses, host.asked = lambda _: True, []
    expect(me.visit()("#install")).to_contain_text("has not kept all")
    host.refuses, host.asked = lambda _: False, []
    me.visit()
    eventually(lambda: "static/pad/pad.css" in host.asked)


def test_a_challenges_link_opens_in_a_browser_that_has_never_been_here(person, host):
    me, friend = installed(person(host.url, prefs=SHORT).visit()), person(host.url)
    me.settle().with_friends("#new-challenge")
    me.settle().page.get_by_role("group", name="Deals").get_by_label("2", exact=True).click()
    me.press("Make the link")
    friend.page.goto(me("#link input").input_value(**SLOW))
    expect(friend("#begin")).to_be_visible(**SLOW)
    expect(friend.page).to_have_url(me.page.url)
    friend.page.reload()
    expect(friend("#begin")).to_be_visible()
    form = f"<form method=post action={host.url}api/me/erase></form>"
    other = me.context.new_page()
    other.set_content(form)
    other.evaluate("document.forms[0].submit()")
    expect(me.visit("games")(".games a")).to_have_count(1)
    friend.page.evaluate("location.hash = 'broken'")  # as when a reply is opened in this tab
    expect(friend("#starting")).to_contain_text("incomplete or damaged")


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("delete Navigator.prototype.serviceWorker", "cannot run the game"),
        ("WebAssembly.validate = () => false", "cannot run the game"),
        (
            "ServiceWorkerContainer.prototype.register = () => { throw FORBIDDEN }",
            "does not let the site store",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_and_still_gets_the_rules(person, host, script, told):
    me = person(host.url)
    me.context.add_init_script(
        f"const FORBIDDEN = new DOMException('', 'SecurityError'); try {{ {script} }} catch {{}}"
    )
    expect(me.visit()("#install")).to_contain_text(told)
    me.settle()("a[href=rules]").click()
    expect(me(".prose .card").first).to_be_visible()


def test_a_server_with_the_site_leads_to_it_once_it_is_gone(person, site, tmp_path):
    with ThreadServer(tmp_path / "db", static_site=site) as server:
        me = person(server.url, prefs=SHORT).visit()
        both = """async () => {
            const ready = async () => (await navigator.serviceWorker.getRegistrations())
                .filter((one) => one.active?.state === "activated").length === 2;
            while (!(await ready())) await new Promise((done) => setTimeout(done, 50));
        }"""
        me.page.evaluate(both)
    me.visit("games")
    expect(me("#install")).to_contain_text("The server cannot be reached")
    me.settle()("#play").click()
    expect(me("#hand .legal").first).to_be_visible(**SLOW)


def without_python(host):
    host.refuses = lambda path: path.startswith("python/")


def test_a_first_deal_is_played_with_no_python_and_a_closed_tab_loses_no_card(person, host):
    without_python(host)
    me = person(host.url, prefs={"face": "fox", "setup": {"sides": 2, "target": 99}}).visit()
    me.settle()("#play").dblclick()
    expect(me("#hand .legal").first).to_be_visible()
    tab = me.second_tab()
    play_a_card(me)
    me.settle()("#undo").click()
    expect(me("#hand button")).to_have_count(9)
    play_a_card(me)
    expect(tab("#hand button")).to_have_count(8)
    assert me("#install").count() == 0
    assert me.violations() == []
    hand = me.hand()
    me.page.close()
    tab.visit().settle().press("Carry on")
    expect(tab("#hand .legal").first).to_be_visible()
    assert tab.hand() == hand
    while not tab("#install").count():  # up to the last card, which needs the service
        tab.step()
    host.refuses = lambda _: False
    while not tab("#sheet").count():
        tab.page.evaluate("document.querySelector('#hand .legal:not(.chosen)')?.click()")
        tab.page.wait_for_timeout(100)
    expect(tab(".par")).to_contain_text("worth")
    assert "/t/" in tab.page.url  # under a dialog too, so that a reload comes back here
    tab.settle().press("Next deal")
    expect(tab("#table")).to_contain_text("Deal 2")

    # At a cold start the home page is the player's own at once, and so is a new game.
    expect(tab.visit()("#going li")).to_have_count(1)
    tab.page.wait_for_timeout(1500)
    stop_the_worker(tab)
    assert 'id="going"' in tab.page.goto(host.url).text()
    tab.settle()("#play").click()
    handed_over(tab)
    expect(tab.visit()("#going li")).to_have_count(2)


def test_the_first_lesson_begins_with_no_python_even_if_it_is_asked_for_before_the_scripts(
    person, host
):
    without_python(host)
    me, held = person(host.url, locale="it-IT"), []
    me.page.route("**/site.js", lambda route: held.append(route))
    me.page.goto(host.url + "index.it.html", wait_until="commit")
    me.page.wait_for_timeout(500)
    me("[data-lesson]").click()
    held[0].continue_()
    me.page.unroute("**/site.js")
    expect(me("#hand .advised")).to_have_attribute("data-held", "KS")
    me.tap("6S")
    expect(me("#toast")).to_contain_text("Re di Picche")
    me.tap("KS")
    expect(me("#hand .advised")).to_have_attribute("data-held", "6S")
    me.page.reload()
    expect(me("#hand .advised")).to_have_attribute("data-held", "6S")
    me.page.go_back()
    expect(me("#early")).to_be_visible()
    me.page.go_forward()
    expect(me("#hand .advised")).to_have_attribute("data-held", "6S")


def test_a_metered_connection_is_asked_first_and_a_puzzles_address_opens_for_a_newcomer(
    person, host
):
    me = person(host.url)
    me.context.add_init_script(
        "Object.defineProperty(navigator.connection, 'type', {value: 'cellular'})"
    )
    expect(me.visit()("#fetch")).to_be_visible()
    me.settle()("#play").click()
    expect(me("#hand .legal").first).to_be_visible()
    assert "sw.js" not in host.asked
    puzzle = next(iter(puzzles.collection()))
    expect(me.visit(f"puzzles/{puzzle}")("#task")).to_be_visible(**SLOW)
    assert me.page.url == f"{host.url}puzzles/{puzzle}"
    me.visit("today")("#begin").wait_for(**SLOW)
    me.page.wait_for_url("**/c/#*")  # an address that any file host knows
    link = me.page.url
    me.visit().settle()("#friends").click()
    me("#code").fill(f"Beat this! {link}")
    me.page.keyboard.press("Enter")
    expect(me("#begin")).to_be_visible()
