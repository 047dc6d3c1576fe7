"""For a whole family: chairs and faces, large text, a voice, a big screen and a child's hints."""

import re

import pytest
from clubs import Club
from helpers import dealt, load, play, play_randomly
from playwright.sync_api import expect
from servers import ThreadServer, lay_table

from catchten import Game, Rules

GAME = dealt(Rules(2), "AS KS", "6S 7S", turned="7H")
# What is wider than the screen, or than its own box, outside the boxes that are meant to scroll.
STICKS_OUT = """() => [...document.querySelectorAll("main *, .site *")].filter((one) => {
    const own = [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (!own || !one.checkVisibility() || one.closest(".unseen, .scrolls, .card")) return false;
    const box = one.getBoundingClientRect();
    return box.right > innerWidth + 1 || box.left < -1
        || (one.clientWidth && one.scrollWidth > one.clientWidth + 1 && !one.matches("bdi"));
}).map((one) => one.outerHTML.slice(0, 120))"""
VOICE = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => [{ lang: "en-GB" }, { lang: "it-IT" }],
    speak: ({ text, lang }) => spoken.push(`${lang} ${text}`) } })"""


def face_at(page, seat):
    return page(f"[data-seat='{seat}'] .portrait use")


def test_a_face_is_chosen_with_a_chair_and_follows_its_person(person, client):
    host, me = client().open("Ada", players=4, sides=2, level="beginner"), person()
    me.visit(f"t/{host.id}")("[data-seat='2'] button").click()
    me.press("The fox")
    me.answer_name("Nino")
    expect(me("[data-seat='0']")).to_contain_text("partner")
    assert host.until(lambda: host.table["seats"][2]["face"]).table["seats"][2]["face"] == "fox"
    me.settle()("[data-seat='1'] button").click()
    expect(face_at(me, 1)).to_have_attribute("href", "#face-fox")
    host.sync().send("start")

    other_device = person(token=me.token).visit()
    expect(other_device(".games [href='#face-fox']")).to_be_attached()
    other_device.press("Play now")
    expect(face_at(other_device, 0)).to_have_attribute("href", "#face-fox")


def test_a_face_comes_back_with_a_person_who_stands_up_and_sits_down(person, client):
    host, me = client().open("Ada", players=3), person(prefs={"face": "cat", "name": "Nino"})
    me.visit(f"t/{host.id}")
    for _ in range(2):
        me.settle()("[data-seat='1'] button").click()
        me.answer_name("Nino")
        expect(face_at(me, 1)).to_have_attribute("href", "#face-cat")
        me.settle()("[data-seat='1'] button").click()
        me.press("Stand up")
        expect(me("[data-seat='1']")).not_to_contain_text("Nino")


def test_one_whose_chair_goes_while_they_type_gets_another(person, client):
    host, me = client().open("Ada", players=3), person()
    me.visit(f"t/{host.id}")("[data-seat='1'] button").click()
    host.send("sit", seat=1, name="Ada")
    expect(me("[data-seat='1']")).to_contain_text("Ada")
    me.answer_name("Nino")
    expect(me("[data-seat='0']")).to_contain_text("Nino")


def test_a_big_screen_is_the_table_and_phones_show_mainly_the_hand(person, tmp_path):
    with ThreadServer(tmp_path / "db") as server:
        url = server.hosting.public_url = server.url
        host = person(url, size="desk", prefs={"setup": {"level": "beginner", "target": 1}}).visit()
        host.with_friends()
        host.answer_name("Ada")
        for button in ("Ada", "Stand up"):
            host.press(button)
        screen, child = host.second_tab(), person(url)
        screen.page.goto(f"{host.page.url}?screen=true")
        expect(screen(".qr")).to_be_visible()
        child.page.goto(host.page.url)
        child.press("Sit here")
        child.answer_name("Nino")
        expect(screen("#felt")).to_contain_text("Nino")
        expect(host("#lobby-status")).to_be_empty()  # the screen does not wait for a seat
        host.press("Fill with bots and deal")

        expect(child(".hand-only #hand button")).to_have_count(9)
        expect(child(".seat")).to_have_count(0)
        expect(screen(".seat")).to_have_count(4)
        assert screen.violations() == child.violations() == []
        while child.step():
            pass
        expect(screen(".verdict")).to_be_visible()
        expect(screen(":is(button, a, [data-held]):visible")).to_have_count(0)
        first = screen.page.url
        host.press("Rematch")
        child.press("Join the rematch")
        expect(screen.page).not_to_have_url(first)
        expect(child(".hand-only #hand button")).to_have_count(9)


def test_a_screen_shows_no_hand_even_in_a_players_own_browser(person, server):
    me, heard = person(size="desk"), []
    me.page.on("websocket", lambda line: line.on("framereceived", lambda text: heard.append(text)))
    me.visit(f"t/{lay_table(server.store, GAME, me.token)}?screen=true")
    expect(me(".seat")).to_have_count(2)
    assert heard
    assert not any('"AS"' in text for text in heard)


def test_the_host_allows_hints_for_one_seat(person, server):
    host, child = person(), person()
    table = lay_table(server.store, play(GAME, "AS"), host.token, child.token)
    child.sit(table)
    host.sit(table).press("Menu")
    host.press("Players")
    host.page.get_by_label("Bruno may take hints").click()
    child.key("#hint")
    expect(child(".advised")).to_be_focused(timeout=90_000)
    expect(host("#hint")).to_have_count(0)


def test_cards_are_spoken_only_where_there_is_a_voice(person, server):
    me = person(locale="it")
    table = lay_table(server.store, GAME, me.token)
    for voices in (0, 1):
        me.sit(table).press("Menu")
        me.press("Impostazioni")
        expect(me("#prefs label:has-text('ad alta voce')")).to_have_count(voices)
        me.context.add_init_script(VOICE * (not voices))
    me.page.get_by_label("ad alta voce").check()
    me.page.go_back()
    me.tap("AS")
    me.page.wait_for_function("() => spoken.length > 3")
    own, other, trick, turn = me.page.evaluate("spoken.slice(0, 4)")
    assert own == "it-IT Asso di Picche"
    assert re.fullmatch(r"it-IT \W?\w+\W?: (Sei|Sette) di Picche", other)
    assert trick == "it-IT Prendi tu"
    assert "Tocca a te" in turn


def test_in_large_print_a_phone_shows_each_card_at_its_full_width(person, server):
    me = person(prefs={"large_print": True})
    me.sit(lay_table(server.store, GAME, me.token))
    assert min(me("#hand button").evaluate_all("all => all.map(one => one.clientWidth)")) > 70
    assert me(".seat").first.evaluate("one => parseFloat(getComputedStyle(one).fontSize)") >= 17


@pytest.mark.parametrize("size", ["small", "phone"])
def test_every_page_holds_at_double_text(person, client, tmp_path, size):
    with ThreadServer(tmp_path / "db", club="Circolo") as server:
        server.hosting.public_url = server.url
        club = Club(server, client)
        me, http = person(server.url, token=club.boss.token, locale="it", size=size), club.boss.http
        me.context.add_init_script(
            """const large = new CSSStyleSheet(); large.replaceSync(":root { font-size: 200% }");
            document.adoptedStyleSheets = [...document.adoptedStyleSheets, large]"""
        )
        game = play_randomly(Game(Rules(4, 2)).deal(5), 2, 20)
        playing = lay_table(server.store, game, *[None] * game.turn, me.token)
        over = lay_table(server.store, load("italian-6"), me.token)
        pad = {"setup": {"players": 5}, "names": ["Niccolò", "Giuseppina", "Ada", "Bea", "Cy"]}
        made = {
            path: http.post(f"api/{path}", json=body).json()["id"]
            for path, body in {
                "pads": pad,
                "tables": {"setup": {"sides": 2}, "name": "Niccolò"},
                "challenges": {"setup": {"level": "beginner"}, "deals": 1},
                f"tables/{over}/review": None,
            }.items()
        }
        evening = club.evening(club.member("Ada")).replace("evenings", "e")
        pages = {  # what shows that each has been drawn, and then what opens its dialogs
            "": ["#change", "#change", "#friends", "#settings"],
            f"t/{playing}": [".seat", ".bar button", "#last"],
            f"t/{over}": ["#sheet"],
            f"t/{made['tables']}": [".qr", ".to-play button"],
            f"t/{made['pads']}": ["#enter", "#enter"],
            f"c/{made['challenges']}": ["#begin"],
            f"review/{made[f'tables/{over}/review']}#0-0-0-open": [".seat", "#overview"],
            "puzzles/next": [".seat"],
            evening: ["#standings li"],
            **dict.fromkeys(("analysis", "pad", "review", "device", "club/evening"), ("#page *",)),
            **dict.fromkeys(("rules", "games", "puzzles", "principles", "progress"), ("h1",)),
            **dict.fromkeys(("club", "club/organise", "club/league", "club/ratings"), ("h1",)),
        }
        faults = {}
        for path, (drawn, *openers) in pages.items():
            me.visit(path)(drawn).first.wait_for()
            faults[path] = me.page.evaluate(STICKS_OUT)
            for opener in openers:
                me(opener).click()
                faults[path, opener] = me.page.evaluate(STICKS_OUT)
                me.page.keyboard.press("Escape")
        assert {where: found for where, found in faults.items() if found} == {}


def test_a_phone_gives_the_televisions_address_whole(person, server, client, monkeypatch):
    me = person()
    table = client(me.token).open("Ada").id
    monkeypatch.setattr(server.hosting, "public_url", "https://example.it/whist/")
    me.visit(f"t/{table}")("#lobby-link .qr").wait_for()
    me.settle().press("Show the table on a big screen")
    expect(me("#screen")).to_contain_text("open https://example.it/whist/ and")
