"""The site's one script, and the files that lead a newcomer from a page's address to the page."""

import json
import re
from pathlib import Path

from catchten.client import tree
from catchten.coach import puzzles
from catchten.coach.chapters import CHAPTERS
from catchten.coach.drills import QUESTIONS
from catchten.offline.build import early, tools
from catchten.offline.routes import ROUTES

_SERVER_ONLY = ("club/", "players/")
# A host knows only files. Each of these goes on to the page that waits for the worker.
_SIGNPOST = '<script>location.replace("{up}open/#{path}"+location.search+location.hash)</script>'
# Some hosts show this at any unknown address, so it has to look for the site's root.
_NOT_FOUND = """<!doctype html><meta name="viewport" content="width=device-width"><script>
(async () => {
  for (let root = new URL("./", location); ; root = new URL("../", root)) {
    const found = (await fetch(new URL("sw.js", root), { method: "HEAD" })).ok;
    if (found) return location.replace(`${root}open/#${location.href.slice(root.href.length)}`);
    if (root.pathname === "/") return document.body.append("404");
  }
})();
</script><body>
"""


def write_scripts(work: Path, site: Path) -> None:
    """Write `static/site.js`, which has every page's script and all that an early game needs."""
    templates = "".join(path.read_text("utf-8") for path in sorted(tree.STATIC.rglob("*.html")))
    names = {"core/page", *re.findall(r'set script = "(.*?)"', templates)}
    loaders = (
        f'"{name}": () => import({json.dumps(str(tree.STATIC / f"{name}.js"))})'
        for name in sorted(names)
        if not name.startswith(_SERVER_ONLY)
    )
    facts = json.dumps({**early.facts(), "style": _table_style()}, separators=(",", ":"))
    (entry := work / "site.js").write_text(
        f"import {{ begin }} from {json.dumps(str(tree.STATIC / 'offline/main.js'))};\n"
        f"begin(JSON.parse({json.dumps(facts)}), {{ {', '.join(loaders)} }});\n"
    )
    tools.bundle(entry, site / "static/site.js")


def _table_style() -> str:
    """Join the style sheets that a table's page has beyond every page's."""
    listed = re.findall(r"set sheets = (\[.*?])", (tree.STATIC / "table/table.html").read_text())
    return "".join(tree.contents()[f"{name}.css"].decode() for name in json.loads(listed[0]))


def write_signposts(site: Path) -> None:
    """Give a file to each page whose address is the same for everybody."""
    fixed = (one.path[1:] for one in ROUTES if one.method == "GET" and "{" not in one.path)
    for path in (
        *(one for one in fixed if not one.startswith("api/")),
        *(f"puzzles/{one}" for one in puzzles.every()),
        *(f"drills/{one}" for one in QUESTIONS),
        *(f"path/{one}/practice" for one in CHAPTERS),
    ):
        if not (file := site / path / "index.html").exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(_SIGNPOST.format(up="../" * (path.count("/") + 1), path=path))
    (site / "404.html").write_text(_NOT_FOUND)


def is_needed(path: Path) -> bool:
    """Return whether the worker needs a file. It has no use for signposts, or a chat's picture."""
    if path.suffix == ".html":
        return path.parent.name in ("", "rules", "c", "open") and path.name != "404.html"
    return path.name not in (".nojekyll", "preview.png")
