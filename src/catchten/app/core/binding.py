"""Call a use case with what a request gives, as the use case's own annotations ask.

annotation                    value
a type that the host gives    such as the context or the caller
Annotated[T, Loaded(find)]    what `find` returns, which is called in the same way
bytes                         the body
a pydantic model              the body as JSON; in a GET, the whole query
any other                     the value of that name in the path or the query
"""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from catchten.app.core.connection import malformed
from catchten.app.core.routes import UseCase

adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Loaded(NamedTuple):
    find: UseCase


class Parameter(NamedTuple):
    """One of a use case's. `kind` is its annotation without any arguments."""

    name: str
    annotation: Any
    kind: Any
    default: Any
    find: UseCase | None

    @property
    def is_model(self) -> bool:
        return isinstance(self.kind, type) and issubclass(self.kind, BaseModel)

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty


@cache
def parameters(use_case: UseCase) -> list[Parameter]:
    found = []
    for one in inspect.signature(use_case).parameters.values():
        if one.kind is not one.KEYWORD_ONLY:  # those are for callers in Python
            notes = getattr(one.annotation, "__metadata__", ())
            find = next((note.find for note in notes if isinstance(note, Loaded)), None)
            kind = get_origin(one.annotation) or one.annotation
            found.append(Parameter(one.name, one.annotation, kind, one.default, find))
    return found


async def call(
    use_case: UseCase, supplied: Mapping[Any, Any], params: Mapping[str, str], body: bytes | None
) -> Any:
    """Call a use case. `supplied` has values by type, or coroutine functions that return them."""
    values: dict[str, Any] = {}
    for one in parameters(use_case):
        try:
            if one.find:
                values[one.name] = await call(one.find, supplied, params, body)
            elif (value := supplied.get(one.kind)) is not None:
                values[one.name] = await value() if inspect.iscoroutinefunction(value) else value
            elif one.kind is bytes:
                values[one.name] = body
            elif one.is_model and body is not None:
                values[one.name] = one.kind.model_validate_json(body or "{}")
            elif one.is_model:
                values[one.name] = one.kind.model_validate(params)
            elif one.name in params or one.is_required:
                values[one.name] = adapter(one.annotation).validate_python(params.get(one.name))
        except ValidationError as error:
            place = error.errors()[0]["loc"] if one.is_model else [one.name]
            raise malformed(("", *place)) from None
    return await use_case(**values)
