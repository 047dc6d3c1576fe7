import time
from datetime import date

from helpers import dealt, play, whole_game
from playwright.sync_api import expect
from servers import ThreadServer, lay_table, player_of

from catchten import Game, Rules
from catchten.app.challenges.model import Challenge, setup_of
from catchten.app.study.progress import DEALS, GradedDeal
from catchten.tables.events import Dealt


def to_the_sheet(me):
    me(".seat").first.wait_for()
    while not me("#sheet[open]").count():
        me.page.evaluate("document.querySelector('#hand .legal:not(.chosen)')?.click()")
        me.page.wait_for_timeout(30)


def test_todays_deals_by_keyboard_from_the_home_page_to_the_standings(person, tmp_path):
    with ThreadServer(tmp_path / "db") as server:
        setup, day = setup_of(Rules(2), "beginner"), str(date.today())
        deals = [Dealt.of(Game(setup.rules()).deal(1).last_deal)]
        server.store.keep_challenge(
            Challenge(id=day, setup=setup, seat=0, deals=deals, ends=time.time() + 600)
        )
        me = person(url=server.url, locale="it-IT", size="small").visit()
        me.key("#today")
        me("#public-name").fill("<i>Ada")
        me.page.reload()
        expect(me("#public-name")).to_have_value("<i>Ada")
        assert me.violations() == []
        me.key("#public-name")
        expect(me("#progress")).to_contain_text("Mano 1/1")
        expect(me("#hint")).to_be_hidden()
        expect(me("#undo")).to_be_hidden()
        me.page.route("**/api/challenges/*", lambda route: route.abort(), times=1)
        to_the_sheet(me)
        expect(me(".bars")).not_to_contain_text("…")
        assert me.violations() == []
        me.key("[data-key=next]")
        expect(me("#standings > li")).to_have_count(8)
        expect(me("#standings .ours")).to_contain_text("<i>Ada (Tu)")
        expect(me("#result")).not_to_contain_text("di fila")  # one day is no streak yet
        assert me("#share-line input").input_value().startswith("Whist scozzese")
        assert me.violations() == []
        assert me.page.evaluate("document.documentElement.scrollWidth") == 320
        me("#public-name").fill("")
        me.key("#public-name")
        expect(me("#standings .ours")).not_to_contain_text("Ada")


def test_a_decided_game_is_played_out_and_ends_with_par_the_match_and_a_challenge(person, server):
    me, friend = person(), person()
    game = dealt(Rules(4, 2), "JH", "TH", "6H", "8H", turned="7H", start=(31, 0))
    me.sit(lay_table(server.store, play(game, "JH TH 6H 8H"), me.token, best_of=3))
    expect(me("#status")).to_have_text("Your turn: the game is decided")
    me("#play-out").dblclick()
    expect(me(".match")).to_contain_text("First to 2 games: Ada + Clara 1")
    expect(me(".par")).to_contain_text("Over the game")
    expect(me("[data-key=next]")).to_have_text("Next game")
    assert me.violations() == []
    me.settle().press("Challenge a friend with these cards")
    friend.page.goto(me("#link input").input_value())
    expect(friend("h1")).to_have_text("Can you do better with my cards?")
    friend.key("#begin")
    expect(friend("#hand [data-held=JH]")).to_be_visible()


def test_a_newcomer_meets_casual_bots_until_the_coach_suggests_the_next(person, server):
    me = person().visit()
    expect(me("#summary")).to_contain_text("Bots: Bruno (Casual)")
    table = lay_table(server.store, whole_game(Rules(4, 2), 1), me.token)
    as_keen = [3, 4, 3.5, 3, 2.5, 2, 1.5, 1]
    deal = GradedDeal(number=0, players=4, sides=2, losses=as_keen, kinds={}, mistakes=[])
    text = DEALS.dump_json([deal] * 40).decode()
    server.store.keep_grades(player_of(me.token), table, text, 9999)
    me.sit(table).key("[data-key=move-up]")
    me.page.wait_for_url(lambda url: table not in url)
    me.press("Menu")
    expect(me("#menu-summary")).to_contain_text("Bots: Clara (Keen)")
