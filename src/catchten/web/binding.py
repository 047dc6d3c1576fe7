"""Call a use case with what a request gives, checked by the use case's own annotations."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from catchten.service.caller import Caller
from catchten.service.connection import malformed
from catchten.service.registry import Registry

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


async def call(
    function: Callable[..., Awaitable[T]],
    registry: Registry,
    caller: Caller,
    params: Mapping[str, str],
    body: bytes | None = None,
) -> T:
    """`params` are those of the path and the query. A model is the body, or else all those."""
    values: dict[str, Any] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        kind = parameter.annotation
        model = isinstance(kind, type) and issubclass(kind, BaseModel)
        try:
            if kind in (Registry, Caller, bytes):
                values[name] = {Registry: registry, Caller: caller, bytes: body}[kind]
            elif model and body is not None:
                values[name] = kind.model_validate_json(body or "{}")
            elif model:
                values[name] = kind.model_validate(params)
            elif name in params or parameter.default is parameter.empty:
                values[name] = _adapter(kind).validate_python(params.get(name))
        except ValidationError as error:
            raise malformed(("", *(error.errors()[0]["loc"] if model else [name]))) from None
    return await function(**values)
