import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from clubs import Club, get
from helpers import CATCHTEN, catchten
from servers import ProcessServer, ThreadServer

from catchten import CatchTenError, lab, records

SHORT = {"players": 2, "level": "beginner", "target": 12}


@pytest.fixture
def seat():
    """Starts a bot at a host's table, and gives its future."""

    def start(host, bot="beginner", **options):
        threads = ThreadPoolExecutor(1)
        return threads.submit(lab.join, f"{host.url}t/{host.id}", bot, quiet=True, **options)

    return start


def deal_to(host, programs=1):
    host.until(lambda: sum(one["program"] for one in host.table["seats"]) == programs)
    assert host.send("start") == "ack"
    return host


@pytest.mark.parametrize("table", [{"players": 5}, {"players": 3, "ruleset": "classic"}], ids=str)
def test_a_bot_sees_at_a_live_table_what_it_would_in_the_arena(client, seat, table):
    def choose(view):
        seen.append(view)
        return view.legal_cards[0]

    host, seen = client().open(**SHORT | table), []
    bots = [seat(host, choose)]
    host.until(lambda: host.table["seats"][1]["program"])
    bots.append(seat(host, choose))
    deal_to(host, 2).finish()
    margins = [one.result(30) for one in bots]
    assert [one["name"] for one in host.table["seats"][1:3]] == ["choose", "choose 2"]
    game = records.loads(host.http.get(f"api/tables/{host.id}/file").text).game
    assert margins[0] == [score.margin(1) for score in game.scores]
    real = [
        start.add(deal.rewound(n)).view(seat)
        for k, deal in enumerate(game.deals)
        for start in [
            type(game)(game.rules, start=map(sum, zip(game.start, *game.points[:k], strict=True)))
        ]
        for n, (seat, _) in enumerate(deal.plays)
        if seat in (1, 2)
    ]
    assert seen == real
    assert all(one["you"]["plays"] is None for one in host.heard if one["type"] == "table")
    assert [one["against"] for one in get(host, "me/record")["tables"]] == ["programs"]


def test_the_command_outlasts_a_restart_and_follows_a_rematch(tmp_path, client):
    with ProcessServer("serve", "--database", tmp_path / "db") as server:
        host = client(at=server).open(**SHORT)
        command = [*CATCHTEN, "join", f"{server.url}t/{host.id}", "beginner", "--stay"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as bot:
            try:
                deal_to(host).play()
                server.kill()
                server.start()
                host.attend(host.id).finish().send("rematch")
                host.attend(host.table["rematch"]).until(lambda: host.table["phase"] == "playing")
                assert host.finish().table["seats"][1]["program"]
            finally:
                bot.kill()
            told = bot.stderr.read()
    assert all(line in told for line in ("In seat 2", "Trying again", "On to the rematch"))


def test_a_failed_bot_shows_the_position_and_its_mended_self_asks_for_the_seat(
    client, seat, tmp_path, monkeypatch
):
    (tmp_path / "mine.py").write_text("def choose(view):\n    return view.nothing\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    host = client().open(**SHORT)
    failing = ThreadPoolExecutor(1).submit(
        catchten, "join", f"{host.url}t/{host.id}", "mine:choose"
    )
    deal_to(host).play()
    done = failing.result(60)
    assert done.returncode == 2
    assert all(part in done.stderr for part in ("mine.py", "The position: turned", "legal"))
    assert records.load(done.stderr.split()[-1]).game.turn == 1
    mended = seat(host.until(lambda: host.table["seats"][1]["bot"]))
    host.until(lambda: host.you["claims"]).send("admit", seat=1, agree=True)
    host.finish()
    assert mended.result(30)


def test_programs_stay_out_of_standings_ratings_and_the_club(tmp_path, client, seat):
    with ThreadServer(tmp_path / "db", club="C") as server:
        boss = Club(server, client).boss
        body = {"setup": SHORT, "deals": 2}
        challenge = boss.http.post("api/challenges", json=body).json()["id"]
        assert len(lab.join(f"{server.url}c/{challenge}#share", "random", quiet=True)) == 2
        assert get(boss, f"challenges/{challenge}")["standings"] == []
        boss.attend(boss.http.post("api/tables", json={"rated": True}).json()["id"])
        with pytest.raises(CatchTenError, match="only for people"):
            seat(boss).result(30)
        boss.attend(boss.http.post("api/tables", json={"public": True}).json()["id"])
        removed = seat(boss)
        boss.until(lambda: boss.table["seats"][1]["program"]).send("remove", seat=1)
        assert removed.exception(30).code == "barred"
        assert server.store.member_named("beginner") is None


def test_a_wrong_link_is_refused_with_its_cause(server):
    for link, said in (
        ("ABCD-EFGH", "not a table's invitation"),
        (f"{server.url}t/{'0' * 20}", "no such table"),
        (f"{server.url}c/nothing", "no such challenge"),
        (f"{server.url}else/t/{'0' * 20}", "cannot reach"),
    ):
        with pytest.raises(CatchTenError, match=said):
            lab.join(link, "random")


def test_a_program_never_becomes_the_host_and_holds_no_seat_once_it_has_gone(client, seat):
    host, friend = client().open(**SHORT | {"players": 3}), client()
    bot = seat(host)
    host.until(lambda: host.table["seats"][1]["program"])
    friend.attend(host.id).send("sit", seat=2, name="Friend")
    host.http.post(f"api/tables/{host.id}/drop")
    deal_to(friend.sync()).finish()
    bot.result(30)
    friend.send("rematch")
    assert friend.attend(friend.table["rematch"]).table["phase"] == "playing"
