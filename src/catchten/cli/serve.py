"""Start the server, and say where it is."""

import gc
import logging
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import segno
import sqlalchemy as sa

from catchten.cli import console
from catchten.cli.addresses import checked_url
from catchten.cli.folders import data_folder
from catchten.cpus import usable_cores
from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.server import network, tunnel
from catchten.server.backend import Backend
from catchten.server.hosting import Hosting
from catchten.server.limits import Limits
from catchten.server.serving import USUAL_PORT, Server, listen_on_all, url_of
from catchten.server.sql import backup, connect
from catchten.server.sql.database import Database
from catchten.server.sql.queries import cause_of
from catchten.tables.timers import Timeouts


def run(
    host: str,
    port: int | None,
    *,
    desktop: bool = False,
    database: str | None = None,
    public_url: str | None = None,
    time_zone: str | None = None,
    club: str | None = None,
    workers: int = 1,
    share: bool = False,
    program: tunnel.Name | None = None,
    **options: Any,
) -> None:
    """Run the server until it is stopped.

    `desktop` is for someone at this computer: it opens a browser, which may invite others.

    With `share` a tunnel is opened at once, by the `program` or else the first that is installed.
    """
    say, public_url = console.say(), public_url and checked_url(public_url)
    if (site := options.get("static_site")) and not (site / "sw.js").is_file():
        raise CatchTenError("not_a_site", path=str(site))
    if share := share or bool(program):
        if public_url or workers != 1:
            raise CatchTenError("share_alone")
        if not any(program in (None, name) for name in tunnel.installed()):
            for name, one in tunnel.PROGRAMS.items():
                print(say(f"tunnel.get.{name}"), one.download)
            raise CatchTenError("no_tunnel_program")
    zone, club = _zone(time_zone) if time_zone else None, (club or "").strip() or None
    listeners = listen_on_all(host, port)
    address, port = listeners[0].getsockname()[:2]
    everywhere, store = address in ("0.0.0.0", "::"), _open(database)
    loopback = network.is_local(address) and not everywhere
    lan = network.lan_address() if everywhere else None if loopback else address
    url = url_of("127.0.0.1" if everywhere else address, port)
    options |= {
        "public_url": public_url,
        "loopback": loopback,
        "lan_url": lan and url_of(lan, port),
    }
    for_friends = public_url or options["lan_url"]
    # A server's output is often its log, so the link is printed only until someone has used it.
    link = club and not store.has_organiser() and _organisers_link(store, for_friends or url)
    if (desktop and loopback) or share:
        options |= {"owner_key": _owner_key(), "open_note": data_folder() / "open-to-network"}
        url += f"?key={options['owner_key']}"
    make_hosting: Callable[[Database], Hosting] = partial(_hosting, zone=zone, club=club, **options)

    def ready() -> None:
        print(say("terminal.serving", url=url), flush=True)
        if for_friends:
            _invite(for_friends)
        if link:
            print(say("terminal.organiser_link", club=club, url=link), flush=True)
        elif club:
            command = console.command("organise", "--public-url", for_friends or url.split("?")[0])
            print(say("terminal.organiser_command", command=command), flush=True)
        if share:
            hosting.backend.runner.start("tunnel", partial(_share, hosting, program))
        if desktop:  # in a thread, since some browsers do not return until they are closed
            if hosting.was_open:
                print(say("terminal.closed_again"), flush=True)
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    if (count := workers or usable_cores()) > 1 and store.shared and sys.platform != "win32":
        from catchten.server.workers import Dispatcher

        store.close()
        _tune_process()
        Dispatcher(listeners, count, partial(_work, database, make_hosting)).run(ready)
    elif workers > 1:
        raise CatchTenError("workers_need_postgresql")
    else:
        server = Server(hosting := make_hosting(store), listeners, ready, _invite)
        hosting.tunnel.on_change = _tell_of_tunnel
        _tune_process()
        server.run_until_stopped()


async def _share(hosting: Hosting, program: tunnel.Name | None) -> None:
    """Open the tunnel. If that fails the server goes on, and its page offers another try."""
    assert hosting.share
    try:
        await hosting.share(program)
    except CatchTenError as error:
        print(error.message(console.say().code), file=sys.stderr, flush=True)


def _tell_of_tunnel(url: str | None) -> None:
    print(console.say()("tunnel.opens" if url else "tunnel.closed"), flush=True)
    if url:
        _invite(url)


def _hosting(
    store: Database,
    zone: ZoneInfo | None,
    club: str | None,
    keep_days: int | None = None,
    limit_scale: int = 1,
    **options: Any,
) -> Hosting:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    backend = Backend(store, Timeouts(), keep_days, zone, club)
    return Hosting(backend, limits=Limits(limit_scale), **options)


def _work(
    database: str | None, make_hosting: Callable[[Database], Hosting], channel: socket.socket
) -> None:
    from catchten.server.workers import Worker

    worker = Worker(make_hosting(_open(database)), channel)
    _tune_process()
    worker.run_until_stopped()


def _owner_key() -> str:
    """Return the owner's key, making it the first time.

    It outlasts a restart, so that a page left open is still the owner's.
    """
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
    gc.set_threshold(10_000, 1, 5000)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the usual 1,024 files would be 250 tables
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _organisers_link(store: Database, root: str) -> str:
    return f"{root}club#{store.club_settings().organiser_key}"


def show_organisers_link(database: str | None, public_url: str | None) -> None:
    url = connect.parse_url(_url(database))
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise CatchTenError("cannot_open_database", cause=f"{url.database} does not exist")
    root = checked_url(public_url) if public_url else url_of("127.0.0.1", USUAL_PORT)
    print(_organisers_link(_open(database), root))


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
