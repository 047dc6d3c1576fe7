"""The application under an ASGI server that knows nothing of it."""

import threading

import uvicorn
from servers import Client
from services import eventually

from catchten.server.app import create_app
from catchten.server.backend import Backend
from catchten.server.hosting import Hosting
from catchten.server.serving import listen
from catchten.server.sql.database import Database
from catchten.tables.timers import Timeouts


def test_a_whole_game_is_played_over_a_plain_asgi_socket(tmp_path):
    app = create_app(Hosting(Backend(Database(f"sqlite:///{tmp_path}/db"), Timeouts())))
    server, listener = uvicorn.Server(uvicorn.Config(app, log_config=None)), listen("127.0.0.1", 0)
    me = Client(f"http://127.0.0.1:{listener.getsockname()[1]}/")
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        eventually(lambda: server.started)
        assert me.open(start=True, players=2, level="beginner").finish().table["winners"]
    finally:
        me.close()
        server.should_exit = True
        thread.join()
