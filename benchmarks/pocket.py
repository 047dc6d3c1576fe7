"""The static site in Chromium: its size, its waits and its memory. For Linux.

    python benchmarks/pocket.py FOLDER [--slower N] [--match DEALS]

`--slower` lets the browser's pages and workers run only 1/N of the time, which unlike Chromium's
own throttle reaches the service worker too.
"""

import argparse
import gzip
import os
import re
import shutil
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright
from slow_host import SlowHost

from catchten import Card, Game, Rules, bots, records

# The same text runs natively and in the browser.
_TIMED = """
import time
from catchten import Game, Rules, bots
def timed(seed):
    game, views, master = Game(Rules(4, 2)).deal(seed), [], bots.create("master", 1)
    while game.turn is not None:
        views.append(game.view(game.turn))
        game = game.play(bots.create("beginner").choose(views[-1]))
    began = time.perf_counter()
    for view in views:
        master.choose(view)
    return time.perf_counter() - began
def choose(text, seed):
    from catchten import records
    game = records.loads(text).game
    return str(bots.create("master", seed).choose(game.view(game.turn)))
"""
_PYTHON = """async ([home, code]) => {
    const { startPython } = await import(`./${home}/python.js`);
    const { Files } = await import(`./${home}/files.js`);
    const Xz = (await import(`./${home}/xz.js`)).default.XzReadableStream;
    const listing = (await (await fetch("sw.js")).text()).match(/listing: (.*) }\\);/)[1];
    const files = new Files(location.href, JSON.parse(listing), Xz);
    window.python = await startPython(files);
    python.runPython(code);
}"""
_WATCH = """window.longest = 0;
    let last = performance.now();
    setInterval(() => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    }, 20);"""
_THINK = """window.waited = 0;
    let thought = 0;
    setInterval(() => {
        waited += 0.1 * Boolean(document.querySelector("#install, #connection:not(:empty)"));
        const card = document.querySelector("#hand .legal:not(.chosen)");
        thought = card ? thought + 0.1 : 0;
        if (thought >= 5) card.click();
    }, 100);"""
_STEP = """() => document.querySelector(".verdict b") || void document.querySelector(
    "dialog[open] [data-key=next], #hand .legal:not(.chosen)")?.click()"""


def renderers(profile: str) -> Iterator[Path]:
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (process / "cmdline").read_text()
            if "--type=renderer" in command and profile in command:
                yield process


@contextmanager
def browser(playwright: Playwright, profile: str, slower: int = 1) -> Iterator[BrowserContext]:
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=shutil.which("chromium"),
        args=["--disable-gpu", "--no-proxy-server"],
    )
    done = threading.Event()

    def throttle() -> None:
        while slower > 1 and not done.is_set():
            pids = [int(one.name) for one in renderers(profile)]
            for sign, seconds in [
                (signal.SIGSTOP, 0.005 * (slower - 1)),
                (signal.SIGCONT, 0.005),
            ] * 5:
                for pid in pids:
                    with suppress(OSError):
                        os.kill(pid, sign)
                time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        context.set_default_timeout(600_000)
        yield context
    finally:
        done.set()
        thread.join()
        context.close()


def first_hand(page: Page, url: str) -> float:
    began = time.perf_counter()
    page.goto(url)
    page.evaluate("document.querySelector('#play').click()")
    page.wait_for_function("document.querySelector('#hand .legal')", polling=20)
    return time.perf_counter() - began


def sizes(playwright: Playwright, folder: Path, url: str) -> None:
    with tempfile.TemporaryDirectory() as profile, browser(playwright, profile) as context:
        page, asked = context.new_page(), {"index.html"}
        page.on("request", lambda request: asked.add(request.url.removeprefix(url) or "index.html"))
        page.goto(url)
        home = [(folder / path).read_bytes() for path in asked]
    every = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    for name, files in (("home page", home), ("everything", every)):
        packed = sum(len(gzip.compress(one, 6)) for one in files)
        print(f"{name}: {sum(map(len, files)) / 1e3:,.0f} KB, compressed {packed / 1e3:,.0f} KB")


