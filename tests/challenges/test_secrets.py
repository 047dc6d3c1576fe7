"""No answer depends on what the asker may not know."""

from simulation.world import play_until
from stories import SHORT, begin, evening, todays

from catchten import Game, records
from catchten.app.study.positions import query_of


def test_a_true_guess_at_the_hands_is_answered_as_any_other_is(world):
    boss, ada, stranger = world.organiser(), world.member("Ada"), world.browser()
    for page in (*begin(boss, evening(boss, ada), ada), todays(ada)):
        game = world.server.context.rooms.loaded[page.id].table.game
        deal = game.last_deal
        while deal.turn is not None:
            deal = deal.play(deal.legal_cards[0])
        file = records.dumps(
            records.Record(Game(game.rules).add(deal), "ABCD"[: game.rules.players])
        )
        assert ada.get(f"analysis?{query_of(game.last_deal, game.start)}").code == "ok"
        review = ada.post("reviews", file.encode())["id"]
        assert stranger.get(f"reviews/{review}/deals/0").code == "ok"


def test_a_challenge_from_a_copy_of_a_game_locks_nothing_of_the_original(world):
    owner, copier, friend = (world.browser() for _ in range(3))
    table = owner.open(start=True, **SHORT).finish().id
    paths = f"review/{owner.post(f'tables/{table}/review')['id']}", f"t/{table}"
    copier.post("me/import", owner.export())
    assert copier.post(f"tables/{copier.games()[0]}/challenge").code == "ok"
    assert [friend.page(path).status for path in paths] == [200, 200]
    owner.post(f"tables/{table}/challenge")
    assert [friend.page(path).status for path in paths] == [403, 403]


def test_an_analysis_link_names_its_challenge_and_opens_once_that_deal_is_played(world):
    first, second = world.browser(), world.browser()
    page = todays(first)
    play_until(lambda: page.phase == "between", page)
    review = first.post(f"tables/{page.id}/review")["id"]
    query = first.get(f"reviews/{review}/deals/0")["position"]
    assert first.get(f"analysis/link?{query}")["url"].endswith("&challenge=2027-01-04&deals=1")
    for path in (f"analysis?{query}", "analysis/lock?challenge=2027-01-04&deals=1"):
        assert second.get(path)["fields"] == {"challenge": "2027-01-04"}
    own = todays(second)
    play_until(lambda: own.phase == "between", own)
    assert second.get(f"analysis?{query}").code == "ok"
