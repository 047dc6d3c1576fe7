"""Firefox and WebKit, each behind the same few WebDriver commands.

Firefox takes them itself, over Marionette, so it needs no geckodriver. WebKitGTK takes them over
HTTP.
"""

import json
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import httpx
from servers import needs

# Marionette's name for each command, and its route in the standard. There is no screenshot:
# WebKitGTK's driver often fails to answer for one.
ROUTES = {
    "DeleteAllCookies": "DELETE /cookie",
    "ExecuteScript": "POST /execute/sync",
    "Navigate": "POST /url",
    "PerformActions": "POST /actions",
    "SetWindowRect": "POST /window/rect",
}
PATIENCE = 90  # seconds, for a start or a command on a busy machine


class DriverError(Exception):
    pass


def poll(look, what, seconds=30):
    """The first true answer of `look`."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.1)
    return seen


class Driver:
    """A browser that keeps everything in `folder`.

    A subclass has `start`, `send`, and `faults` for the uncaught errors since it was last asked.
    """

    def __init__(self, folder):
        self.folder, self.log = folder, folder / "console.log"
        with ExitStack() as self.closing:
            # Whatever is not for loopback goes to a proxy at this port, where nothing listens.
            nowhere = self.closing.enter_context(socket.socket())
            nowhere.bind(("127.0.0.1", 0))
            self.dead_port = nowhere.getsockname()[1]
            self.start()
            self.closing = self.closing.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closing.close()

    def spawn(self, *command, pass_fds=(), **env):
        # Nothing of the user's own desktop: not its profile, its proxy, its screen or its bus.
        home = {"HOME": str(self.folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={**home, "NO_AT_BRIDGE": "1", "DBUS_SESSION_BUS_ADDRESS": "disabled:", **env},
                pass_fds=pass_fds,
                start_new_session=True,
            )
        self.closing.callback(end, process)
        return process

    def await_start(self, process, look):
        def up():
            assert process.poll() is None, self.log.read_text(errors="replace")
            with suppress(OSError, httpx.TransportError):
                return look()

        return poll(up, f"{process.args[0]} to start", PATIENCE)


def end(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        process.wait(10)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Firefox(Driver):
    def start(self):
        program = needs(os.environ.get("FIREFOX", "firefox-esr"))
        profile = self.folder / "profile"
        profile.mkdir()
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in self.prefs().items())
        (profile / "user.js").write_text("".join(lines))
        process = self.spawn(
            *(program, "--headless", "--marionette", "--no-remote", "--profile", profile),
            MOZ_CRASHREPORTER_DISABLE="1",
            MOZ_REMOTE_SETTINGS_DEVTOOLS="1",  # or the settings server cannot be changed
        )
        port = self.await_start(process, (profile / "MarionetteActivePort").read_text)
        line = self.closing.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        self.stream = self.closing.enter_context(line.makefile("rwb"))
        self.asked = self.read = 0
        self.receive()  # its greeting
        self.send("NewSession")

    def prefs(self):
        off = """
            app.normandy.enabled app.update.auto browser.newtabpage.enabled
            browser.region.update.enabled browser.safebrowsing.downloads.enabled
            browser.safebrowsing.malware.enabled browser.safebrowsing.phishing.enabled
            browser.shell.checkDefaultBrowser datareporting.healthreport.uploadEnabled
            datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled
            dom.push.connection.enabled extensions.getAddons.cache.enabled
            extensions.systemAddon.update.enabled extensions.update.enabled
            media.gmp-manager.updateEnabled network.captive-portal-service.enabled
            network.connectivity-service.enabled network.proxy.allow_bypass
            network.proxy.failover_direct toolkit.telemetry.unified
            dom.ipc.processPrelaunch.enabled fission.autostart javascript.options.wasm_optimizingjit
        """
        return {
            **dict.fromkeys(off.split(), False),
            "browser.region.network.url": "",
            "browser.startup.page": 0,
            "devtools.console.stdout.content": True,
            "layout.frame_rate": 15,
            "marionette.port": 0,  # any that is free
            "network.dns.disabled": True,
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": self.dead_port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": self.dead_port,
            "network.trr.mode": 5,
            "services.settings.server": "data:,#remote-settings-dummy/v1",
        }

    def send(self, command, **fields):
        self.asked += 1
        text = json.dumps([0, self.asked, f"WebDriver:{command}", fields]).encode()
        self.stream.write(b"%d:%s" % (len(text), text))
        self.stream.flush()
        _, _, error, answer = self.receive()
        if error:
            raise DriverError(f"{error['error']}: {error['message']}")
        return answer.get("value", answer) if isinstance(answer, dict) else answer

    def faults(self):
        printed = self.log.read_bytes()
        news, self.read = printed[self.read :], len(printed)
        return re.findall(r"JavaScript error: http.*", news.decode(errors="replace"))

    def receive(self):
        """A message is its length, a colon and JSON."""
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise ConnectionError("Firefox has gone")
            length += byte
        return json.loads(self.stream.read(int(length)))


class WebKit(Driver):
    # Under automation it prints no console. Each script sets a listener instead, so an error
    # that comes before the first look at a page is missed.
    LISTEN = """if (location.host && !window.listening) {
        window.listening = true;
        const note = (event) => sessionStorage.setItem(
            "faults", `${sessionStorage.faults ?? ""}${event.reason ?? event.message}\\n`);
        for (const kind of ["error", "unhandledrejection"]) addEventListener(kind, note);
    }
    """

    def start(self):
        program, display = needs("WebKitWebDriver"), self.start_screen()
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        process = self.spawn(
            *(program, "--host=127.0.0.1", f"--port={port}"),
            DISPLAY=display,
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # there is no GPU, and a software one is slow
            JSC_useOMGJIT="0",  # optimising all of Python costs more than a short test gains
        )
        self.http = self.closing.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)
        )
        self.await_start(process, lambda: self.http.get("/status").is_success)
        proxy = f"127.0.0.1:{self.dead_port}"
        wishes = {
            "webkitgtk:browserOptions": {"args": ["--automation"]},
            "proxy": {
                "proxyType": "manual",
                "httpProxy": proxy,
                "sslProxy": proxy,
                "noProxy": ["127.0.0.1"],
            },
        }
        session = self.ask("POST", "/session", {"capabilities": {"alwaysMatch": wishes}})
        self.session = f"/session/{session['sessionId']}"

    def start_screen(self):
        """WebKitGTK has no headless mode. Xvfb picks a free display, and tells when it is up."""
        program, (ours, theirs) = needs("Xvfb"), os.pipe()
        flags = ["-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset"]
        self.spawn(program, "-displayfd", str(theirs), *flags, pass_fds=[theirs])
        os.close(theirs)
        with os.fdopen(ours) as told:
            return f":{int(told.readline())}"

    def send(self, command, **fields):
        if command == "ExecuteScript":
            fields["script"] = self.LISTEN + fields["script"]
        method, path = ROUTES[command].split()
        return self.ask(method, self.session + path, fields if method == "POST" else None)

    def faults(self):
        take = """if (!location.host) return "";
            const { faults = "" } = sessionStorage;
            sessionStorage.removeItem("faults");
            return faults"""
        return self.send("ExecuteScript", script=take, args=[]).splitlines()

    def ask(self, method, path, body):
        answer = self.http.request(method, path, json=body)
        value = answer.json()["value"]
        if answer.is_error:
            raise DriverError(f"{value['error']}: {value['message']}")
        return value


ENGINES = {"firefox": Firefox, "webkit": WebKit}
