import json

from browsing import Person, launch
from helpers import whole_game
from playwright.sync_api import expect
from servers import ThreadServer, lay_table, new_token
from services import eventually
from stand_ins import PushService, TunnelProgram

from catchten import Game, Rules

GAME = Game(Rules(2)).deal(1)


def slow_table(server, leader, other):
    """Lay a slow table for two, at which the first token's player is to lead."""
    tokens = [other, leader] if GAME.turn else [leader, other]
    return lay_table(server.store, GAME, *tokens, pace="slow")


def test_a_turn_is_found_at_home_replayed_played_and_leads_to_the_next(server, client, person):
    me, friend = person(), new_token()
    for _ in range(2):
        client(friend).attend(slow_table(server, friend, me.token)).play()
    eventually(lambda: me.visit()("#going .your_turn").count() == 2)
    me.settle()("#going a").first.click()
    expect(me("#log")).to_contain_text("While you were away")
    expect(me("#hand .legal").first).to_be_visible()
    while me("#call").count() == 0 and me("#hand .legal").count():
        me.tap(me("#hand .legal").first.get_attribute("data-held"))
        me.page.wait_for_timeout(300)
    first = me.page.url
    me.settle().press("Next table")
    me.page.wait_for_url(lambda url: url != first)
    expect(me("#hand .legal").first).to_be_visible()
    me.page.reload()
    expect(me("#hand .legal").first).to_be_visible()
    expect(me("#log")).not_to_contain_text("While you were away")


def test_the_result_of_a_slow_deal_stays_until_it_has_been_read(server, person):
    me = person()
    me.sit(lay_table(server.store, GAME, me.token, pace="slow"))
    while not me("#sheet").count():
        me.page.evaluate("document.querySelector('#hand .legal:not(.chosen)')?.click()")
    me.page.wait_for_timeout(500)
    me.settle().press("Next deal")
    expect(me("#table")).to_contain_text("Deal 2")


def test_one_press_on_the_home_page_opens_the_next_game_even_in_two_tabs(server, person):
    me = person()
    first = lay_table(server.store, whole_game(Rules(2), 1), me.token, new_token())
    tabs = [me.visit(), me.second_tab()]
    dropped = []
    me.page.route("**/again", lambda route: dropped.append(route.abort()), times=1)
    for tab in tabs:
        tab.settle()(".with-them").dblclick()
        expect(tab("#lobby-title")).to_have_text("Rematch")
    assert dropped
    assert tabs[0].page.url == tabs[1].page.url
    assert first not in me.page.url


def test_a_free_chair_asks_which_of_those_who_share_the_device_it_is_for(person):
    me = person().visit()
    me.with_friends()
    me.answer_name("Ada")
    me("#lobby-add").click()
    me.answer_name("Nino")
    names = me(".chair .name")
    expect(names).to_contain_text(["Ada", "Nino"])
    me.settle()(".chair.free button").first.click()
    me.settle()("#aside button:text('Nino')").click()
    expect(names).to_have_text(["Ada", "Sit here", "Nino", "Sit here"])
    me.settle()(".chair.free button").last.click()
    me.settle()("#aside button").last.click()
    me.answer_name("Pia")
    expect(names).to_have_text(["Ada", "Sit here", "Nino", "Pia"])


def test_the_table_page_leads_to_the_next_game_and_to_a_challenge(server, person):
    me = person()
    lay_table(server.store, whole_game(Rules(2), 1), me.token, new_token())
    me.visit("games").settle()(".tiles a").click()
    expect(me("#by_person tbody tr")).to_have_count(2)
    assert me.violations() == []
    me.settle()("#challenge").click()
    expect(me(".same-cards h2")).to_have_text(["A challenge waits for you"])
    me.settle()("#again").dblclick()
    me.settle().page.get_by_label("Slow").click()
    expect(me("#summary")).to_contain_text("slow pace")
    assert me.violations() == []


