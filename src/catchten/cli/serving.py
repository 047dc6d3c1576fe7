"""Start the server, and say where it is."""

import logging
import secrets
import sys
import threading
import webbrowser
from urllib.parse import urlsplit

import segno
import sqlalchemy as sa

from catchten.cli import console
from catchten.cli.folders import data_folder
from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.tables.club import Club
from catchten.tables.duties import Patience
from catchten.tables.store import Store
from catchten.web import site as sites
from catchten.web.server import Server, listen, url_of
from catchten.web.site import Site


def serve(
    host: str, port: int | None, database: str | None, public_url: str | None, *, desktop: bool
) -> None:
    """`desktop` is for someone at this computer: it opens a browser, which may invite the LAN."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    say, public_url = console.say(), public_url and _checked(public_url)
    listener = listen(host, port)
    address, port = listener.getsockname()[:2]
    everywhere = address in ("0.0.0.0", "::")
    site = Site(Club(_open(database), Patience()), public_url)
    site.loopback = sites.is_local(address) and not everywhere
    if lan := sites.lan_address() if everywhere else None if site.loopback else address:
        site.lan_url = url_of(lan, port)
    url = url_of("127.0.0.1" if everywhere else address, port)
    if desktop and site.loopback:
        site.owner_key = secrets.token_urlsafe(16)
        url += f"?key={site.owner_key}"

    def ready() -> None:
        print(say("terminal.serving", url=url), flush=True)
        if for_friends := site.public_url or site.lan_url:
            _invite(for_friends)
        if desktop:  # in a thread, since some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    Server(site, listener, ready, _invite).run_until_stopped()


def _invite(url: str) -> None:
    print(console.say()("terminal.for_friends", url=url))
    if console.has_suit_signs():  # and so the block signs too
        segno.make_qr(url).terminal(compact=True, border=2)
    sys.stdout.flush()


def _checked(public_url: str) -> str:
    try:
        parts = urlsplit(public_url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise CatchTenError("bad_public_url", text=quote(public_url))
    return public_url.rstrip("/") + "/"


def _open(database: str | None) -> Store:
    try:
        if database is None:
            data_folder().mkdir(parents=True, exist_ok=True)
            database = str(data_folder() / "catchten.db")
        return Store(database if "://" in database else f"sqlite:///{database}")
    except (OSError, sa.exc.SQLAlchemyError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise CatchTenError("cannot_open_database", cause=cause) from None
