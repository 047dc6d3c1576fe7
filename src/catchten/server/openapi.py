"""The OpenAPI document, with the socket's messages among its schemas."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

from catchten.client.given import Given
from catchten.server import api, challenges, club, coaching, health, links, me, organising
from catchten.tables.commands import PROTOCOL, Command
from catchten.tables.messages import Message, Refusal

ROUTERS = [part.router for part in (api, challenges, club, organising, me, coaching, links, health)]


@cache
def document() -> dict[str, Any]:
    app = FastAPI(title="catchten", version=str(PROTOCOL))
    for router in ROUTERS:
        app.include_router(router, responses={"default": {"model": Refusal}})
    found = app.openapi()
    tops, parts = TypeAdapter.json_schemas(
        [
            ("Message", "serialization", TypeAdapter(Message)),
            ("Given", "serialization", TypeAdapter(Given)),
            ("Command", "validation", TypeAdapter(Command)),
        ],
        ref_template="#/components/schemas/{model}",
    )
    named = {name: schema for (name, _), schema in tops.items()}
    found["components"]["schemas"] |= named | parts["$defs"]
    return found
