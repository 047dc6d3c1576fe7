"""Call a use case with what a request gives, checked by the use case's own annotations."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from catchten.app.core.connection import malformed

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


async def call(
    function: Callable[..., Awaitable[T]],
    given: Iterable[object],
    params: Mapping[str, str],
    body: bytes | None = None,
) -> T:
    """What is `given` is found by its type, and `params`, of the path and the query, by name.

    A model is the body, or else all the `params`.
    """
    by_type, values = {bytes: body} | {type(one): one for one in given}, dict[str, Any]()
    for name, parameter in inspect.signature(function).parameters.items():
        kind = parameter.annotation
        model = isinstance(kind, type) and issubclass(kind, BaseModel)
        try:
            if isinstance(kind, type) and kind in by_type:
                values[name] = by_type[kind]
            elif model and body is not None:
                values[name] = kind.model_validate_json(body or "{}")
            elif model:
                values[name] = kind.model_validate(params)
            elif name in params or parameter.default is parameter.empty:
                values[name] = _adapter(kind).validate_python(params.get(name))
        except ValidationError as error:
            raise malformed(("", *(error.errors()[0]["loc"] if model else [name]))) from None
    return await function(**values)
