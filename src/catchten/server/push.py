"""Send notices by Web Push. Its library is slow to import, so that waits until it is needed."""

import asyncio
import base64
import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from catchten.app.core.caller import hashed
from catchten.app.friends.notices import Notice
from catchten.app.friends.store import Subscription
from catchten.server.network import is_address, is_local
from catchten.server.sql.store import SqlStore

if TYPE_CHECKING:
    from requests import Session

_GONE = (400, 401, 403, 404, 410)  # it has expired, or was made for another server's key


class PushError(Exception):
    """A push service did not take a notice, but may later."""


class WebPush:
    def __init__(self, store: SqlStore) -> None:
        self._store = store
        self._threads = ThreadPoolExecutor(8)  # so that a slow service holds up no query

    async def public_key(self) -> str:
        """Return the key by which a browser's push service is to know this server."""
        return await asyncio.to_thread(_public_key, await self._store.push_key(_new_key))

    async def send(self, to: Subscription, notice: Notice, keeps: int) -> bool:
        work = partial(self._send, await self._store.push_key(_new_key), to, notice, keeps)
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def session(self) -> "Session":
        from requests import Session

        session = Session()
        session.max_redirects = 0  # or a service could name an address that is not a known one
        return session

    def _send(self, key: str, to: Subscription, notice: Notice, keeps: int) -> bool:
        from py_vapid import Vapid
        from pywebpush import WebPushException, webpush
        from requests import RequestException

        try:
            with self.session() as session:
                webpush(
                    {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
                    json.dumps(notice),
                    Vapid.from_pem(key.encode()),
                    {"sub": _contact(to.site)},
                    timeout=5,  # the turns at other tables wait meanwhile
                    ttl=keeps,
                    # A later notice about the same table replaces one that still waits.
                    headers={"topic": hashed(notice["path"])[:32], "urgency": "high"},
                    requests_session=session,
                )
        except RequestException:
            raise PushError from None
        except WebPushException as error:
            if error.response is not None and error.response.status_code not in _GONE:
                raise PushError from None
            return False
        except ValueError:  # the browser's key is no key
            return False
        return True


def _contact(site: str) -> str:
    """Return whom a service can turn to about this server. Apple's refuses a local address."""
    host = urlsplit(site).hostname or ""
    named = "." in host and not (is_local(host) or is_address(host))
    return f"https://{host}" if named else "mailto:nobody@example.org"


def _new_key() -> str:
    from py_vapid import Vapid

    (made := Vapid()).generate_keys()
    return str(made.private_pem().decode())


def _public_key(private: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    key = Vapid.from_pem(private.encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")
