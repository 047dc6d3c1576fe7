"""Start the server, and say where it is."""

import gc
import logging
import secrets
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import segno
import sqlalchemy as sa

from catchten.cli import console
from catchten.cli.addresses import checked_url
from catchten.cli.folders import data_folder
from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.storage import backup, connect
from catchten.storage.database import Database
from catchten.storage.queries import cause_of
from catchten.tables.timers import Timeouts
from catchten.web import site as sites
from catchten.web.backend import Backend
from catchten.web.limits import Limits
from catchten.web.server import Server, listen, url_of
from catchten.web.site import Site


def run(
    host: str,
    port: int | None,
    *,
    desktop: bool = False,
    database: str | None = None,
    public_url: str | None = None,
    keep_days: int | None = None,
    time_zone: str | None = None,
    limit_scale: int = 1,
    **options: Any,
) -> None:
    """`desktop` is for someone at this computer: it opens a browser, which may invite the LAN."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    say, public_url = console.say(), public_url and checked_url(public_url)
    if (offline := options.get("offline")) and not (offline / "sw.js").is_file():
        raise CatchTenError("not_a_site", path=str(offline))
    zone = _zone(time_zone) if time_zone else None
    listener = listen(host, port)
    address, port = listener.getsockname()[:2]
    everywhere = address in ("0.0.0.0", "::")
    backend = Backend(_open(database), Timeouts(), keep_days, zone)
    site = Site(backend, public_url, limits=Limits(limit_scale), **options)
    site.loopback = sites.is_local(address) and not everywhere
    if lan := sites.lan_address() if everywhere else None if site.loopback else address:
        site.lan_url = url_of(lan, port)
    url = url_of("127.0.0.1" if everywhere else address, port)
    if desktop and site.loopback:
        site.owner_key, site.open_note = _owner_key(), data_folder() / "open-to-network"
        url += f"?key={site.owner_key}"

    def ready() -> None:
        print(say("terminal.serving", url=url), flush=True)
        if for_friends := site.public_url or site.lan_url:
            _invite(for_friends)
        if site.was_open:
            print(say("terminal.closed_again"), flush=True)
        if desktop:  # in a thread, since some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    server = Server(site, listener, ready, _invite)
    _tune_process()
    server.run_until_stopped()


def _owner_key() -> str:
    """It outlasts a restart, so that a page left open is still the owner's."""
    file = data_folder() / "owner-key"
    file.touch(mode=0o600)
    if not file.read_text():
        file.write_text(secrets.token_urlsafe(16))
    return file.read_text()


def _tune_process() -> None:
    # uvicorn raises the signal again once it has shut down in good order. That is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # A commit's thread needs the GIL several times, and would wait 5 ms for it each time.
    sys.setswitchinterval(0.0005)
    # A full collection over thousands of sockets stops every table, and little here is cyclic.
    gc.freeze()
    gc.set_threshold(50_000, 20, 50)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the usual 1,024 files would be 250 tables
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def back_up(database: str | None, target: Path) -> None:
    url = connect.parse_url(_url(database))
    if url.get_backend_name() != "sqlite":
        raise CatchTenError("backup_sqlite_only")
    backup.back_up(Path(url.database or ""), target)


def _invite(url: str) -> None:
    print(console.say()("terminal.for_friends", url=url))
    if console.has_suit_signs():  # and so the block signs too
        segno.make_qr(url).terminal(compact=True, border=2)
    sys.stdout.flush()


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        raise CatchTenError("unknown_zone", text=quote(name)) from None


def _url(database: str | None) -> str:
    return database or str(data_folder() / "catchten.db")


def _open(database: str | None) -> Database:
    try:
        if not database:
            data_folder().mkdir(parents=True, exist_ok=True)
        return Database(_url(database))
    except (OSError, sa.exc.SQLAlchemyError) as error:
        raise CatchTenError("cannot_open_database", cause=cause_of(error)) from None
