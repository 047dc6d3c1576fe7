import pytest
from drivers import ENGINES
from pages import SIZES, Page
from servers import ThreadServer


@pytest.fixture(scope="module", params=ENGINES)
def driver(request, tmp_path_factory):
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture(scope="module")
def base_url(tmp_path_factory):
    with ThreadServer(tmp_path_factory.mktemp("journeys") / "tables.db") as server:
        server.site.public_url = server.url  # without one it offers no links
        yield server.url


@pytest.fixture
def newcomer(driver, base_url):
    """Makes the browser a first-time visitor. A script error fails the test."""
    page = Page(driver, base_url)

    def make(url=base_url, size="desk", **setup):
        page.url = url
        page.start_afresh(speed="fast", sound=False, setup={"level": "beginner", **setup})
        page.resize(*SIZES[size])
        return page

    yield make
    faults = driver.faults()
    page.visit("about:blank")
    assert faults == []
