"""How the server is, for whatever watches over it."""

from typing import Literal, NotRequired

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from catchten.server.dependencies import ThisHosting

router = APIRouter()


class Health(TypedDict):
    """It is `degraded` if single things have `failed` lately or jobs are `set_aside`.

    Both are counted by kind. It is `broken` while the `loops` named keep failing.
    """

    status: Literal["ok", "degraded", "broken"]
    loops: NotRequired[list[str]]
    failed: NotRequired[dict[str, int]]
    set_aside: NotRequired[dict[str, int]]


@router.get("/healthz")
async def health(hosting: ThisHosting, response: Response) -> Health:
    """503 while the database cannot be read, or the server is `broken`."""
    runner, set_aside = hosting.backend.runner, await hosting.backend.store.jobs_set_aside()
    loops, failed = runner.broken_loops, dict(runner.recent_failures)
    if not (loops or failed or set_aside):
        return {"status": "ok"}
    response.status_code = 503 if loops else 200
    status: Literal["broken", "degraded"] = "broken" if loops else "degraded"
    return {"status": status, "loops": loops, "failed": failed, "set_aside": set_aside}
