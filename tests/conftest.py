import gc
import os
import signal
import threading

import pytest
from filelock import FileLock
from helpers import catchten
from hypothesis import HealthCheck, settings
from servers import Client, ThreadServer, needs
from services import Postgres
from simulation.world import World

from catchten.cpus import usable_cores
from catchten.engine import cache, native

SLOWEST = [
    "journeys",
    "lab",
    "browser",
    "tests",
    "offline",
    "server",
    "coach",
    "study",
    "engine",
    "path",
    "cli",
    "challenges",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# JAX would spend longer optimising a model than the tests spend running it.
os.environ.setdefault("XLA_FLAGS", "--xla_backend_optimization_level=0")
# A shell ignores Ctrl-C for background jobs, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """A test spends over half its time waiting for a browser or a server."""
    return min(2 * usable_cores() + 1, 8)


def compile_the_engine():
    """On a new machine each worker, and each command that it starts, would compile it again."""
    if folder := cache.folder():
        with FileLock(folder / "tests.lock"):
            native.compile_missing()


def pytest_xdist_setupnodes():
    threading.Thread(target=compile_the_engine, daemon=True).start()  # while the workers collect


def pytest_collection_finish(session):
    if hasattr(session.config, "workerinput"):
        compile_the_engine()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, and so starts its browser or compiles its kernels once.

    The slowest folders go first, so that the workers end together.
    """
    for item in items:
        if "driver" not in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))
    items.sort(key=lambda item: [*SLOWEST, folder := item.path.parent.name].index(folder))
    gc.freeze()  # or each collection of garbage would go through every library that is imported
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def english_and_own_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CATCHTEN_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("CATCHTEN_COMMAND", raising=False)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("server") / "tables.db") as running:
        yield running


@pytest.fixture
def client(server):
    """Makes clients, of the shared server unless another is named."""
    made = []

    def make(token=None, at=server):
        made.append(Client(at.url, token))
        return made[-1]

    yield make
    for one in made:
        one.close()


@pytest.fixture
def world():
    """A club's server under a virtual clock."""
    with World() as made:
        yield made


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The static site, built once for all the workers."""
    needs("node"), needs("npm")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared
    with FileLock(shared / "site.lock"):
        if not (shared / "site/sw.js").exists():
            done = catchten("site", shared / "site")
            assert done.returncode == 0, done.stderr
    return shared / "site"


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/tables.db"
    return request.getfixturevalue("postgres").new_database()
