"""Notices as they go over the wire."""

import asyncio
import base64
import json

import pytest
from py_vapid import Vapid
from servers import ThreadServer
from stand_ins import PushService

from catchten.app.friends.store import Subscription
from catchten.server.push import PushError

ENDPOINT = "https://web.push.apple.com/QGk-abc"
NOTICE = {"title": "Tocca a te", "body": "Whist scozzese con Niccolò", "path": "t/1"}


def test_a_turn_reaches_the_push_service_encrypted_and_signed(database, client):
    with ThreadServer(database) as server, PushService(server.backend.push) as service:
        ada, bea = client(at=server).open("Ada", players=2, pace="slow"), client(at=server)
        for one, name in ((ada, "a"), (bea, "b")):
            one.http.post("api/me/push", json={"endpoint": ENDPOINT + name, **service.keys})
        bea.attend(ada.id).send("sit", seat=1, name="Bea")
        ada.sync().send("start")
        first, second = (ada, bea) if ada.sync().you["legal"] else (bea, ada)
        second.close()
        while first.sync().you["legal"] or not second.http.get("api/me/turns").json()["tables"]:
            if first.you["legal"]:
                first.play()
        headers, notice = service.taken.get(timeout=30)
        assert (notice["title"], notice["path"]) == ("Your turn", f"t/{ada.id}")
        assert Vapid.verify(headers["authorization"])
        assert headers["authorization"].endswith(ada.http.get("api/push").json()["key"])
        claims = json.loads(base64.urlsafe_b64decode(headers["authorization"].split(".")[1] + "=="))
        assert (claims["aud"], headers["ttl"]) == ("https://web.push.apple.com", "259200")


def test_what_a_service_answers_decides_whether_a_subscription_lives(server):
    push = type(server.backend.push)(server.backend.store)
    with PushService(push, 201, 410, 404, 503, 307) as service:
        site = "https://whist.test:8443/club/"
        to = Subscription(ENDPOINT, *service.keys.values(), "token", "it", site)

        def send(to=to):
            return asyncio.run(push.send(to, NOTICE, 60))

        assert [send(), send(), send()] == [True, False, False]
        for _ in ("busy", "a redirect, which is not followed"):
            with pytest.raises(PushError):
                send()
        assert [service.taken.get(timeout=5)[1] for _ in range(5)] == [NOTICE] * 5
        assert not send(to._replace(p256dh="B" * 87))
        assert service.taken.empty()