# No push service can be reached, so the page is given the stand-in's subscription.
SUBSCRIPTION = """const made = { ...%s, unsubscribe: async () => localStorage.removeItem("on") };
    made.toJSON = () => made;
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.subscribe = async () => (localStorage.on = 1, made);
    PushManager.prototype.getSubscription = async () => localStorage.on ? made : null;"""


# The headless browser forbids notifications, so the worker's call to show one is kept instead.
KEEP_SHOWN = "registration.showNotification = async (...given) => void (self.shown = given), 0"


def test_a_notice_goes_from_the_server_through_chromium_to_a_notification(tmp_path, client, person):
    with ThreadServer(tmp_path / "db") as server, PushService(server.backend.push) as service:
        friend, me = client(at=server), person(server.url)
        table_id = slow_table(server, friend.token, me.token)
        made = {"endpoint": "https://fcm.googleapis.com/wp/a", "keys": service.keys}
        me.context.add_init_script(SUBSCRIPTION % json.dumps(made))
        me.sit(table_id).press("Reminders")
        with me.page.expect_response("**/api/me/push"):
            me.settle().page.get_by_label("Tell me when it is my turn").check()
        [worker], known = me.visit("rules").context.service_workers, []
        worker.evaluate(KEEP_SHOWN)
        tools = me.context.new_cdp_session(me.page)
        tools.on("ServiceWorker.workerRegistrationUpdated", lambda one: known.append(one))
        tools.send("ServiceWorker.enable")
        friend.attend(table_id).until(lambda: not any(s["present"] for s in others(friend))).play()
        _, notice = service.taken.get(timeout=30)
        eventually(lambda: me.page.evaluate("1") and known)
        to = {
            "origin": server.url,
            "registrationId": known[0]["registrations"][0]["registrationId"],
        }
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(notice)})
        eventually(lambda: worker.evaluate("self.shown"))
        title, options = worker.evaluate("self.shown")
        assert (title, options["data"]) == ("Your turn", f"{server.url}t/{table_id}")


def others(one):
    return [seat for n, seat in enumerate(one.table["seats"]) if n not in one.you["seats"]]


def test_a_guest_comes_through_a_tunnel_and_has_their_seat_back_at_a_new_address(
    tmp_path, monkeypatch, browser, person
):
    program = TunnelProgram(tmp_path, "cloudflared", "first.trycloudflare.com")
    rule = f"MAP *.trycloudflare.com 127.0.0.1:{program.port}"
    with (
        launch(browser.browser_type, rule) as theirs,
        ThreadServer(tmp_path / "db", owner_key="key") as server,
    ):
        monkeypatch.setenv("PATH", program.path)

        def invite():
            owner.settle().press("Invite over the internet")
            owner.settle()("#cloudflared").dblclick()
            expect(owner("#lobby-link-url")).to_have_value(f"{program.url}t/{table_id}")

        owner = person(server.url).visit("?key=key")
        owner.with_friends()
        owner.answer_name("Ada")
        owner.page.wait_for_url("**/t/*")
        table_id = owner.page.url.split("/")[-1]
        invite()
        guest = Person(theirs, program.url, ignore_https_errors=True).sit(table_id)
        guest.press("Sit here")
        guest.answer_name("Bea")
        expect(
            owner(
                ".chair",
            ).filter(has_text="Bea")
        ).to_have_count(1)
        assert guest("#tunnel, #tunnel-close").count() == 0

        owner.settle()("#tunnel-close").click()
        owner.settle()("#sure-yes").click()
        eventually(lambda: not (tmp_path / "pid").exists())
        program.move_to("second.trycloudflare.com")
        invite()
        guest.page.goto(f"{program.url}t/{table_id}")
        expect(guest("#guest-help")).to_be_visible()
        owner.settle()("#guests summary").click()
        guest.page.goto(owner("#guest-0-url").input_value())
        guest.settle()("#follow").click()
        expect(guest(".chair.to-play")).to_contain_text("Bea")
        assert guest.faults == []
