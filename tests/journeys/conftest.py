import pytest
from drivers import ENGINES
from hosts import FileHost
from pages import SIZES, Page
from servers import ThreadServer


# In groups, so that one worker alone starts each browser and installs the site in it.
@pytest.fixture(
    scope="module",
    params=[pytest.param(one, marks=pytest.mark.xdist_group(one)) for one in ENGINES],
)
def driver(request, tmp_path_factory):
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture(scope="module")
def base_url(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("journeys") / "tables.db") as server:
        server.hosting.public_url = server.url  # without one it offers no links
        yield server.url


@pytest.fixture(scope="module")
def host(site):
    with FileHost(site) as running:
        yield running


@pytest.fixture
def start(request, base_url):
    """A journey marked `anywhere` is made on the static site too."""
    on_site = getattr(request, "param", "server") == "site"
    return request.getfixturevalue("host").url if on_site else base_url


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("anywhere"):
        metafunc.parametrize("start", ["server", "site"], indirect=True)


@pytest.fixture
def newcomer(driver, start):
    """Makes the browser a first-time visitor. A script error fails the test."""
    page = Page(driver, start)

    def make(url=start, size="desk", **setup):
        page.url = url
        page.start_afresh(speed="fast", sound=False, setup={"level": "beginner", **setup})
        page.resize(*SIZES[size])
        return page

    yield make
    faults = driver.faults()
    page.visit("about:blank")
    assert faults == []
