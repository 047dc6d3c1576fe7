"""The programs that the builder runs, and what it downloads with them."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from catchten.engine import cache
from catchten.extras import MissingExtraError
from catchten.rules import CatchTenError

# Pyodide's releases have more than once crashed Safari on iOS. PYTHON and PLATFORM follow from it.
NPM = {"pyodide": "314.0.8", "esbuild-wasm": "0.28.2", "xz-decompress": "0.2.3"}
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise CatchTenError("needs_program", name=f"Node.js ({name})")


def module(name: str) -> list[str]:
    if not find_spec(name):
        raise MissingExtraError("missing_extra", extra="site")
    return [sys.executable, "-m", name]


def linker() -> list[str]:
    return [found] if (found := shutil.which("wasm-ld")) else [*module("ziglang"), "wasm-ld"]


def run(step: str, command: Sequence[str | Path], env: Mapping[str, str] | None = None) -> None:
    done = subprocess.run(command, env=env, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise CatchTenError(
            "build_failed", step=step, cause=(done.stderr or done.stdout)[-1500:].strip()
        )


def kept(folder: Path, make: Callable[[Path], None]) -> Path:
    """Return a folder that is made once, whole or not at all."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            (made := Path(draft, "made")).mkdir()
            make(made)
            if not folder.exists():  # another build may have been quicker
                made.rename(folder)
    return folder


def cache_folder() -> Path:
    return cache.folder() or Path(tempfile.mkdtemp())


def npm_package(name: str) -> Path:
    """Fetch one of `NPM`, and return the folder with its files."""
    wanted = f"{name}@{NPM[name]}"

    def download(folder: Path) -> None:
        run(f"npm pack {wanted}", [program("npm"), "pack", wanted, "--pack-destination", folder])
        with tarfile.open(packed := next(folder.glob("*.tgz"))) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                if (data := archive.extractfile(member)) and ".." not in member.name:
                    file = folder.joinpath(*Path(member.name).parts[1:])
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(data.read())
        packed.unlink()

    return kept(cache_folder().with_name(f"{name}-{NPM[name]}"), download)


def bundle(entry: Path, target: Path, *flags: str) -> None:
    """Join a script with all that it imports, into one small module."""
    # Node.js would spend ten times as long optimising esbuild as running it.
    esbuild = program("node"), "--liftoff-only", npm_package("esbuild-wasm") / "bin/esbuild"
    usual = ["--bundle", "--minify", "--format=esm", "--target=es2022", "--charset=utf8"]
    run("esbuild", [*esbuild, entry, *usual, *flags, f"--outfile={target}"])


def pydantic_core() -> Path:
    """Fetch pydantic's compiled core for WebAssembly, in the version that is installed here."""
    wanted = f"pydantic-core=={version('pydantic-core')}"

    def download(folder: Path) -> None:
        target = ["--only-binary", ":all:", "--platform", PLATFORM, "--python-version", PYTHON]
        run(
            f"pip download {wanted}",
            [*module("pip"), "download", "--no-deps", *target, "-d", folder, wanted],
        )
        with zipfile.ZipFile(packed := next(folder.glob("*.whl"))) as archive:
            archive.extractall(folder)
        packed.unlink()

    return kept(cache_folder().with_name(f"{wanted.replace('==', '-')}-{PLATFORM}"), download)
