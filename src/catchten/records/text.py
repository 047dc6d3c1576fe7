"""From the bytes that an editor saved to a TOML table."""

import re
import tomllib

from catchten.records.keys import Table
from catchten.rules import CatchTenError
from catchten.rules.errors import quote

MAX_BYTES = 1_000_000
_DEEPEST = 150
_LONGEST_NUMBER = 10**100

_STRING_OR_COMMENT = (
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*"?'
    r"|'[^'\n]*'?|#[^\n]*"
)
# Strings and comments are matched too, so that nothing inside them is touched.
_SLIP = re.compile(
    _STRING_OR_COMMENT
    + r"|=[ \t\xa0]*(?P<flag>(?i:true|false))\b|\[\[\s*(?P<header>(?i:deals))\s*\]\]"
    r"|\xa0|\u202f|\u200b|\ufeff",
    re.DOTALL,
)
_DOTTED_KEY = re.compile(r"\.[ \t]*+(?:[\w-]++[ \t]*+\.[ \t]*+)++")
# The code fence of a game copied from a chat or forum. Newlines stay, so that line numbers hold.
_FENCED = re.compile(r"(\s*+)```\w*(\n.*)\n```", re.DOTALL)
# How tomllib's complaints begin. They are in English, so the catalogues say each kind instead.
_FAULTS = {
    "value": "Invalid value",
    "equals": "Expected '='",
    "more": "Expected newline",
    "unclosed": "Unclosed|Unterminated|Expected [\"']|Illegal character|Found invalid character",
    "twice": "Cannot|Duplicate",
    "backslash": "Unescaped|Invalid hex|Escaped",
}


def decode(source: str | bytes) -> str:
    size = len(source)
    if isinstance(source, str) and size <= MAX_BYTES:
        size = len(source.encode(errors="replace"))
    if size > MAX_BYTES:
        raise CatchTenError("too_large")
    if isinstance(source, str):
        return source
    if not source:
        return ""
    from bs4 import UnicodeDammit  # here, to keep it out of every command's start-up

    read = UnicodeDammit(source, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    # The library goes on to guess if charset_normalizer is installed, and could garble a name.
    guessed = not (read.original_encoding or "").startswith(("utf-", "windows-1252"))
    if guessed or "\0" in text or read.contains_replacement_characters:
        raise CatchTenError("not_text")
    return text


def parse(source: str | bytes) -> Table:
    text = re.sub("\r\n?", "\n", decode(source).removeprefix("\ufeff")).rstrip("\x1a")
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise CatchTenError("empty_file")
    tidy = _SLIP.sub(_tidy, text)
    # tomllib's time and memory grow with the square of a key's dots.
    bare = re.sub(_STRING_OR_COMMENT, "s", tidy, flags=re.DOTALL)
    dots = [key.count(".") for key in _DOTTED_KEY.findall(bare)]
    deepest = max(dots, default=0)  # a header's depth is paid again for every key under it
    if deepest > 100 or max(sum(n * n for n in dots), deepest * bare.count("=")) > 100_000:
        raise CatchTenError("too_deep")
    try:
        table = tomllib.loads(tidy)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from None
    except RecursionError:
        raise CatchTenError("too_deep") from None
    except ValueError:
        raise CatchTenError("number_too_long") from None
    _check_sizes(table, 0)
    return table


def _check_sizes(value: object, depth: int) -> None:
    """Refuse what could not be written out again."""
    if depth > _DEEPEST:
        raise CatchTenError("too_deep")
    if isinstance(value, int) and abs(value) > _LONGEST_NUMBER:
        raise CatchTenError("number_too_long")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_sizes(item, depth + 1)


def _tidy(token: re.Match[str]) -> str:
    """Mend a token for TOML: lower-case `true`, one spelling of a header, and plain spaces."""
    if token["flag"] or token["header"]:
        return "".join(token[0].split()).lower()
    return token[0] if token[0][0] in "\"'#" else " "


def _syntax_error(complaint: str, text: str) -> CatchTenError:
    lines = text.rstrip().split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", complaint)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line = lines[number - 1].strip()
    if re.search("(^|[=,[] *)[“”‘’„«]", line):
        return CatchTenError("curly_quotes", line=number, text=quote(line))
    cause = next((key for key, words in _FAULTS.items() if re.match(words, complaint)), "other")
    return CatchTenError("not_toml", line=number, text=quote(line), cause=cause)
