import pytest
from clubs import Club, get, post
from playwright.sync_api import expect
from servers import ThreadServer

from catchten.engine import native
from catchten.tables.timers import Timeouts


@pytest.fixture
def home(tmp_path):
    native.compile_missing()  # or on a new machine the first round would wait for the compiler
    with ThreadServer(tmp_path / "db", Timeouts(interval=1), club="Circolo <b>") as server:
        server.hosting.public_url = server.url
        yield server


def play_until(people, true):
    while not true():
        for one in people:
            try:
                one.step()
            except Exception as error:  # the page is being taken elsewhere
                assert "context was destroyed" in str(error)


def test_an_evening_from_the_organisers_first_click_to_the_league_table(person, home):
    boss = person(home.url, size="desk").visit(f"club#{home.store.club_settings().organiser_key}")
    boss("#club-name").fill("Boss")
    boss.settle().press("Join")
    boss.page.get_by_role("link", name="New evening").click()
    assert "#" not in boss.page.url
    boss("#name").fill("Friday <i>")
    for field, value in (("#rounds", "2"), ("#deals", "1")):
        boss(field).fill(value)
    boss.settle()("#change").click()
    boss.settle().page.get_by_role("group", name="Players").get_by_label("2", exact=True).click()
    boss.settle().page.get_by_label("Beginner").click()
    boss.press("Done")
    boss.page.reload()
    expect(boss("#summary")).to_contain_text("2 players")
    assert boss.violations() == []
    boss.settle().page.get_by_role("button", name="Make the evening").dblclick()
    link = boss("#link input").input_value()

    people = [person(home.url), person(home.url, size="small", locale="it-IT"), person(home.url)]
    for one, name in zip(people, ("Ada", "Niccolò", "Cy"), strict=True):
        one.page.goto(link)
        one.key("#own button")
        one.answer_name(name)
        expect(one("#standings .ours")).to_contain_text(name)
    screen = person(home.url, size="desk")
    screen.page.goto(f"{link}/projector")
    expect(screen("#scan .qr")).to_be_visible()
    expect(boss("#standings li")).to_have_count(3)
    boss.settle().page.get_by_role("button", name="Begin round 1").dblclick()
    for one in people:
        expect(one("#hand button")).to_have_count(10)
    expect(screen("#standings")).to_contain_text("Table 2")
    people[0].page.go_back()
    people[0].settle()("#own button").click()
    play_until(people, lambda: screen("#phase").text_content() == "Over")

    expect(boss("#standings .rank")).to_have_count(3)
    boss.settle().page.get_by_text("Round 1", exact=True).click()
    boss.settle()("#round-0 .dealt summary").click()
    expect(boss("#round-0 .rows li")).to_have_count(2)
    assert boss.violations() == screen.violations() == []
    winner = boss("#standings .who").first.inner_text()
    boss.settle().page.get_by_role("link", name="League").click()
    expect(boss("#league tbody tr").first).to_contain_text(f"{winner.strip()}1100.0")
    expect(boss(".games .who")).to_have_text("Friday <i>")
    with boss.page.expect_download() as download:
        boss.settle().page.get_by_role("link", name="Italian", exact=True).click()
    assert "Niccolò;" in download.value.path().read_text("utf-8-sig")


def test_a_visitor_sees_a_waiting_table_and_a_lone_quick_match_is_offered_bots(
    person, home, client
):
    club, ada, bo = Club(home, client), person(home.url).visit("club"), person(home.url).visit()
    bo.settle().with_friends("#club")
    expect(bo("#tables")).to_contain_text("Nobody is waiting")
    ada.page.clock.install()
    ada.settle().press("Quick game")
    ada.answer_name("Ada")
    expect(ada("#lobby-club")).to_contain_text("Waiting for others")
    ada.page.clock.fast_forward(16_000)
    expect(ada("#lobby-club")).to_contain_text("Bots can play")
    expect(bo("#tables")).to_contain_text("3 free seats")
    assert bo.violations() == ada.violations() == []
    bo.settle().press("Sit here")
    bo.answer_name("ada")
    expect(bo("#name-fault")).to_contain_text("is called Ada already")
    bo.answer_name("Bo")
    expect(ada("#felt")).to_contain_text("Bo")
    ada.settle()("#listed").click()
    expect(bo("#lobby-title")).not_to_contain_text("open")
    assert get(club.boss, "lobby")["tables"] == []


