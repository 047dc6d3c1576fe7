"""The builder's step under Pyodide, whose Python alone can write its own bytecode.

It reads /work/app, and writes the bundles and the pages that need no Python to /work/site.
"""

import ast
import importlib.util
import io
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

APP, SITE = Path("/work/app"), Path("/work/site")
# Modules that the standard library or a library loads by name, or only for some input.
_LOADED_LATE = (
    "pyodide", "_pyodide", "encodings.cp437", "encodings.cp1252", "encodings.utf_",
    "encodings.ascii", "encodings.latin_1", "encodings.unicode_escape",
    "encodings.raw_unicode_escape", "_strptime", "importlib.readers", "importlib.resources",
    "_ast_unparse", "_py_warnings", "babel.numbers", "catchten.offline.templates",
)  # fmt: skip


def _import_all() -> None:
    """Import the app, and whatever its code or its libraries' may import later on."""
    for path in APP.glob("catchten/tables/kinds/*.py"):
        importlib.import_module(f"catchten.tables.kinds.{path.stem}")
    read = {__name__}
    while found := [one for name, one in list(sys.modules.items()) if name not in read]:
        read |= set(sys.modules)
        for module in found:
            if (file := str(getattr(module, "__file__", ""))).startswith(str(APP)):
                for name in _imports(file, module.__package__) if file.endswith(".py") else ():
                    with suppress(Exception):  # it is no module, or one that is not here
                        importlib.import_module(name)


def _imports(file: str, package: str | None) -> Iterator[str]:
    for node in ast.walk(ast.parse(Path(file).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (one.name for one in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{one.name}" for one in node.names))


def _is_shipped(name: str) -> bool:
    module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    used = module in sys.modules or module.startswith(_LOADED_LATE)
    return not name.endswith(".py") or (used and not module.startswith(__package__ or ""))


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
            if _is_shipped(name):
                name, data = _compiled(name, source.read(name))
                archive.writestr(zipfile.ZipInfo(name), data)
    (SITE / "python/stdlib.zip").write_bytes(packed.getvalue())


def _bundle_app() -> None:
    """Pack the app's files in the form that `static/python.js` reads."""
    names = sorted(path.relative_to(APP).as_posix() for path in APP.rglob("*") if path.is_file())
    files = dict(_compiled(name, (APP / name).read_bytes()) for name in names if _is_shipped(name))
    sizes = json.dumps({name: len(data) for name, data in files.items()}).encode()
    (SITE / "python/app.bin").write_bytes(b"".join([sizes, b"\n", *files.values()]))


def _render_pages(server: str, url: str) -> None:
    from catchten import locale
    from catchten.app.challenges.daily import Calendar
    from catchten.app.path.steps import Overview, Step
    from catchten.client.render import render
    from catchten.offline import worker

    worker.prepare()
    stranger = {
        "going": [],
        "friends": [],
        "calendar": Calendar(date.min, {}, 0),
        "you": Overview(Step("first", "first")),
    }
    pages = [("index", "home/home", "home"), ("rules/index", "home/rules", "rules")]
    pages += [("c/index", "offline/starting", "received"), ("failed", "offline/starting", "failed")]
    pages += [("open/index", "offline/starting", "starting")]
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
    _render_pages(server, url)
    _import_all()
    _bundle_standard_library()
    _bundle_app()
