"""Render a page. Every link in it is relative, so the site works under any path."""

from datetime import UTC, datetime
from typing import Any

import jinja2
from pydantic_core import to_json

from catchten.client import inline, tree
from catchten.client.constants import constants
from catchten.locale import LANGUAGES, Language

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(tree.STATIC),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
# `on_device` is the static site, which may name a `server`. A server may have an `offline` site.
templates.globals.update(on_device=False, server=None, offline=False, club=None, waits=False)
templates.globals.update(tunnelled=False, code_point=ord)
templates.globals.update(sprites=inline.SPRITES, boot=inline.BOOT, version=tree.version)
templates.policies["json.dumps_function"] = lambda value, **_: to_json(value).decode()
templates.filters["iso"] = lambda at: datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


def render(name: str, path: str, say: Language, **context: Any) -> str:
    root = "../" * (path.count("/") - 1) or "./"
    others = [Language(code) for code in LANGUAGES if code != say.code]
    shared = {"say": say, "other_languages": others, "constants": constants(say.code)}
    shared |= {"root": root, "here": path[1:]}
    return templates.get_template(f"{name}.html").render(shared | context)
