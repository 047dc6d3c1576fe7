"""Nothing entered is lost, nothing cancelled is kept, and a player's things follow them."""

import json
import time
import zipfile

import pytest
from helpers import RECORDS, ROOT, dealt, load
from playwright.sync_api import expect
from servers import lay_table

from catchten import Rules
from catchten.coach import puzzles


@pytest.fixture
def scorer(person, client):
    """At a pad for two, on which deal 1 is saved."""
    me = person()
    new = {"setup": {"players": 2, "target": 60}, "names": ["Ada", "Bruno"]}
    me.table = client(me.token).http.post("api/pads", json=new).json()["id"]
    enter(me.visit(f"t/{me.table}"), "Enter deal 1", 0, 6)
    me.press("Save")
    expect(me("tfoot td")).to_have_text(["32", "0"])
    return me


def choose(me, honour, side):
    me("#entry fieldset").nth(honour).locator("input").nth(side).check()


def enter(me, button, side, tricks):
    me.press(button)
    for honour in range(5):
        choose(me, honour, side)
    me("#taken-0").fill(str(tricks))


def test_a_cancelled_correction_is_not_kept(scorer):
    scorer.press("Correct deal 1")
    choose(scorer, 0, 1)
    scorer.press("Close")
    scorer.press("Correct deal 1")
    choose(scorer, 3, 1)
    scorer.press("Save")
    expect(scorer("tfoot td")).to_have_text(["29", "3"])


def test_a_half_entered_deal_outlasts_a_look_at_another(scorer):
    scorer.press("Enter deal 2")
    choose(scorer, 0, 1)
    scorer("#taken-0").fill("3")
    for button in ("Close", "Correct deal 1", "Close", "Enter deal 2"):
        scorer.press(button)
    expect(scorer("#taken-0")).to_have_value("3")
    expect(scorer("#entry fieldset").first.locator("input").nth(1)).to_be_checked()


def test_a_second_tab_does_not_replace_a_deal_unawares(scorer):
    other = scorer.second_tab()
    for tab, side in ((scorer, 0), (other, 1)):
        enter(tab, "Enter deal 2", side, 5)
    other.press("Save")
    expect(scorer("tfoot td")).to_have_text(["32", "30"])
    scorer.press("Save")
    expect(scorer("#fault")).to_contain_text("changed meanwhile")
    expect(other("tfoot td")).to_have_text(["32", "30"])
    scorer.press("Save mine anyway")
    expect(other("tfoot td")).to_have_text(["62", "0"])


def test_a_pad_undoes_a_strike_corrects_a_name_and_goes_on_to_the_next_game(scorer):
    for button in ("Correct deal 1", "Strike this deal out", "Bring back deal 1"):
        scorer.press(button)
    expect(scorer("tfoot td")).to_have_text(["32", "0"])
    scorer("#people summary").click()
    scorer.press("Rename Bruno")
    scorer.answer_name("Nino")
    enter(scorer, "Enter deal 2", 0, 5)
    scorer.press("Save")
    scorer.press("Next game, same players")
    expect(scorer("tfoot td")).to_have_text(["0", "0"])
    expect(scorer("thead th")).to_have_text(["Deal", "Ada", "Nino"])


def test_saving_with_the_connection_down_says_so_above_the_form_and_goes_through(scorer):
    lines = []
    scorer.page.route_web_socket(
        "**/socket", lambda line: lines.append(line) or down or line.connect_to_server()
    )
    down = False
    scorer.page.reload()
    enter(scorer, "Enter deal 2", 1, 5)
    down = True
    lines[-1].close()
    scorer.press("Save")
    expect(scorer("#entry #connection")).not_to_be_empty()
    down = False
    expect(scorer("tfoot td")).to_have_text(["32", "30"])
    expect(scorer("#connection")).to_be_empty()


def test_a_form_that_was_saved_with_the_connection_down_can_be_opened_and_changed(scorer):
    lines = []
    scorer.page.route_web_socket(
        "**/socket", lambda line: lines.append(line) or down or line.connect_to_server()
    )
    down = False
    scorer.page.reload()
    enter(scorer, "Enter deal 2", 1, 5)
    down = True
    lines[-1].close()
    for button in ("Save", "Close"):
        scorer.press(button)
    enter(scorer, "Enter deal 2", 1, 4)
    down = False
    scorer.press("Save")
    expect(scorer("tfoot td")).to_have_text(["32", "32"])


