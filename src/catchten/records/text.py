"""From the bytes that an editor saved to a TOML table."""

import codecs
import re
import tomllib

from catchten.records.keys import Table
from catchten.rules import CatchTenError
from catchten.rules.errors import quote

MAX_BYTES = 1_000_000

# Strings and comments are matched too, so that nothing inside them is touched.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"""|\\?\Z)|'{3}.*?(?:'{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*'''
    r"|(?P<flag>(?<==)[ \t\xa0]*(?i:true|false)\b)"
    r"|(?P<header>\[\[[ \t]*(?i:deals)[ \t]*\]\])"
    r"|(?P<space>[\xa0\u202f\u200b\ufeff])",
    re.DOTALL,
)
# A game copied from a chat or a forum. The newlines stay, so that line numbers hold.
_FENCED = re.compile(r"(\s*+)```\w*(\n.*)\n```", re.DOTALL)


def parse(source: str | bytes) -> Table:
    size = len(source)
    if isinstance(source, str) and size <= MAX_BYTES:
        size = len(source.encode(errors="replace"))
    if size > MAX_BYTES:
        raise CatchTenError("too_large")
    text = source if isinstance(source, str) else _decode(source)
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff")).rstrip("\x1a")
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise CatchTenError("empty_file")
    # tomllib takes quadratic time over a key with many dots.
    if any(line.count(".") > 100 for line in _TOKEN.sub("", text).split("\n")):
        raise CatchTenError("not_text")
    try:
        return tomllib.loads(_TOKEN.sub(_tidy, text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from None
    except (RecursionError, ValueError):  # nested too deep, or a number of endless digits
        raise CatchTenError("not_text") from None


def _decode(data: bytes) -> str:
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if marked else ("utf-8", "windows-1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise CatchTenError("not_text")


def _tidy(token: re.Match[str]) -> str:
    """TOML wants `true` in lower case, one spelling of a header, and plain spaces."""
    if token["flag"] or token["header"]:
        return token[0].strip().lower()
    return " " if token["space"] else token[0]


def _syntax_error(complaint: str, text: str) -> CatchTenError:
    lines = text.rstrip().split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", complaint)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line = lines[number - 1].strip()
    if re.search("(^|[=,[] *)[“”‘’„«]", line):
        return CatchTenError("curly_quotes", line=number, text=quote(line))
    cause = complaint[: place.start()] if place else complaint
    return CatchTenError("not_toml", line=number, text=quote(line), cause=quote(cause))
