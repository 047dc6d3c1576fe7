"""catchten as a user gets it: from the README's command, from a wheel, and from a git URL."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT
from playwright.sync_api import expect
from servers import ProcessServer, needs

ANY_CARDS = "".join(f"{n}\n" for n in range(1, 11)) * 400


def run(*words, **options):
    return subprocess.run(words, capture_output=True, encoding="utf-8", **options)


@pytest.fixture
def uv():
    return needs("uv", Path(os.environ.get("UV", "")).parent)


def test_a_git_url_installs_every_file(uv, tmp_path):
    run(uv, "pip", "install", "--no-deps", "--target", tmp_path, f"git+{ROOT.as_uri()}", check=True)
    tracked = run("git", "ls-tree", "-r", "--name-only", "HEAD:src", cwd=ROOT).stdout.split()
    assert tracked
    assert [name for name in tracked if not (tmp_path / name).exists()] == []


def test_a_wheel_in_an_empty_environment_is_whole(person, uv, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT, check=True)
    run(uv, "venv", "--python", sys.executable, "env", check=True)
    run(uv, "pip", "install", "--python", "env", *tmp_path.glob("*.whl"), check=True)
    command = next(tmp_path.glob("env/*/catchten*"))
    assert list(tmp_path.glob("env/**/catchten/py.typed"))

    words = ["play", "--bot", "master", "--target", "1"]
    assert "The count-out" in run(command, *words, input=ANY_CARDS).stdout
    assert "the extra 'postgres'" in run(command, "serve", "--database", "postgresql://").stderr
    assert "the extra 'metrics'" in run(command, "serve", "--metrics").stderr
    assert "the extra 'train'" in run(command, "train", "folder").stderr
    with ProcessServer("serve", command=[command]) as server:
        me = person(
            server.url, locale="it", prefs={"setup": {"level": "master", "target": 1}}
        ).visit()
        me.press("Gioca subito")
        me.finish()
        me.visit("puzzles").page.get_by_text("Il quiz di oggi").click()
        expect(me("#task")).to_contain_text("Che carta giochi?")
        made = me.page.request.post(f"{server.url}api/challenges", data={"deals": 1}).json()
        assert run(command, "join", f"{server.url}c/{made['id']}", "casual").returncode == 0


@pytest.mark.skipif(os.name != "posix", reason="the command is the one for Linux and macOS")
def test_the_readmes_command_on_a_fresh_clone_without_uv(person, tmp_path):
    words = re.search(r"```sh\n(.*?) +#", (ROOT / "README.md").read_text("utf-8"))[1].split()
    run("git", "clone", ROOT, tmp_path / "clone", check=True)
    # A PATH with a Python on it and no uv.
    (tmp_path / "python3").symlink_to(Path(sys.executable).resolve())
    command = [
        "env",
        "-u",
        "VIRTUAL_ENV",
        "sh",
        "-c",
        f'cd {tmp_path}/clone && exec {" ".join(words)} "$@"',
        "sh",
    ]
    path = os.pathsep.join([str(tmp_path), "/usr/bin", "/bin"])
    with ProcessServer(command=command, PATH=path, BROWSER="true") as server:
        me = person(server.url, prefs={"setup": {"level": "beginner"}}).visit()
        me.press("Play now")
        expect(me("#hand button")).to_have_count(9)
