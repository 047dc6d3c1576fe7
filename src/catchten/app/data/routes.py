"""The routes for a player's data as a whole, and the page that says what is stored."""

from catchten.app.core.pool import Priority
from catchten.app.core.replies import Page
from catchten.app.core.routes import Limit, Route, Upload
from catchten.app.data import erase, export, importing
from catchten.app.data.archive import MOST_BYTES
from catchten.app.data.store import DataContext


async def privacy_page(context: DataContext) -> Page:
    return Page("data/privacy", keep_days=context.keep_days)


ROUTES = [
    Route("GET /privacy", privacy_page, needs_others=True),
    Route("GET /api/me/export", export.export, limit=Limit.CREATES, priority=Priority.BULK),
    Route(
        "POST /api/me/import",
        importing.import_all,
        limit=Limit.CREATES,
        priority=Priority.BULK,
        upload=Upload("application/zip", MOST_BYTES, "export_over_size"),
    ),
    Route("POST /api/me/erase", erase.erase, limit=Limit.CREATES),
]
