"""A plain file host on loopback, with the static site under a sub-path."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/some/where"


class FileHost:
    """`asked` has each path. Those for which `refuses` is true get no answer."""

    def __init__(self, folder):
        self.folder, self.port, self.asked, self.refuses = folder, 0, [], lambda _: False
        self.start()
        self.url = f"http://127.0.0.1:{self.port}{PREFIX}/"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                return super().translate_path(
                    path.removeprefix(PREFIX) if PREFIX in path else "/none"
                )

            def do_GET(self):
                host.asked.append(path := self.path.partition("?")[0].removeprefix(f"{PREFIX}/"))
                del self.headers["if-modified-since"]  # it goes by whole seconds
                if not host.refuses(path):
                    super().do_GET()

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(
            ("127.0.0.1", self.port), Handler, bind_and_activate=False
        )
        self.server.request_queue_size, self.server.handle_error = 128, lambda *_: None
        self.server.server_bind()
        self.server.server_activate()
        self.port = self.server.server_port
        threading.Thread(target=partial(self.server.serve_forever, 0.05), daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
