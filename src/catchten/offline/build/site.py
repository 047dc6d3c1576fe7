"""Write the static site."""

import hashlib
import json
import lzma
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from functools import partial
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from catchten.client import tree
from catchten.client.render import templates
from catchten.engine.native import WASM
from catchten.locale import LANGUAGES
from catchten.offline.build import pages, tools, wasm
from catchten.rules import CatchTenError

PACKAGE = Path(__file__).parents[2]
WORKER = "sw.js"
_PIECE = 192_000  # bytes: 2 s on a slow line
_XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}]
# Pure Python, so the installed copies serve.
_PACKAGES = (
    "annotated-types", "babel", "beautifulsoup4", "jinja2", "markupsafe", "pydantic", "soupsieve",
    "tomli-w", "typing-extensions", "typing-inspection",
)  # fmt: skip
# Of the modules that are left, `inside.py` ships only those that are imported.
_LEFT_OUT = (
    "*.so", "*.pyd", "*.pyc", "*.pyi", "*.c", "../*", "pydantic/v1/*", "pydantic/mypy.py",
    "babel/messages/*", "babel/locale-data/*.dat", "*.dist-info/*", "catchten/cli/*",
    "catchten/lab/*", "catchten/server/*", "catchten/app/club/*", "catchten/client/*",
    "catchten/offline/static/*", "catchten/engine/kernels/[!_]*", "pydantic/networks.py",
)  # fmt: skip
_KEPT = (
    *(f"babel/locale-data/{code}.dat" for code in ("root", *LANGUAGES)),
    "*.dist-info/*LICEN[CS]E*", "catchten/client/*.py", "catchten/client/*/*.svg",
    "catchten/client/core/boot.js",
)  # fmt: skip


def build(folder: Path, server: str, url: str, tell: Callable[[str], None]) -> None:
    """Write the site.

    `server` is where to play with others and `url` its own; both are optional.
    """
    if folder.is_file() or (
        folder.exists() and any(folder.iterdir()) and not (folder / WORKER).exists()
    ):
        raise CatchTenError("folder_in_use", path=str(folder))
    tools.program("node")
    with tempfile.TemporaryDirectory() as temporary:
        work, site = Path(temporary), Path(temporary, "site")
        tell("Pyodide")
        pyodide = tools.npm_package("pyodide")
        tell("WebAssembly")
        assemble_app(work / "app")
        tell("Python")
        _copy_files(pyodide, site)
        call = f"from catchten.offline.build import inside; inside.build({server!r}, {url!r})"
        run_python(work, call)
        pages.write_scripts(work, site)
        pages.write_signposts(site)
        _write_worker(work, site, server)
        for old in ("python", "static"):  # an earlier version's pieces would be left behind
            shutil.rmtree(folder / old, ignore_errors=True)
        # Browsers go by the worker, so it comes last.
        shutil.copytree(site, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(WORKER))
        shutil.copy(site / WORKER, folder)


def run_python(work: Path, code: str) -> None:
    """Run code under Pyodide, which sees `work` as /work and imports from its `app`."""
    setup = "import sys; sys.dont_write_bytecode = True; sys.path.append('/work/app')\n"
    script = Path(__file__).with_name("pyodide.mjs")
    tools.run(
        "Pyodide", [tools.program("node"), script, tools.npm_package("pyodide"), work, setup + code]
    )


def assemble_app(app: Path) -> None:
    """Gather all the Python that the browser runs, apart from the standard library."""
    files = {path.relative_to(PACKAGE.parent).as_posix(): path for path in PACKAGE.rglob("*")}
    for package in map(distribution, _PACKAGES):
        files |= {one.as_posix(): Path(one.locate()) for one in package.files or ()}
    for name, path in files.items():
        wanted = any(fnmatch(name, one) for one in _KEPT) or not any(
            fnmatch(name, one) for one in _LEFT_OUT
        )
        if wanted and path.is_file():
            (app / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, app / name)
    shutil.copytree(
        tools.pydantic_core(),
        app,
        dirs_exist_ok=True,
        ignore=shutil.ignore_patterns("*.pyi", "sboms"),
    )
    shutil.copy(wasm.library(), app / "catchten/engine" / WASM)
    compiled = app / "catchten/offline/templates"
    templates.compile_templates(compiled, extensions=["html"], zip=None, ignore_errors=False)


