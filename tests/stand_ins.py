"""Stand-ins on loopback for what lies on the internet: a push service, and the tunnel programs."""

import base64
import json
import os
import queue
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from requests.adapters import HTTPAdapter
from servers import needs
from services import free_port


def _text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class PushService(HTTPServer):
    """Takes what a server would send to any push service, and decrypts it as a browser does.

    It answers with its `statuses` in turn, and then with 201.
    """

    def __init__(self, push, *statuses):
        service, self.taken, self.statuses = self, queue.Queue(), list(statuses)
        key, auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": _text(point), "auth": _text(auth)}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                sealed = self.rfile.read(int(self.headers["content-length"]))
                notice = json.loads(http_ece.decrypt(sealed, private_key=key, auth_secret=auth))
                self.send_response(service.statuses.pop(0) if service.statuses else 201)
                self.send_header("location", "https://whist.test/elsewhere")
                self.end_headers()
                service.taken.put((self.headers, notice))

        class ToLoopback(HTTPAdapter):
            def send(self, request, **options):
                request.url = f"http://127.0.0.1:{service.server_port}/"
                return super().send(request, **options | {"proxies": {}})

        def session(usual=push.session):
            (made := usual()).mount("https://", ToLoopback())
            return made

        super().__init__(("127.0.0.1", 0), Handler)
        push.session = session
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


# What each program prints, and the headers that it sets, as their source has them.
_PROGRAMS = {
    "cloudflared": (
        'case "$*" in "tunnel --config /dev/null --no-autoupdate --url "*) ;; *) exit 2;; esac',
        "INF subject to the Terms of Use (https://www.cloudflare.com/website-terms/)\n"
        "INF Requesting new quick Tunnel on trycloudflare.com...\n"
        "INF |  https://$HOST  |\nINF Registered tunnel connection connIndex=0",
        "CF-Connecting-IP \\$visitor;"
        " proxy_set_header X-Forwarded-For \\$proxy_add_x_forwarded_for",
    ),
    "tailscale": (
        '[ "$1" = funnel ] || exit 2',
        "Available on the internet:\n\nhttps://$HOST/\n|-- proxy $target\n\nPress Ctrl+C to exit.",
        "X-Forwarded-For \\$visitor; proxy_set_header Tailscale-Funnel-Request ?1",
    ),
}


class TunnelProgram:
    """A script under a program's name, which becomes nginx with TLS on `port`.

    Its host is the one in the file `host`. A test says who is visiting in the header `visitor`.
    """

    def __init__(self, folder, name, host):
        self.folder, self.port = folder, free_port()
        check, output, headers = _PROGRAMS[name]
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        command = [needs("openssl"), *request.split(), "-keyout", "key.pem", "-out", "cert.pem"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        script = folder / name
        script.write_text(f"""#!/bin/sh
{check}
cd {folder}; read HOST < host; for target; do :; done
echo "daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off;
  {"".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
  map \\$http_visitor \\$visitor {{ '' 203.0.113.1; default \\$http_visitor; }}
  server {{ listen 127.0.0.1:{self.port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {{ proxy_pass $target; proxy_http_version 1.1; proxy_set_header Host \\$http_host;
      proxy_set_header Upgrade \\$http_upgrade; proxy_set_header Connection \\$http_connection;
      proxy_set_header X-Forwarded-Proto https; proxy_set_header {headers}; }} }} }}" > nginx.conf
rm -f pid; (until [ -e pid ]; do sleep 0.05; done; echo "{output}" >&2) &
exec {needs("nginx", "/usr/sbin")} -e {folder}/log -c {folder}/nginx.conf
""")
        script.chmod(0o755)
        self.move_to(host)

    def move_to(self, host):
        self.host, self.url = host, f"https://{host}/"
        (self.folder / "host").write_text(f"{host}\n")

    @property
    def path(self):
        """A PATH with no real tunnel program on it, only this and what its script needs."""
        for tool in ("rm", "sleep"):
            if not (self.folder / tool).exists():
                (self.folder / tool).symlink_to(needs(tool))
        return str(self.folder)