def test_a_stale_page_changes_only_the_setting_that_was_touched(person):
    stale = person().visit()
    for device, choice in ((person(token=stale.token).visit(), "Pairs"), (stale, "Master")):
        device("#change").click()
        device.page.get_by_role("radio", name=choice).check()
        with device.page.expect_response("**/api/me/profile"):
            device.press("Done")
    expect(stale("#summary")).to_have_text(
        "4 players · Pairs · Italian rules · Bots: Nora (Master)"
    )


def test_back_closes_one_dialog_at_a_time_and_never_takes_two_presses_to_leave(person, server):
    me = person().visit("rules")
    me.sit(lay_table(server.store, load("italian-2"), me.token))("#sums summary").click()
    me("#sheet [data-key=last]").click()
    for left in (1, 0):
        me.page.go_back()
        expect(me("dialog")).to_have_count(left)
    me.press("Menu")
    me.press("Close")
    me.page.evaluate("history.back()")
    expect(me("h1")).to_have_text("The rules")


def test_an_older_tab_does_not_undo_a_setting_or_a_solved_puzzle(person):
    old, puzzle = person().visit(), next(iter(puzzles.collection().values()))
    new = old.second_tab().visit(f"puzzles/{puzzle.id}")
    new.key(f"[data-held='{puzzle.answers[0]}']")
    expect(new("#comment")).to_contain_text("that is it")
    for tab, setting in ((new, "Four-colour cards"), (old, "Play a forced card for me")):
        if tab is new:
            tab.press("Menu")
        tab.press("Settings")
        tab.page.get_by_label(setting).check()
    old.visit("puzzles").press("Settings")
    expect(old(f"#{puzzle.theme}")).to_contain_text("1 of")
    expect(old("#prefs [type=checkbox]:checked")).to_have_count(3)


def test_the_first_releases_settings_and_draft_are_kept_and_outlast_the_browsers_storage(scorer):
    puzzle = next(iter(puzzles.collection()))
    draft = {"table": scorer.table, "open": True, "deal": 1, "unit": "tricks", "taken": [7, 3]}
    draft |= {"long_trick": None, "honours": {"jack": 1}}
    old = {"four": True, "padNames": ["Ada", None], "solved": [puzzle], "draft": draft}
    scorer.page.evaluate("text => localStorage.catchten = text", json.dumps(old))
    with scorer.page.expect_response("**/api/me/profile"):
        scorer.page.reload()
    expect(scorer("#taken-0")).to_have_value("7")
    scorer.page.evaluate("localStorage.clear()")  # as Safari does after seven days
    expect(scorer.visit("puzzles")("body.four-colour .themes")).to_contain_text("1 of")
    expect(scorer.visit("pad")("#names input").first).to_have_value("Ada")


def test_a_fault_in_a_folded_field_is_shown(person):
    me = person().visit()
    me("#change").click()
    me.page.get_by_role("radio", name="Pairs").check()
    me("#setup summary").click()
    me.page.get_by_label("Points to win").fill("")
    me("#setup summary").click()
    me.press("Done")
    expect(me("#setup :invalid[type=number]")).to_be_focused()
    me.page.get_by_label("Points to win").fill("41")
    me.press("Done")
    expect(me("#summary")).to_have_text("4 players · Pairs · Italian rules · Bots: Bruno (Casual)")


def test_a_faulty_file_can_be_mended_in_the_box_or_chosen_again(person, tmp_path):
    me, good = person().visit("review"), (RECORDS / "untidy/windows-1252.toml").read_bytes()
    file = tmp_path / "game.toml"
    for wrong, said in ((b"daeler", "daeler"), (b"dealr", "dealr")):
        file.write_bytes(good.replace(b"dealer", wrong))
        me("#file").set_input_files(file)
        expect(me("#fault")).to_contain_text(said)
        me.page.wait_for_function(
            "said => document.getElementById('text').value.includes(said)", arg=said
        )
    me.page.reload()
    me("#text").fill(me("#text").input_value().replace("dealr", "dealer"))
    me.press("Review")
    expect(me("#felt")).to_contain_text("Niccolò")


