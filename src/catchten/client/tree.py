"""The client's files that browsers fetch, read once, and the hash that they stand under."""

import hashlib
import re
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
# The scripts' types are in their comments, which would be a third of what a page downloads.
_COMMENT = re.compile(rb"^ *(//[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)


@cache
def contents(folder: Path = STATIC) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix in TYPES)
    return {path.relative_to(folder).as_posix(): _served(path) for path in paths}


def _served(path: Path) -> bytes:
    """Read a file. Comments on lines of their own are left out, but not their line breaks."""
    content = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return content
    return _COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), content)


@cache
def version(folder: Path = STATIC) -> str:
    """Return one hash for the whole tree, so that modules can import by relative paths."""
    digest = hashlib.sha256()
    for name, content in sorted(contents(folder).items()):
        digest.update(f"{name} {len(content)}\n".encode() + content)
    return digest.hexdigest()[:12]
