"""A person at a browser."""

import copy
import json
import os
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from servers import needs, new_token

expect.set_options(timeout=20_000)
SIZES = {"small": (320, 568), "phone": (390, 844), "sideways": (844, 390), "desk": (1440, 900)}
# The client does not pause for a tab that nobody sees.
UNSEEN = "Object.defineProperty(document, 'hidden', { get: () => true })"
# With no GPU, painting is a quarter of a test's work. The page is laid out and pressed as ever.
UNPAINTED = """const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { opacity: 0 } body { background: none }");
    document.adoptedStyleSheets = [sheet]"""
STEP = """async () => {
    const asked = "dialog[open] [data-key=next]:not([aria-disabled=true]), "
        + "#hand .legal:not(.chosen), body:not(:has(dialog[open])) #call:not([hidden])";
    for (let look = 0; look < 5; look++) {
        await new Promise((done) => setTimeout(done, 10));
        if (document.querySelector(".verdict b")) return false;
        const next = document.querySelector(asked);
        if (next) return next.click(), true;
    }
    return true;
}"""

# Starting processes and threads is much of the cost of opening a page.
_FEWER_PROCESSES = [
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess,ProactivelySwapBrowsingInstance",
    "--disable-software-rasterizer",
    "--disable-gpu-compositing",
    "--num-raster-threads=1",
]


def launch(chromium, hosts="MAP whist.test 127.0.0.1"):
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
    flags += _FEWER_PROCESSES
    flags.append("--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering --no-maglev --no-turbofan")
    flags.append(f"--host-resolver-rules={hosts}")
    # The shell is Chromium without its own windows, and opens a page in half the time.
    usual = "chromium-headless-shell" if shutil.which("chromium-headless-shell") else "chromium"
    program = needs(os.environ.get("CHROMIUM", usual))
    return chromium.launch(executable_path=program, args=flags)


class Person:
    def __init__(self, browser, url, token=None, size="phone", hurry=True, prefs=None, **options):
        self.url, self.token, self.faults = url, token or new_token(), []
        viewport = dict(zip(("width", "height"), SIZES.get(size, size), strict=True))
        options = {"locale": "en-GB", "reduced_motion": "reduce" if hurry else None, **options}
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.add_cookies([{"name": "catchten", "value": self.token, "url": url}])
        kept = json.dumps(json.dumps(prefs or {}))
        self.context.add_init_script(f"try {{ localStorage.catchten ??= {kept} }} catch {{}}")
        if hurry:
            self.context.add_init_script(f"{UNSEEN}; {UNPAINTED}")
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_fault)

    def _note_policy_fault(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def __call__(self, selector):
        return self.page.locator(selector)

    def second_tab(self):
        other = copy.copy(self)
        other.page = self.context.new_page()
        other.page.goto(self.page.url)
        return other

    def visit(self, path=""):
        self.page.goto(self.url + path)
        return self

    def sit(self, table_id):
        self.visit(f"t/{table_id}")
        expect(self(".seat").first).to_be_visible()
        self.page.evaluate("Promise.all(document.getAnimations().map(one => one.finished))")
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()

    def settle(self):
        """Wait, as a person does, until the page takes presses again."""
        ready = "() => !document.querySelector('[data-guarded]')"
        self.page.wait_for_function(ready, polling=30)
        return self

    def key(self, selector, key="Enter"):
        self(selector).wait_for()
        self.settle()(selector).press(key)

    def game_file(self):
        path = self.page.url.split("?")[0].replace("/t/", "/api/tables/")
        return self.page.request.get(f"{path}/file").text()

    def with_friends(self, way="#new-table"):
        self("#friends").click()
        self(way).click()

    def answer_name(self, name):
        self("#ask-name input").fill(name)
        self.page.keyboard.press("Enter")

    def hand(self):
        return self("#hand button").evaluate_all("all => all.map(one => one.dataset.held)")

    def tap(self, card):
        # A player may tap a card that is marked as unplayable, to be told why.
        self.settle()(f"[data-held='{card}']").click(position={"x": 10, "y": 20}, force=True)

    def step(self):
        """Do what the table asks next, waiting a moment for it. Returns False at the end."""
        return self.page.evaluate(STEP)

    def finish(self):
        self(".seat").first.wait_for()
        while self.step():
            pass

    def violations(self):
        loaded = self.page.evaluate("document.adoptedStyleSheets = [], 'axe' in window")
        found = (Axe("0") if loaded else Axe()).run(self.page).response["violations"]
        return [(one["id"], [node["html"] for node in one["nodes"]]) for one in found]
