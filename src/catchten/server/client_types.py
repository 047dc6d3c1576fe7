"""Print the JSON Schema from which `npm run types` generates the client's types."""

import json
from typing import Any

from catchten.server.openapi import document


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _content(part: dict[str, Any]) -> Any:
    """Return the schema of a request's or a reply's body."""
    if "content" not in part:
        return {"type": "null"}
    return part["content"].get("application/json", {"schema": {"tsType": "Blob"}})["schema"]


def _draft_4(node: Any) -> Any:
    """Rewrite a schema for the generator, which needs old-style tuples and no titles."""
    if isinstance(node, list):
        return [_draft_4(item) for item in node]
    if not isinstance(node, dict):
        return node
    return {
        "items" if key == "prefixItems" else key: _draft_4(value)
        for key, value in node.items()
        if key != "default" and not (key == "title" and isinstance(value, str))
    }


def schema() -> Any:
    routes = {
        f"{method.upper()} {path}": _object(
            {
                "body": _content(route.get("requestBody", {})),
                "reply": _content(route["responses"][min(route["responses"])]),
            }
        )
        for path, methods in document()["paths"].items()
        for method, route in methods.items()
    }
    schemas = document()["components"]["schemas"]
    text = json.dumps(_draft_4({**_object(routes), "definitions": schemas}))
    return {"title": "Routes", **json.loads(text.replace("components/schemas", "definitions"))}


if __name__ == "__main__":
    print(json.dumps(schema()))