def test_a_private_link_outlasts_a_reload_and_can_be_pasted_from_an_old_address(person, server):
    me, other = person(prefs={"four": True}), person()
    lay_table(server.store, dealt(Rules(2), "AS", turned="7H"), me.token)
    me.visit("device").press("Show my private link")
    expect(me("#link")).to_contain_text("works only on this computer")
    link = me("#link input").input_value()
    assert me.violations() == []
    me(".site [hreflang]").click()
    expect(me("html[lang=it] #link input")).to_have_value(link)

    other.page.goto(link[:-1] + "x")
    other.press("Yes, it is mine")
    expect(other("#fault")).to_contain_text("no such private link")
    other.press("Cancel")
    other("#old-link").fill(link.replace(server.url, "http://old-address.test:8041/"))
    other.press("Use it")
    other.page.reload()
    other(".site [hreflang]").click()
    other.press("Sì, è mio")
    expect(other("body.four-colour .games li")).to_have_count(1)
    other("#erase").click()
    expect(other("#sure")).to_contain_text("anche sugli altri dispositivi")

    other.visit("device").press("Scollega questo browser")
    other("#sure-yes").click()
    expect(other("body:not(.four-colour) .offer")).to_be_visible()


def test_an_export_is_imported_from_the_page(person, server):
    me, there = person(), person()
    lay_table(server.store, load("italian-2"), me.token)
    with me.visit("games").page.expect_download() as download:
        me("#export").click()
    there.visit("games")("#archive").set_input_files(download.value.path())
    expect(there("#report")).to_have_text("Games and reviews added: 1. Already here: 0.")
    expect(there(".games li")).to_have_count(1)


def test_the_report_of_an_import_comes_into_view_below_a_long_list(person, server, tmp_path):
    me, game = person(size=(360, 640)), load("italian-2")
    for _ in range(10):
        lay_table(server.store, game, me.token)
    (tmp_path / "no.zip").write_text("no archive")
    (tmp_path / "faulty.zip").write_bytes(me.page.request.get(f"{me.url}api/me/export").body())
    with zipfile.ZipFile(tmp_path / "faulty.zip", "a") as archive:
        archive.writestr("reviews/faulty.toml", "no game")
    for name, said in (("no.zip", "zip"), ("faulty.zip", "faulty.toml")):
        me.visit("games").page.mouse.wheel(0, 50)
        me("#archive").set_input_files(tmp_path / name)
        expect(me("#report .fault")).to_contain_text(said, ignore_case=True)
        me.page.wait_for_load_state()
        expect(me("#report")).to_be_in_viewport(ratio=0.99)


def test_dates_are_the_players_own(person, server, monkeypatch):
    me = person(timezone_id="Pacific/Auckland")
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1_798_024_800)  # 23 December 2026, 11:20 UTC
        lay_table(server.store, load("italian-2"), me.token)
    expect(me.visit("games")("time")).to_have_text("24 Dec 2026, 00:20")
    me.page.clock.set_fixed_time(1_798_024_800)
    expect(me.visit("puzzles")("#today")).to_have_attribute("href", "puzzles/today?day=2026-12-24")


def test_a_game_is_dropped_after_a_question(person, server):
    me = person()
    lay_table(server.store, dealt(Rules(2), "AS", turned="7H"), me.token)
    expect(me.visit()(".games small")).to_contain_text("Bots: Beginner · deal 1")
    me.visit("games").press("Drop this game")
    expect(me("#sure")).to_contain_text(f"Ada – Bruno\n0 – 0 · {me('.games time').inner_text()}")
    me("#sure-yes").click()
    expect(me("main")).to_contain_text("No games yet")


def test_the_second_releases_settings_and_drafts_are_kept(person):
    me = person().visit("rules")
    stored = json.loads((ROOT / "tests/promised/browser-2.json").read_text("utf-8"))
    me.page.evaluate(
        """(stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(
            key, JSON.stringify(value.at ? { ...value, at: Date.now() } : value)))""",
        stored,
    )
    expect(me.visit("pad")("body.four-colour #names input").first).to_have_value("Niccolò")
    expect(me.visit()("#summary")).to_contain_text("Master")
    expect(me.visit("review")("#text")).to_have_value("format = 1")
