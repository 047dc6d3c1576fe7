"""A file host on loopback that compresses, behind a line of a given speed and delay."""

import gzip
import threading
import time
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

_COMPRESSED = (".html", ".js", ".css", ".svg", ".json", ".wasm", ".webmanifest")


@cache
def _packed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


class SlowHost(ThreadingHTTPServer):
    """All connections share `kbits` a second. A request takes one `delay`, and a new connection two
    more, as TCP and TLS would.
    """

    request_queue_size = 128

    def __init__(self, folder: Path, kbits: float = 1e9, delay: float = 0) -> None:
        line = threading.Lock()

        class Handler(SimpleHTTPRequestHandler):
            protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

            def setup(self) -> None:
                time.sleep(2 * delay)
                super().setup()

            def do_GET(self) -> None:
                time.sleep(delay)
                self.directory = str(folder)
                file = Path(self.translate_path(self.path))
                file = file / "index.html" if self.path.split("?")[0].endswith("/") else file
                if not file.is_file():
                    super().do_GET()
                    return
                data = _packed(file) if file.suffix in _COMPRESSED else file.read_bytes()
                self.send_response(200)
                self.send_header("content-type", self.guess_type(file))
                self.send_header("content-length", str(len(data)))
                self.send_header("cache-control", "max-age=600")  # as GitHub Pages has it
                if file.suffix in _COMPRESSED:
                    self.send_header("content-encoding", "gzip")
                self.end_headers()
                for first in range(0, len(data), 4096):
                    with line:
                        time.sleep(8 * len(piece := data[first : first + 4096]) / kbits / 1000)
                    self.wfile.write(piece)

            def log_message(self, *_: Any) -> None:
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_: Any) -> None:
        """Say nothing of a browser that hangs up."""