def first_visit(playwright: Playwright, folder: Path) -> None:
    """Follow a link on a slow line, and play a first deal at 5 s a card."""
    host = SlowHost(folder, kbits=1600, delay=0.15)
    with tempfile.TemporaryDirectory() as profile, browser(playwright, profile) as context:
        page, began = context.new_page(), time.perf_counter()
        print(f"first visit, to a card that can be played: {first_hand(page, host.url):.1f} s")
        page.evaluate(_THINK)
        page.wait_for_url("**/t/*", wait_until="commit")
        print(f"  to Python having the game: {time.perf_counter() - began:.0f} s")
        page.locator("#sheet").wait_for()
        print(f"  to the end of the deal: {time.perf_counter() - began:.0f} s")
        print(f"  of which waiting for the download: {page.evaluate('waited'):.1f} s")


def waits(playwright: Playwright, url: str, slower: int) -> None:
    with tempfile.TemporaryDirectory() as profile:
        with browser(playwright, profile) as context:
            context.add_init_script(
                """localStorage.catchten ??= '{"speed":"fast","setup":{"level":"master"}}'"""
            )
            first_hand(page := context.new_page(), url)
            page.wait_for_url("**/t/*", wait_until="commit")
            page.wait_for_timeout(2000)
        times = []
        for _ in range(5):  # a new browser each time, so that nothing is in memory
            with browser(playwright, profile, slower) as context:
                time.sleep(1)
                times.append(first_hand(context.new_page(), url))
        print(f"returning, to a card that can be played: {statistics.median(times):.2f} s")
        with browser(playwright, profile, slower) as context:
            first_hand(page := context.new_page(), url)
            game_and_review(page, profile)


def game_and_review(page: Page, profile: str) -> None:
    page.evaluate(_WATCH)
    page.wait_for_function(_STEP, polling=100)
    print(f"in a game the page's longest pause is {page.evaluate('longest'):.0f} ms")
    page.evaluate("document.querySelector('[data-key=review]').click()")
    page.locator("#figures").wait_for(state="attached")
    print(f"  its process has {memory(profile, 'RssAnon')} MB of its own", end="")
    page.context.new_cdp_session(page).send("HeapProfiler.collectGarbage")
    time.sleep(1)
    print(f", and {memory(profile, 'RssAnon')} MB once the page's garbage is collected")
    print(f"  with the browser's shared code, at most {memory(profile, 'VmHWM')} MB")


def memory(profile: str, field: str) -> int:
    states = [(one / "status").read_text() for one in renderers(profile)]
    return max(int(re.findall(rf"{field}:\s+(\d+)", one)[0]) for one in states) >> 10


def master(playwright: Playwright, folder: Path, url: str, deals: int) -> None:
    native: dict[str, Any] = {}
    exec(_TIMED, native)
    with tempfile.TemporaryDirectory() as profile, browser(playwright, profile) as context:
        page = context.new_page()
        page.goto(url + "static/icon.svg")  # a page that starts no worker
        page.evaluate("url => history.replaceState(null, '', url)", url)
        page.evaluate(
            _PYTHON.replace("`./", f"`{url}"), [next(folder.glob("worker-*")).name, _TIMED]
        )

        def there(name: str, *arguments: object) -> Any:
            return page.evaluate(
                "([name, rest]) => python.globals.get(name)(...rest)", [name, arguments]
            )

        pairs = [(there("timed", seed), native["timed"](seed)) for seed in range(7)][1:]
        ratio = sum(one for one, _ in pairs) / sum(one for _, one in pairs)
        print(f"a card from master: {ratio:.1f} times native")
        margins = [
            statistics.fmean(duplicate(there, seed, side) for side in (0, 1))
            for seed in range(deals)
        ]
        if margins:
            reach = 1.96 * statistics.stdev(margins) / deals**0.5
            print(f"against the native master: {statistics.fmean(margins):+.2f} ± {reach:.2f}")


def duplicate(there: Any, seed: int, side: int) -> float:
    game = Game(Rules(4, 2)).deal(16_000 + seed)
    while (seat := game.turn) is not None:
        if seat % 2 == side:
            card = Card.parse(
                there("choose", records.dumps(records.Record(game, tuple("ABCD"))), seed)
            )
        else:
            card = bots.create("master", seed).choose(game.view(seat))
        game = game.play(card)
    return game.scores[0].margin(side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--slower", type=int, default=1)
    parser.add_argument("--match", type=int, default=0)
    asked = parser.parse_args()
    url = SlowHost(asked.folder).url
    with sync_playwright() as playwright:
        sizes(playwright, asked.folder, url)
        waits(playwright, url, asked.slower)
        if asked.slower == 1:
            first_visit(playwright, asked.folder)
            master(playwright, asked.folder, url, asked.match)


if __name__ == "__main__":
    main()