def test_an_organiser_runs_the_members_and_a_table_with_real_cards(person, home, client):
    club = Club(home, client)
    ada = club.member("Ada")
    boss, me = person(home.url, token=club.boss.token), person(home.url, token=ada.token)
    boss.visit("club/organise").settle()("summary:has-text('Ada')").click()
    assert boss.violations() == []
    boss.settle().press("Rename")
    boss.answer_name("Adele")
    expect(boss(".members")).to_contain_text("Adele")

    path = club.evening(ada, real_cards=True, rounds=2).replace("evenings", "e")
    boss.visit(path).settle().press("Add someone with no phone")
    boss.answer_name("Gina")
    expect(boss("#standings")).to_contain_text("Gina")
    boss.page.keyboard.press("Escape")
    me.visit(path)
    boss.settle().press("Begin round 1")
    expect(me("h1")).to_have_text("Round 1, table 1")
    boss.page.get_by_role("link", name="Score pad").click()
    for one in (me, boss):
        expect(one("#enter")).to_be_visible()
    screen = person(home.url, size="desk")
    screen.page.clock.install()
    expect(screen.visit(f"{path}/projector")("#standings li")).to_have_count(2)
    screen.page.clock.fast_forward(10_000)
    expect(screen("#standings")).to_contain_text(" – ")

    boss.visit(path).settle().press("End the round now")
    boss.settle()("#sure-yes").click()
    boss.press("Begin round 2")
    expect(me("#next-round")).to_contain_text("This round is over")
    me.settle()("#next-round a").click()
    expect(me("h1")).to_have_text("Round 2, table 1")


def test_an_organiser_with_a_new_browser_is_asked_and_has_the_name_back(person, home, client):
    club = Club(home, client)
    path = club.evening(club.member("Ada"), club.member("Bo"))
    me = person(home.url).visit(f"club#{home.store.club_settings().organiser_key}")
    me("#club-name").fill("boss")
    me.settle().press("Join")
    expect(me("#sure")).to_contain_text("Boss is in the club already")
    me.press("Yes, move me here")
    expect(me("main")).to_contain_text("Organise")
    me.visit(f"e/{path.split('/')[1]}")("#standings button").first.click()
    expect(me("#sure")).to_contain_text("Ada will not be drawn")
    me("#sure-yes").click()
    expect(me("#standings .who")).to_have_text(["Bo"])
    expect(me("#progress")).to_have_text("1 person")


@pytest.mark.parametrize("reload", [False, True])
def test_what_the_first_round_locks_leaves_a_change_of_the_evening(person, home, client, reload):
    club = Club(home, client)
    path = club.evening(club.member(), club.member(), real_cards=True)
    boss = person(home.url, token=club.boss.token).visit(f"e/{path.split('/')[1]}/change")
    expect(boss("#summary")).not_to_contain_text("first to")
    boss.page.get_by_label("On screens").click()
    boss("#name").fill("Friday")
    club.begin(path, 0)
    if reload:
        boss.page.reload()
    else:
        boss.settle().press("Save")
    expect(boss("#cards")).to_be_hidden()
    boss.settle().press("Save")
    expect(boss("h1")).to_have_text("Friday")
    assert get(club.boss, path)["real_cards"]


def test_an_abandoned_change_of_the_evening_is_never_saved(person, home, client):
    club = Club(home, client)
    path = club.evening()
    form = f"e/{path.split('/')[1]}/change"
    boss = person(home.url, token=club.boss.token).visit(form)
    boss("#rounds").fill("7")
    expect(boss.visit(form)("#rounds")).to_have_value("7")
    boss.press("Cancel")
    expect(boss("#controls")).to_be_visible()
    expect(boss.visit(form)("#rounds")).to_have_value("1")

    boss("#name").fill("Abandoned")
    boss("#rounds").fill("7")
    assert post(club.boss, path, rounds=4) == "ok"
    expect(boss.visit(form)("#rounds")).to_have_value("4")
    boss("#minutes").fill("9")
    with boss.page.expect_request(f"**/api/{path}") as saving:
        boss.press("Save")
    assert saving.value.post_data_json == {"minutes": 9}


def test_a_members_link_can_be_pasted_as_another_device(person, home, client):
    club = Club(home, client)
    link = club.boss.http.post(f"api/club/members/{club.member('Ada').member}/unlink").json()["url"]
    me = person(home.url).visit("device")
    me("#old-link").fill(link)
    me.press("Use it")
    me("#sure-yes").click()
    expect(me("main")).to_contain_text("You are Ada")
    me.context.clear_cookies()
    me.visit("rules").page.goto(link)
    expect(me("#pass-fault.panel")).to_contain_text("used")
