from typing import Literal

from fastapi import APIRouter
from typing_extensions import TypedDict

from catchten.web.site import ThisSite

router = APIRouter()


class Health(TypedDict):
    status: Literal["ok"]


@router.get("/healthz")
async def health(site: ThisSite) -> Health:
    """503 while the database cannot be read."""
    await site.backend.store.ping()
    return {"status": "ok"}
