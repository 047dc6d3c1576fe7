"""Run catchten, or its tests, from a clone, on a machine that has only Python.

    python3 run.py [COMMAND]   is   catchten [COMMAND]
    python3 run.py test        runs the tests

The work is done by uv. If uv is missing, a copy is installed in .tools/, never in the system.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = HERE / ".tools"


def find_uv() -> str | None:
    folders = [TOOLS / home / name for home in ("", "venv") for name in ("bin", "Scripts")]
    return shutil.which("uv") or shutil.which("uv", path=os.pathsep.join(map(str, folders)))


def install_uv() -> str:
    """Debian's pip refuses to touch the system, and its Python may lack either pip or venv."""
    print("Installing uv in .tools/ ...", file=sys.stderr, flush=True)
    python = TOOLS / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    install = ["-m", "pip", "install", "--quiet", "uv"]
    complaints = []
    for way in (
        [[sys.executable, *install, "--upgrade", "--target", str(TOOLS)]],
        [[sys.executable, "-m", "venv", str(TOOLS / "venv")], [str(python), *install]],
    ):
        for step in way:
            done = subprocess.run(step, capture_output=True, text=True, check=False)
            if done.returncode:
                complaints.append((done.stderr or done.stdout).strip())
                break
        if uv := find_uv():
            return uv
    advice = "Install uv, or Python's pip or venv (on Debian: apt install python3-venv)."
    sys.exit("\n".join([*complaints, f"\nuv could not be installed. {advice}"]))


def main() -> None:
    words = sys.argv[1:]
    command = [find_uv() or install_uv(), "run", "--project", str(HERE), "--compile-bytecode"]
    if sys.version_info >= (3, 11):  # noqa: UP036  (with an older one, uv looks for another)
        command += ["--python", sys.executable]
    if words[:1] == ["test"]:
        os.chdir(HERE)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start catchten many times
        command += ["pytest", "--numprocesses", "auto", "--dist", "loadgroup"]
        command += ["--no-loadscope-reorder", *words[1:]]
    else:
        os.environ["CATCHTEN_COMMAND"] = f"{Path(sys.executable).stem} {sys.argv[0]}"
        command += ["--extra", words[0]] if words[:1] in (["site"], ["train"]) else []
        command += ["--no-dev", "catchten", *words]
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
