"""The database and its backups hold the hands, so only their owner can read them."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from helpers import ROOT

from catchten.server.sql.backup import back_up
from catchten.server.sql.connect import connect

pytestmark = pytest.mark.skipif(os.name != "posix", reason="files have no modes here")
PRIVATE = {"db": 0o600, "db-wal": 0o600, "db-shm": 0o600}


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {one.name: one.stat().st_mode & 0o777 for one in folder.iterdir() if one.is_file()}


def test_a_new_database_is_private_before_anything_is_written(tmp_path, monkeypatch):
    seen = []

    def migrate(engine):
        with engine.begin() as connection:
            connection.exec_driver_sql("CREATE TABLE hands (cards)")
            seen.append(modes(tmp_path))

    monkeypatch.setattr("catchten.server.sql.connect.migrate", migrate)
    connect(str(tmp_path / "db")).dispose()
    assert seen == [PRIVATE]


@pytest.mark.parametrize("address", ["{}/db", "{}/links/db", "sqlite:///file:{}/db?uri=true"])
def test_a_database_that_anyone_could_read_is_made_private(tmp_path, address):
    (tmp_path / "links").mkdir()
    (tmp_path / "links/db").symlink_to(tmp_path / "db")
    with closing(sqlite3.connect(tmp_path / "db")) as earlier:
        earlier.executescript("PRAGMA journal_mode = WAL; CREATE TABLE hands (cards)")
        assert modes(tmp_path) == dict.fromkeys(PRIVATE, 0o644)
        connect(address.format(tmp_path)).dispose()
        assert modes(tmp_path) == PRIVATE


def test_a_file_that_is_no_database_keeps_its_mode(tmp_path):
    (tmp_path / "notes").write_text("This was named by mistake.")
    with pytest.raises(sa.exc.DatabaseError):
        connect(str(tmp_path / "notes"))
    assert modes(tmp_path) == {"notes": 0o644}


@pytest.mark.parametrize("name", ["copy", "file:copy"])
def test_a_backup_is_private_from_its_first_byte(tmp_path, monkeypatch, name):
    connect(str(source := tmp_path / "db")).dispose()
    (folder := tmp_path / "backups").mkdir()
    (folder / f"{name}.part").write_text("This was left by a backup that was killed.")
    seen, real = set(), sqlite3.connect

    def watched(*words, **options):
        connection = real(*words, **options)
        connection.set_progress_handler(lambda: seen.update(modes(folder).values()), 1)
        return connection

    monkeypatch.setattr("sqlite3.connect", watched)
    monkeypatch.chdir(folder)
    back_up(source, Path(name))
    assert (seen, modes(folder)) == ({0o600}, {name: 0o600})
    assert (folder / name).read_bytes().startswith(b"SQLite format 3")


@pytest.mark.parametrize("word", ["pg_dump", "PASSWORD="])
def test_the_documented_commands_keep_the_dump_and_the_password_private(tmp_path, word):
    lines = (ROOT / "docs/hosts/hosting.md").read_text(encoding="utf-8").splitlines()
    [command] = [line for line in lines if word in line and " > " in line]
    stubs = "sudo() { echo dump; }; openssl() { echo secret; }"
    subprocess.run(["bash", "-c", f"{stubs}; {command}"], cwd=tmp_path, check=True)
    assert list(modes(tmp_path).values()) == [0o600]
