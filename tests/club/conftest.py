import pytest
from clubs import Club
from servers import ThreadServer

from catchten.tables.timers import Timeouts


@pytest.fixture
def club(tmp_path, client):
    timeouts = Timeouts(interval=0.2)
    with ThreadServer(tmp_path / "club.db", timeouts, club="Circolo <b>") as server:
        yield Club(server, client)
