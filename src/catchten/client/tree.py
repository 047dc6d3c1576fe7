"""The client's files that browsers fetch, read once, and the hash that they stand under."""

import hashlib
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent
# Windows' registry can call a script plain text, which browsers then refuse as a module.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


@cache
def contents(folder: Path = STATIC) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix in TYPES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def version(folder: Path = STATIC) -> str:
    """Return one hash for the whole tree, so that modules can import by relative paths."""
    digest = hashlib.sha256()
    for name, content in sorted(contents(folder).items()):
        digest.update(f"{name} {len(content)}\n".encode() + content)
    return digest.hexdigest()[:12]
