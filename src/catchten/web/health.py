from typing import Literal

from fastapi import APIRouter
from typing_extensions import TypedDict

from catchten.web.dependencies import ThisHosting

router = APIRouter()


class Health(TypedDict):
    status: Literal["ok"]


@router.get("/healthz")
async def health(hosting: ThisHosting) -> Health:
    """503 while the database cannot be read."""
    await hosting.backend.store.ping()
    return {"status": "ok"}
