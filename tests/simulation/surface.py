"""Every route and command, read from the product's own lists, and requests made up to fit them.

A new route is tried without a word here, unless it takes an id or a key that nothing supplies.
"""

import inspect
import re
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from catchten.offline import links
from catchten.offline.routes import ROUTES
from catchten.server import contents, openapi

NAMES = ("Ada", "Bruno", "Carla", "carla", "Dario", "Elena", "Nonna", "Anna B", "")
_ODD = {
    "string": ("", "\0", "é" * 300, "../..", "0" * 20, "<b>", "2027-02-30"),
    "integer": (-1, 0, 99, 2**31, 2**70),
}


class Route(NamedTuple):
    """`parameters` are schemas by name, of which some are `required`. `body` is by media type."""

    name: str
    parameters: dict
    required: list
    body: dict


def _page(path, content):
    """What is not of a simple type is given to a page by its host."""
    signature = inspect.signature(content).parameters
    own = {
        name: one for name, one in signature.items() if name not in ("context", "club", "caller")
    }
    schemas = {name: TypeAdapter(one.annotation).json_schema() for name, one in own.items()}
    return Route(f"GET {path}", schemas, re.findall(r"\{(\w+)\}", path), {})


@cache
def routes(on_device):
    found = {}
    for path, methods in openapi.document()["paths"].items():
        for method, route in methods.items():
            parameters, content = (
                route.get("parameters", ()),
                route.get("requestBody", {}).get("content", {}),
            )
            name = f"{method.upper()} {path}"
            found[name] = Route(
                name,
                {one["name"]: one["schema"] for one in parameters},
                [one["name"] for one in parameters if one["required"]],
                {kind: one.get("schema") for kind, one in content.items()},
            )
    pages = {path: one for path, one in contents.PAGES.items() if path != "/device"}
    if on_device:
        received = "POST /api/challenges/received"
        found[received] = Route(
            received, {}, [], {"application/json": links.Received.model_json_schema()}
        )
        found = {name: found[name] for name in ROUTES}
    else:
        pages = contents.PAGES | pages.PAGES
    return found | {f"GET {path}": _page(path, content) for path, content in pages.items()}


@cache
def commands():
    """Each command's schema, by its type."""
    found = {}
    for schema in map(_resolved, _resolved({"$ref": "Command"})["anyOf"]):
        kind = schema["properties"]["type"]
        own = {k: v for k, v in schema["properties"].items() if k not in ("v", "id", "seq", "type")}
        found |= {one: {**schema, "properties": own} for one in kind.get("enum") or [kind["const"]]}
    return found


def _resolved(schema):
    if "$ref" in schema:
        return openapi.document()["components"]["schemas"][schema["$ref"].split("/")[-1]]
    return schema


def made_up(chance, name, schema, known):
    """A value for a field. `known(name)` gives one that the simulation has seen, or None."""
    schema = _resolved(schema)
    if "anyOf" in schema:
        return made_up(chance, name, schema["anyOf"][0], known)
    kind = schema.get("type")
    if kind in _ODD and chance.random() < 0.02:
        return chance.choice(_ODD[kind])
    if (value := known(name)) is not None:
        return value
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if kind == "object":
        wanted = [
            key
            for key in schema.get("properties", ())
            if key in schema.get("required", ()) or chance.random() < 0.5
        ]
        return {key: made_up(chance, key, schema["properties"][key], known) for key in wanted}
    if kind == "array":
        return [made_up(chance, name, schema["items"], known) for _ in range(2)]
    if kind == "boolean":
        return chance.random() < 0.5
    if kind == "integer":
        return int(schema.get("minimum", 0)) + chance.choice((0, 0, 0, 1, 1, 2))
    return chance.choice(NAMES)
