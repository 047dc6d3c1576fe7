"""Show me, a game's overview, the analysis board, progress and principles."""

from pathlib import Path

import pytest
from helpers import dealt, play, whole_game
from playwright.sync_api import expect
from servers import lay_table

from catchten import Rules
from catchten.coach import puzzles

REVIEWS = Path(__file__).parents[1] / "coach/reviews"


def test_a_review_opens_on_luck_and_play_and_leads_to_the_analysis_board(person):
    me = person().visit("review")
    me("#file").set_input_files(REVIEWS / "leads-the-ten.toml")
    expect(me("#worst")).to_contain_text("Blunder", timeout=90_000)
    expect(me("#figures dd").nth(1)).to_have_text("30")
    expect(me("#worst button")).to_be_in_viewport()
    me("#worst button").click()
    me.press("Show the answer")
    expect(me("#board .mark")).to_have_count(2)
    expect(me("#board span:has(> .chosen) [data-card]")).to_have_attribute("data-card", "TC")
    expect(me("#comment")).to_contain_text("You lose the trump Ten")
    me.press("Show me")
    better = me("#example-result").inner_text()
    me("#example").get_by_text("After the Ten of clubs").click()
    expect(me("#example-result")).not_to_have_text(better)
    expect(me("#example-board .slot:has(.led) [data-card]")).to_have_attribute("data-card", "TC")
    assert me.violations() == []
    me.page.keyboard.press("Escape")

    me("[data-key=analyse]").click()
    expect(me("#values tbody button")).to_have_count(9)
    expect(me("#values")).to_contain_text("All hands open")
    expect(me("[data-key=undo]")).to_have_count(0)  # the line's last card is not in sight
    me("#values [data-key=JH]").click()
    expect(me("#values")).to_contain_text("Player 2")
    me.page.reload()
    expect(me(".slot [data-card]")).to_have_attribute("data-card", "JH")
    me("#holders summary").click()
    assert me.violations() == []
    me.press("Back to the cards played")
    expect(me("#step")).to_have_attribute("max", "36")
    me.page.go_back()
    expect(me(".slot [data-card]")).to_have_attribute("data-card", "JH")


def test_a_deal_is_entered_by_tapping_and_its_link_opens_it(person):
    me = person().visit("analysis")
    me("#places").get_by_label("4", exact=True).check()
    for code in ["7H", "JH", "TH", "AS", "KS", "6C", "7C", "8D", "9D", "AD", "6S"]:
        me(f"#pack [data-key='{code}']").click()
    expect(me("#toast")).to_contain_text("has its 9 cards")
    assert me.violations() == []
    me.press("Analyse")
    me("#values [data-key=AS]").click(timeout=90_000)
    me("#unknown [data-key=QS]").click()
    expect(me(".slot [data-card]")).to_have_count(2)
    me("#share summary").click()
    friend = person(locale="it")
    friend.page.goto(me("#link input").input_value())
    expect(friend(".slot [data-card]")).to_have_count(2)
    expect(friend("#unknown")).to_contain_text("Giocatore 3")
    friend.press("Togli l'ultima carta")
    expect(friend("#unknown [data-key=QS]")).to_be_visible()
    friend.page.get_by_text("Distribuisci a caso le carte mancanti").click()
    expect(friend("#values")).to_contain_text("A carte scoperte")


def test_a_hint_can_be_shown_on_an_imagined_deal(person, server):
    me = person(size="small")
    game = dealt(Rules(4, 2), "JH", "6H", "TH 8H 6C 7C 9C KC 6D 8D JD", turned="7H")
    me.sit(lay_table(server.store, play(game, "JH 6H"), None, None, me.token))
    me("#hint").click()
    me("#tip button").click(timeout=90_000)
    expect(me("#example-board [data-card]")).to_have_count(37)
    assert me.violations() == []


def test_progress_shows_a_level_once_enough_deals_are_graded(person, server):
    me = person()
    expect(me.visit("progress")("#none")).to_be_visible()
    lay_table(server.store, whole_game(Rules(2, target=250), 1), me.token)
    expect(me.visit("progress")(".level")).to_contain_text("Beginner", timeout=120_000)
    assert me.violations() == []


def test_each_principle_has_a_picture_and_a_position_to_try(person):
    me, first = person().visit("principles"), puzzles.principles()[0]
    expect(me(".picture .better")).to_have_count(10)
    assert me.violations() == []
    me("section a").first.click()
    me.key(f".choice [data-key='{first.to_try.tempting}']")
    expect(me("#comment")).to_contain_text("You lose the trump Ten")
    me.key(f".choice [data-key='{first.to_try.answers[0]}']")
    expect(me("#comment")).to_contain_text("stands as missed")


@pytest.mark.parametrize("size", ["small", "sideways"])
def test_a_puzzle_shows_its_trick_and_the_hand_without_scrolling(person, size):
    me = person(locale="it", size=size).visit("puzzles/next")
    for part in (".trick-only", ".choice"):
        expect(me(part)).to_be_in_viewport(ratio=1)