def _copy_files(pyodide: Path, site: Path) -> None:
    for name, content in tree.contents().items():
        if not (fnmatch(name, "*/*.svg") or name.endswith(".js")):  # see `inline` and `pages`
            (site / "static" / name).parent.mkdir(parents=True, exist_ok=True)
            (site / "static" / name).write_bytes(content)
    shutil.copytree(PACKAGE / "offline/static", site / "worker")
    (site / "python").mkdir()
    shutil.copy(pyodide / "pyodide.asm.wasm", site / "python")
    # A plain script, which the worker runs only when it needs Python: reading it takes a while.
    exports = {"pyodide.mjs": "loadPyodide", "pyodide.asm.mjs": "default as createPyodideModule"}
    lines = (f"export {{ {n} }} from {json.dumps(str(pyodide / f))};" for f, n in exports.items())
    (entry := site.parent / "pyodide.js").write_text("".join(lines))
    flags = ["--format=iife", "--global-name=pyodide", "--define:import.meta.url=location.href"]
    flags += [
        "--external:node:*",
        "--external:ws",
        "--minify-identifiers=false",
        "--minify-syntax=false",
    ]
    tools.bundle(entry, site / "python/pyodide.js", *flags)
    lock = {
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }
    (site / "python/pyodide-lock.json").write_text(json.dumps(lock))
    (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out


def _write_worker(work: Path, site: Path, server: str) -> None:
    """Write the worker. Its scripts go under their hash, as the browser fetches them unchecked."""
    unpacker = tools.npm_package("xz-decompress") / "dist/package/xz-decompress.js"
    (empty := work / "empty.js").touch()  # for a module that it needs only under Node.js
    tools.bundle(unpacker, site / "worker/xz.js", f"--alias:stream/web={empty}")
    scripts = b"".join(path.read_bytes() for path in sorted((site / "worker").iterdir()))
    home = (site / "worker").rename(site / f"worker-{hashlib.sha256(scripts).hexdigest()[:12]}")
    needed = [path for path in sorted(site.rglob("*.*")) if path.parent != home]
    needed = [path for path in needed if pages.is_needed(path.relative_to(site))]
    # Python comes last, since it is of no use until all of it is there.
    needed.sort(key=lambda path: path.parent.name == "python")
    with ThreadPoolExecutor() as threads:
        listing = dict(threads.map(partial(_listed, site), needed))
    (site / WORKER).write_text(
        f'import {{ serve }} from "./{home.name}/worker.js";\n'
        f'import xz from "./{home.name}/xz.js";\n\n'
        "serve({ Xz: xz.XzReadableStream,"
        f" server: {json.dumps(server)}, languages: {json.dumps(LANGUAGES)},"
        f" listing: {json.dumps(listing)} }});\n"
    )


def _listed(site: Path, file: Path) -> tuple[str, dict[str, Any]]:
    """Describe a file as `static/files.js` wants it. A large one is replaced by its pieces."""

    def facts(data: bytes) -> dict[str, Any]:
        return {"hash": hashlib.sha256(data).hexdigest(), "size": len(data)}

    name, data, pieces = file.relative_to(site).as_posix(), file.read_bytes(), []
    if not name.startswith("python/") or len(data) < _PIECE:
        return name, facts(data)
    file.unlink()
    packed = lzma.compress(data, check=lzma.CHECK_CRC32, filters=_XZ)
    for number, first in enumerate(range(0, len(packed), _PIECE)):
        (site / (path := f"{name}.{number:02}")).write_bytes(
            piece := packed[first : first + _PIECE]
        )
        pieces.append({"path": path, **facts(piece)})
    return name, {**facts(data), "pieces": pieces}
