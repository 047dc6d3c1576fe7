"""The builder's step under Pyodide, whose Python alone can write its own bytecode.

It reads /work/app, and writes the bundles and the pages that need no Python to /work/site.
"""

import gzip
import importlib.util
import io
import json
import marshal
import sys
import zipfile
from datetime import date
from pathlib import Path

APP, SITE = Path("/work/app"), Path("/work/site")
# Large parts of the standard library that nothing here imports.
_UNUSED = (
    "_pydecimal", "_pydatetime", "_pyio", "_pyrepl", "curses", "dbm", "doctest", "http", "imaplib",
    "mailbox", "multiprocessing", "pdb", "pydoc", "smtplib", "sqlite3", "tarfile", "unittest",
    "wsgiref", "xml", "xmlrpc", "encodings/cp7", "encodings/cp8", "encodings/iso", "encodings/mac",
    "argparse", "bdb", "configparser", "difflib", "ftplib", "logging/config", "logging/handlers",
    "modulefinder", "optparse", "pickletools", "plistlib", "pstats", "trace.", "wave", "poplib",
    "asyncio/windows", "asyncio/proactor", "asyncio/tools", "asyncio/__main__", "email/mime",
    "compileall", "socketserver", "profile", "symtable", "cmd.", "fileinput", "filecmp", "pyclbr",
    "concurrent/futures/process", "concurrent/futures/interpreter", "concurrent/interpreters",
)  # fmt: skip
# Pages that can be the first that someone opens. Each waits for the worker, and then loads again.
_STARTING = (
    *("today", "analysis", "pad", "path", "puzzles"),
    *("principles", "progress", "games", "review"),
)


def _compiled(name: str, source: bytes) -> tuple[str, bytes]:
    """Compile a module. Bytecode loads sooner than source, and without docstrings is no larger."""
    if not name.endswith(".py"):
        return name, source
    optimise = 0 if name.startswith("_pyodide") else 2  # it reads its own docstrings
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimise)
    return f"{name}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _bundle_standard_library() -> None:
    source = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(source.namelist()):
            if not name.startswith(_UNUSED):
                name, data = _compiled(name, source.read(name))
                archive.writestr(zipfile.ZipInfo(name), data)
    # Compressed as a whole, it is smaller, and the browser unpacks it faster than Python would.
    (SITE / "python/stdlib.bin").write_bytes(gzip.compress(packed.getvalue(), mtime=0))


def _bundle_app() -> None:
    """Pack the app's files in the form that `static/python.js` reads."""
    paths = sorted(path for path in APP.rglob("*") if path.is_file())
    files = dict(_compiled(path.relative_to(APP).as_posix(), path.read_bytes()) for path in paths)
    sizes = json.dumps({name: len(data) for name, data in files.items()}).encode()
    (SITE / "python/app.bin").write_bytes(
        gzip.compress(b"".join([sizes, b"\n", *files.values()]), mtime=0)
    )


def _render_pages(server: str, url: str) -> None:
    from catchten import locale
    from catchten.app.challenges.daily import Calendar
    from catchten.app.path.steps import Overview, Step
    from catchten.client.render import render
    from catchten.offline import worker

    worker.prepare()
    stranger = {
        "going": [],
        "companies": [],
        "calendar": Calendar(date.min, {}, 0),
        "you": Overview(Step("first", "first")),
    }
    pages = [("index", "home/home", "home"), ("rules/index", "home/rules", "rules")]
    pages += [("c/index", "offline/starting", "received"), ("failed", "offline/starting", "failed")]
    pages += [(f"{name}/index", "offline/starting", "starting") for name in _STARTING]
    context = {
        "on_device": True,
        "server": server,
        **stranger,
        **({"base_url": url} if url else {}),
    }
    for say in map(locale.Language, locale.LANGUAGES):
        for name, template, role in pages:
            file = SITE / f"{name}{'' if say.code == 'en' else '.' + say.code}.html"
            file.parent.mkdir(exist_ok=True)
            path = "/" + name.removesuffix("index")
            file.write_text(render(template, path, say, rendered=role, **context), "utf-8")


def build(server: str, url: str) -> None:
    _bundle_standard_library()
    _bundle_app()
    _render_pages(server, url)
