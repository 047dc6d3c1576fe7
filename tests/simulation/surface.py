"""Every route and command, read from the product's own lists, and requests made up to fit them.

A new route is tried without a word here, unless it takes an id or a key that nothing supplies.
"""

import re
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from catchten.offline.routes import ROUTES as SITE_ROUTES
from catchten.offline.routes import Site
from catchten.server import openapi
from catchten.server.routes import ROUTES as SERVER_ROUTES

NAMES = ("Ada", "Bruno", "Carla", "carla", "Dario", "Elena", "Nonna", "Anna B", "")
_ODD = {
    "string": ("", "\0", "é" * 300, "../..", "0" * 20, "<b>", "2027-02-30"),
    "integer": (-1, 0, 99, 2**31, 2**70),
}
_PARTS = {}  # of the routes' schemas, by name


class Route(NamedTuple):
    """`parameters` are schemas by name, of which some are `required`. `body` is by media type."""

    name: str
    parameters: dict
    required: list
    body: dict


def _described(route):
    required, body = re.findall(r"\{(\w+)\}", route.path), {}
    schemas = {name: {"type": "string"} for name in required}
    for one in openapi.asked_by(route.use_case):
        if one.kind is bytes:
            body = {route.upload.media: None}
        elif one.is_model and route.method == "POST":
            body = {"application/json": _schema(one.kind)}
        elif one.is_model:
            schemas |= _schema(one.kind)["properties"]
            required += _schema(one.kind)["required"]
        elif one.kind is not Site:
            schemas[one.name] = _schema(one.annotation)
            required += [one.name] * one.is_required
    return Route(route.name, schemas, required, body)


def _schema(kind):
    schema = TypeAdapter(kind).json_schema()
    _PARTS.update(schema.get("$defs", {}))
    return schema


@cache
def routes(on_device):
    return {one.name: _described(one) for one in (SITE_ROUTES if on_device else SERVER_ROUTES)}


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
        name = schema["$ref"].split("/")[-1]
        return _PARTS.get(name) or openapi.document()["components"]["schemas"][name]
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
