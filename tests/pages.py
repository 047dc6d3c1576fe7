"""A page in any browser that `drivers` can start, worked with the real mouse and keys."""

import json

from browsing import UNSEEN
from drivers import DriverError, poll

# A window will not go as narrow as a phone: WebKit stops near 450 pixels and Firefox at 500.
SIZES = {"phone": (390, 844), "desk": (1280, 800)}
ENTER, END, BACKSPACE = "\ue007", "\ue010", "\ue003"

READY = """document.readyState === "complete"
    && !document.querySelector("[data-guarded]")"""
SHOWN = """const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (one) => one.checkVisibility({ visibilityProperty: true, opacityProperty: true }));
"""
# Cards overlap, so the middle of one may belong to its neighbour, or to one that is yet to land.
AIM = f"""
const [target] = shown(arguments[0]);
if (!target || !({READY})) return null;
const moving = (one) => one.playState === "running" && one.effect.getTiming().iterations < Infinity;
if (target.parentElement.getAnimations({{ subtree: true }}).some(moving)) return null;
for (const scroll of [false, true]) {{
  if (scroll) target.scrollIntoView({{ block: "center", behavior: "instant" }});
  const box = target.getBoundingClientRect();
  for (const across of [0.5, 0.25, 0.1]) {{
    const x = Math.round(box.x + across * box.width), y = Math.round(box.y + box.height / 2);
    if (target.contains(document.elementFromPoint(x, y))) return {{ x, y }};
  }}
}}
return null;
"""
# Drawing every frame without a GPU is slow.
STILL = f"""if (document.hidden) return;
{UNSEEN};
Element.prototype.animate = () => {{}};
document.styleSheets[0].insertRule("* {{ transition: none !important }}");
document.body.style.background = "none";
"""


class Page:
    """Elements are named by CSS selectors, and only those that are shown count."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def run(self, script, *args):
        """None if the page was left while the script was on its way."""
        try:
            return self.driver.send("ExecuteScript", script=SHOWN + script, args=args)
        except DriverError as error:
            if "unload" in str(error):
                return None
            raise

    def visit(self, path=""):
        self.driver.send("Navigate", url=path if ":" in path else self.url + path)
        return self

    def reload(self):
        """Not WebDriver's Refresh, which in Firefox goes past the service worker."""
        self.run("window.stale = true; location.reload()")
        self.until(lambda: self.run(f"return !window.stale && {READY}"), "the reload")

    def address(self):
        return self.run("return location.href")

    def start_afresh(self, **prefs):
        """Become a stranger to the site, with these settings."""
        self.visit("rules/?lang=en")
        self.driver.send("DeleteAllCookies")
        if self.count("body[data-on-device]"):
            self.until(
                lambda: self.run("return !!navigator.serviceWorker.controller"), "the site", 90
            )
            self.run("fetch('api/me/erase', { method: 'POST' }).then(() => (window.erased = true))")
            self.until(lambda: self.run("return window.erased"), "Python", 90)
        self.run("localStorage.clear(); localStorage.catchten = arguments[0]", json.dumps(prefs))
        return self.visit("about:blank")

    def resize(self, width, height):
        """Size the window so that the page in it has this size, if the browser allows."""
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.send("SetWindowRect", width=width + frame[0], height=height + frame[1])

    def each(self, selector, expression):
        """The value of a script's `expression` for every `one` of the elements."""
        script = f"return shown(arguments[0]).map((one) => {expression})"
        return self.run(script, selector) or []

    def texts(self, selector):
        return self.each(selector, "one.textContent")

    def count(self, selector):
        return len(self.texts(selector))

    def until(self, true, what, seconds=30):
        return poll(true, what, seconds)

    def see(self, selector, text="", seconds=30):
        """Wait for an element, with `text` in it."""
        self.until(
            lambda: any(text in shown for shown in self.texts(selector)),
            f"{selector} {text}",
            seconds,
        )

    def see_none(self, selector, seconds=30):
        self.until(lambda: not self.count(selector), f"{selector} to go", seconds)

    def see_texts(self, selector, texts):
        self.until(lambda: self.texts(selector) == texts, f"{selector} to read {texts}")

    def click(self, selector):
        """Click the first such element, once it is still, uncovered and ready for a press."""
        last = None

        def settled():
            nonlocal last
            before, last = last, self.run(AIM, selector)
            return last == before and last

        point = self.until(settled, f"a chance to click {selector}")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        moves = [{"type": "pointerMove", "duration": 0, **point}, *press]
        mouse = {"id": "mouse", "type": "pointer", "parameters": {"pointerType": "mouse"}}
        self.driver.send("PerformActions", actions=[{**mouse, "actions": moves}])

    def settle(self):
        self.until(lambda: self.run(f"return {READY}"), "the page to take keys")

    def type(self, keys):
        self.settle()
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.driver.send(
            "PerformActions", actions=[{"id": "keys", "type": "key", "actions": strokes}]
        )

    def fill(self, selector, text):
        self.click(selector)
        old = self.each(selector, "one.value")[0]
        self.type(END + BACKSPACE * len(old) + text)

    def answer_name(self, name):
        self.fill("#ask-name input", name)
        self.type(ENTER)
        self.see_none("#ask-name")

    def hand(self, which=""):
        """With the cards that are still flying in, so that a hand is never seen in part."""
        held = "[...document.querySelectorAll(arguments[0])].map((one) => one.dataset.held)"
        return self.run(f"return {held}", f"#hand [data-held]{which}") or []

    def play(self, which=".legal", animated=False):
        """Play the first such card in the hand, and return it."""
        card = self.until(lambda: self.hand(which), f"a {which} card")[0]
        if not animated:
            self.run(STILL)
        self.click(f"[data-held='{card}']")
        self.see_none(f"[data-held='{card}']")
        return card

    def see_painted(self, cards):
        """A `<use>` whose picture was not found leaves a blank card, and an empty box."""
        drawn = "[...one.querySelectorAll('use')].map((use) => use.getBBox())"
        area = f"{drawn}.map((box) => box.width * box.height)"

        def painted():
            areas = self.each(cards, area)
            return areas and all(parts and all(parts) for parts in areas)

        self.until(painted, f"{cards} to be painted")
