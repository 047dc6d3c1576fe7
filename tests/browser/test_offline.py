import hashlib
import shutil

import pytest
from hosts import FileHost
from playwright.sync_api import expect
from servers import ThreadServer
from services import eventually

SHORT = {"setup": {"players": 2, "sides": 2, "target": 1, "level": "master"}}
SLOW = {"timeout": 90_000}


@pytest.fixture
def host(site):
    with FileHost(site) as running:
        yield running


def installed(me):
    me.page.wait_for_function("() => navigator.serviceWorker.controller", **SLOW)
    return me


def stop_the_worker(me):
    session = me.context.new_cdp_session(me.page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")


def test_a_download_resumes_and_then_a_game_outlasts_the_host_and_the_worker(person, host):
    host.refuses = lambda path: path == "python/stdlib.bin"
    me = person(host.url, prefs=SHORT, locale="it-IT").visit()
    expect(me("#install")).to_contain_text("Il download si è fermato", **SLOW)
    me.settle()("#play").click()
    host.refuses = lambda _: False
    expect(me("#hand .legal").first).to_be_visible(**SLOW)
    assert host.asked.count("python/app.bin") == 1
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
    expect(me("#hand .legal").first).to_be_visible(**SLOW)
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
    assert "python/app.bin" not in host.asked
    table = me.page.url
    me.page.close()
    home.visit()
    version = "() => getComputedStyle(document.documentElement).getPropertyValue('--version')"
    home.page.wait_for_function(version, **SLOW)
    home.page.goto(table)
    expect(home("#hand button")).to_have_count(10, **SLOW)
    assert home.hand() == hand


def test_a_full_store_is_told_and_dropped_files_come_back(person, host):
    me = installed(person(host.url, prefs=SHORT).visit())
    me.settle()("#play").click()
    expect(me("#hand .legal").first).to_be_visible(**SLOW)
    [worker] = me.context.service_workers
    worker.evaluate(
        """() => {
            const { add } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.add = function (...given) {
                if (globalThis.full) throw new DOMException("", "QuotaExceededError");
                return add.apply(this, given);
            };
            globalThis.full = true;
        }"""
    )
    me.tap(me("#hand .legal").first.get_attribute("data-held"))
    expect(me("#connection")).to_contain_text("storage is full")
    expect(me("#hand button")).to_have_count(10)
    worker.evaluate("globalThis.full = false")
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
    friend.visit().visit("c/#broken")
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
