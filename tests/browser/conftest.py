import pytest
from browsing import Person, launch
from playwright.sync_api import sync_playwright


# Not for the session: while Playwright is up, other tests cannot start an event loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch(playwright.chromium) as running:
        yield running


@pytest.fixture
def person(browser, server):
    """Makes people with a browser each. A script error in any of them fails the test."""
    people = []

    def make(url=server.url, **options):
        people.append(Person(browser, url, **options))
        return people[-1]

    yield make
    for one in people:
        one.context.close()
    assert [fault for one in people for fault in one.faults] == []
