"""Write the static site."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path

from catchten.client import tree
from catchten.client.render import templates
from catchten.engine.native import WASM
from catchten.locale import LANGUAGES
from catchten.offline.build import tools, wasm
from catchten.rules import CatchTenError

PACKAGE = Path(__file__).parents[2]
WORKER = "sw.js"
# Pure Python, so the installed copies serve.
_PACKAGES = (
    "annotated-types", "babel", "beautifulsoup4", "jinja2", "markupsafe", "pydantic", "soupsieve",
    "tomli-w", "typing-extensions", "typing-inspection",
)  # fmt: skip
_LEFT_OUT = (
    "*.so", "*.pyd", "*.pyc", "*.pyi", "*.c", "../*", "pydantic/v1/*", "pydantic/mypy.py",
    "babel/messages/*", "babel/locale-data/*.dat", "*.dist-info/*", "catchten/cli/*",
    "catchten/lab/*", "catchten/server/*", "catchten/app/club/*", "catchten/client/*",
    "catchten/offline/static/*", "catchten/engine/kernels/[!_]*",
    "pydantic/color.py", "pydantic/networks.py", "pydantic/experimental/*", "bs4/diagnose.py",
    "bs4/builder/_html5lib.py", "bs4/builder/_lxml.py", "babel/support.py", "babel/units.py",
    "jinja2/ext.py", "jinja2/sandbox.py", "jinja2/nativetypes.py",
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
        pyodide = tools.pyodide()
        tell("WebAssembly")
        assemble_app(work / "app")
        tell("Python")
        _copy_files(pyodide, site)
        call = f"from catchten.offline.build import inside; inside.build({server!r}, {url!r})"
        run_python(work, call)
        _write_worker(site, server)
        # Browsers go by the worker, so it comes last.
        shutil.copytree(site, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(WORKER))
        shutil.copy(site / WORKER, folder)


def run_python(work: Path, code: str) -> None:
    """Run code under Pyodide, which sees `work` as /work and imports from its `app`."""
    setup = "import sys; sys.dont_write_bytecode = True; sys.path.append('/work/app')\n"
    script = Path(__file__).with_name("pyodide.mjs")
    tools.run("Pyodide", [tools.program("node"), script, tools.pyodide(), work, setup + code])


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
        if not fnmatch(name, "*/*.svg"):  # those stand in the pages themselves
            (site / "static" / name).parent.mkdir(parents=True, exist_ok=True)
            (site / "static" / name).write_bytes(content)
    shutil.copytree(PACKAGE / "offline/static", site / "worker")
    (site / "python").mkdir()
    shutil.copy(pyodide / "pyodide.asm.wasm", site / "python")
    for name in ("pyodide", "pyodide.asm"):  # not every host knows that .mjs is a script
        shutil.copy(pyodide / f"{name}.mjs", site / f"worker/{name}.js")
    lock = {
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "packages": {},
    }
    (site / "python/pyodide-lock.json").write_text(json.dumps(lock))
    (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out


def _write_worker(site: Path, server: str) -> None:
    """Write the worker. Its scripts go under their hash, as the browser fetches them unchecked."""
    scripts = b"".join(path.read_bytes() for path in sorted((site / "worker").iterdir()))
    home = (site / "worker").rename(site / f"worker-{hashlib.sha256(scripts).hexdigest()[:12]}")
    listing = {
        path.relative_to(site).as_posix(): {
            "hash": hashlib.sha256(path.read_bytes()).hexdigest(),
            "size": path.stat().st_size,
        }
        for path in sorted(site.rglob("*.*"))
        if path.parent != home and _is_needed(path.relative_to(site))
    }
    (site / WORKER).write_text(
        f'import createPyodideModule from "./{home.name}/pyodide.asm.js";\n'
        f'import {{ loadPyodide }} from "./{home.name}/pyodide.js";\n'
        f'import {{ serve }} from "./{home.name}/worker.js";\n\n'
        f"serve({{ pyodide: {{ loadPyodide, createPyodideModule }}, server: {json.dumps(server)},"
        f" languages: {json.dumps(LANGUAGES)}, listing: {json.dumps(listing)} }});\n"
    )


def _is_needed(path: Path) -> bool:
    """Return whether the worker needs a file. It has no use for the pages that only wait for it."""
    return path.name != ".nojekyll" and (
        path.suffix != ".html" or path.parent.name in ("", "rules", "c")
    )
