"""The OpenAPI document, made from the route table, with the socket's messages among its schemas."""

import inspect
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from catchten.app.core.binding import Parameter, adapter, parameters
from catchten.app.core.replies import File
from catchten.app.core.routes import Route, UseCase
from catchten.client.constants import Constants
from catchten.server.answering import SUPPLIED
from catchten.server.routes import HEALTH, ROUTES
from catchten.tables.commands import PROTOCOL, Command
from catchten.tables.messages import Message, Refusal

Schema = dict[str, Any]


class _Schemas:
    """Hands out empty schemas and fills them in together, so that they share their parts."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Schema, JsonSchemaMode, Any]] = []

    def of(self, kind: Any, mode: JsonSchemaMode = "serialization") -> Schema:
        self._wanted.append(({}, mode, kind))
        return self._wanted[-1][0]

    def fill(self) -> Schema:
        """Fill in the schemas, and return their shared parts by name."""
        asked = [(n, mode, adapter(kind)) for n, (_, mode, kind) in enumerate(self._wanted)]
        made, parts = TypeAdapter.json_schemas(asked, ref_template="#/components/schemas/{model}")
        for (number, _), schema in made.items():
            self._wanted[number][0].update(schema)
        return dict(parts["$defs"])


def asked_by(use_case: UseCase) -> Iterator[Parameter]:
    """List the parameters of a use case that a request must supply."""
    for one in parameters(use_case):
        if one.find:
            yield from asked_by(one.find)
        elif one.kind not in SUPPLIED:
            yield one


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _operation(route: Route, schemas: _Schemas) -> Schema:
    found: Schema = {"description": inspect.getdoc(route.use_case) or "", "parameters": []}

    def add(name: str, kind: Any, required: bool) -> None:
        place = "path" if f"{{{name}}}" in route.path else "query"
        schema = schemas.of(kind, "validation")
        found["parameters"] += [{"name": name, "in": place, "required": required, "schema": schema}]

    for one in asked_by(route.use_case):
        if route.upload and one.kind is bytes:
            found["requestBody"] = {"content": {route.upload.media: {}}}
        elif one.is_model and route.method == "POST":
            found["requestBody"] = _json(schemas.of(one.kind, "validation"))
        elif one.is_model:
            for name, field in one.kind.model_fields.items():
                add(name, field.rebuild_annotation(), field.is_required())
        else:
            add(one.name, one.annotation, one.is_required)
    reply = inspect.signature(route.use_case).return_annotation
    if reply is None:
        status, content = 204, Schema()
    elif File in reply.__mro__:
        status, content = 200, {"content": {reply.media: {}}}
    else:
        status, content = route.status, _json(schemas.of(reply))
    refused = {"description": "Refused", **_json(schemas.of(Refusal))}
    return found | {
        "responses": {str(status): {"description": "Done", **content}, "default": refused}
    }


@cache
def document() -> Schema:
    schemas, paths = _Schemas(), dict[str, Schema]()
    for route in ROUTES:
        if route.path.startswith("/api/") or route is HEALTH:
            paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    named = {"Message": schemas.of(Message), "Command": schemas.of(Command, "validation")}
    schemas.of(Constants)
    return {
        "openapi": "3.1.0",
        "info": {"title": "catchten", "version": str(PROTOCOL)},
        "paths": paths,
        "components": {"schemas": dict(sorted((named | schemas.fill()).items()))},
    }
