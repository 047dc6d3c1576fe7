"""The routes and the page for playing with people you know."""

from catchten.app.core.pool import Priority
from catchten.app.core.routes import Limit, Route
from catchten.app.friends import notices, slow, tables

_TABLE = "/api/tables/{table_id}"

ROUTES = [
    Route("GET /friends/{table_id}", tables.page),
    Route(f"POST {_TABLE}/again", tables.play_again, limit=Limit.CREATES),
    Route(
        f"POST {_TABLE}/challenges",
        tables.send_challenge,
        201,
        Limit.CREATES,
        Priority.REVIEW,
        needs_others=True,
    ),
    Route(f"GET {_TABLE}/missed", slow.missed, priority=Priority.HINT, needs_others=True),
    Route("GET /api/me/turns", slow.turns),
    Route("POST /api/me/push", notices.subscribe, limit=Limit.CREATES, needs_others=True),
    Route("POST /api/me/push/stop", notices.unsubscribe, needs_others=True),
]
