"""Run a program until this script's input ends, which it does however its parent dies."""

import contextlib
import os
import signal
import subprocess
import sys
import threading


def main() -> None:
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer

    def stop_with_parent() -> None:
        os.read(0, 1)
        program.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            program.wait(2)  # cloudflared would wait half a minute for open sockets
        program.kill()

    threading.Thread(target=stop_with_parent, daemon=True).start()
    program.wait()


if __name__ == "__main__":
    main()
