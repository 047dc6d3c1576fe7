"""The lesson, hints, reviews, puzzles, the record and the score pad."""

import json
import re

import pytest
from helpers import RECORDS, catchten, dealt, load, play, play_randomly, whole_game
from playwright.sync_api import expect
from servers import lay_table

from catchten import Rules
from catchten.coach import puzzles
from catchten.locale import catalogue
from catchten.tables.lesson_script import scripts


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_first_lesson_teaches_every_step_and_ends_in_the_count_out(person, language):
    me, words = person(locale=language, size="small").visit(), catalogue(language)
    me(".offer").click()
    me(".advised").wait_for()
    assert me.violations() == []
    me.tap("6S")
    expect(me("#toast")).to_contain_text("King of spades" if language == "en" else "Re di Picche")
    told = set()
    while not me(".verdict b").count():
        # In one script, so that no step can come and be clicked away between the two.
        told.update(
            me.page.evaluate("""() => {
            const shown = [...document.querySelectorAll("#tip, #sheet[open] .ruling")];
            const texts = shown.map((one) => one.innerText);
            if (document.querySelector(".verdict")) return texts;
            (document.querySelector(".advised") ?? document.querySelector(
                "#hand .legal, dialog[open] [data-key=next]"))?.click();
            return texts }""")
        )
    told.update(me("#log p, #sheet .ruling").all_text_contents())
    for deal in scripts()["first"].deals:
        tips = (deal.free, deal.after, *(stage.tip for stage in deal.tricks))
        assert {words[f"lesson.{tip}"] for tip in tips} <= told
    expect(me(".verdict b")).to_have_text(words["game.you_win"])
    mine, theirs = (int(total.split("/")[0]) for total in me("#race b").all_inner_texts())
    assert 41 <= mine < theirs
    me.press(words["lesson.to_pairs"])
    expect(me("#tip")).to_have_text(words["lesson.pairs_low"])
    expect(me.visit()(".offer")).to_have_count(0)


def test_a_hint_the_tracker_and_the_mark_that_they_leave(person, server):
    me = person(prefs={"tracker": True})
    hands = ("JH", "AS KS QS JS TS 9S 8S 7S 6S", "TH 8H 6C 7C 9C KC 6D 8D JD")
    game = dealt(Rules(4, 2), *hands, turned="7H")
    me.sit(lay_table(server.store, play(game, "JH 6S"), None, None, me.token))
    expect(me(".tracker .honour")).to_have_text(["A", "K", "Q"])
    expect(me("[data-seat='1'] .void")).to_have_accessible_name("no hearts")
    me("#hint").click()
    expect(me("#tip")).to_contain_text(
        "Your partner's Jack of hearts takes this trick", timeout=90_000
    )
    expect(me(".advised")).to_have_attribute("data-held", "TH")
    me.tap("TH")
    expect(me("#tip")).to_be_hidden()
    expect(me.visit("games")(".games")).to_contain_text("with hints or undo")


def test_a_review_opens_on_the_costliest_choice_and_leads_on_from_it(person, server):
    me = person(size="small", prefs={"face": "fox"})
    game = dealt(Rules(4, 2, target=200), "JH 9H", "TH 6H", "8H", turned="7H")
    me.sit(lay_table(server.store, play_randomly(play(game, "JH TH"), 1), None, me.token))
    with me.context.expect_page() as tab:
        me.press("Review")
    me.page = tab.value
    expect(me("#hand .worse")).to_have_attribute("data-held", "TH", timeout=90_000)
    expect(me("#hand .better")).to_have_attribute("data-held", "6H")
    expect(me("#comment")).to_contain_text("the Ten falls under their Jack of hearts")
    for part in ("#comment .grade", "#trick .card", "#hand"):
        expect(me(part)).to_be_in_viewport(ratio=1)
    expect(me(".open-hand")).to_have_count(0)
    assert me.violations() == []
    me.tap("6H")
    expect(me("#comment .grade")).to_have_text("Good")
    me("#open").click()
    me.page.reload()
    expect(me(".open-hand")).to_have_count(3)
    expect(me("#step")).to_have_value("1")

    me.press("Summary")
    me("#share summary").click()
    friend = person(locale="it")
    friend.page.goto(me("#link input").input_value())
    expect(friend("#comment .grade")).to_contain_text("Errore", timeout=90_000)
    expect(friend(".seat").first.locator(".portrait use")).to_have_attribute("href", "#face-fox")
    me.press("Play on from here")
    expect(me("#table .legal[data-held=TH]")).to_be_visible()


def test_a_bad_upload_gets_the_readers_message_beside_the_text(person):
    me, text = person().visit("review"), (RECORDS / "invalid/revoke.toml").read_text()
    me("#text").fill(text)
    me.press("Review")
    expect(me("#fault")).to_contain_text("deal 1, trick 1: seat 2 must follow diamonds")
    expect(me("#text")).to_have_value(text)
    assert me.violations() == []
    me("#file").set_input_files(RECORDS / "untidy/windows-1252.toml")
    expect(me("#felt")).to_contain_text("Niccolò")


def test_equally_good_cards_all_pass(person):
    def wrong(puzzle):
        return next(
            str(card) for card in puzzle.game.legal_cards if str(card) not in puzzle.answers
        )

    me, puzzle = person(), next(p for p in puzzles.collection().values() if len(p.answers) == 2)
    for answer in puzzle.answers:
        me.visit(f"puzzles/{puzzle.id}").key(f"[data-held='{wrong(puzzle)}']")
        expect(me("#comment")).to_contain_text("there is a better card")
        me.key(f"[data-held='{answer}']")
        expect(me("#comment")).to_contain_text("Equally good")
    assert me.violations() == []
    expect(me.visit("puzzles")("#missed")).to_contain_text("Missed at the first try: 1")
    assert me.violations() == []
    me.page.get_by_text("Puzzle of the day").click()
    expect(me("#task")).to_contain_text("Find the best card")


def test_the_record_shows_results_and_can_be_deleted(person, server):
    me = person()
    for game in (load("classic-4"), load("classic-4"), whole_game(Rules(3), 1)):
        lay_table(server.store, game, None, me.token)
    me.visit("games")
    expect(me(".sheet tbody tr").last.locator("td")).to_have_text(["4", "2", "100%"])
    expect(me("main")).to_contain_text(re.compile(r"Tens caught: [1-9]"))
    assert me.violations() == []
    me("#erase").click()
    me("#sure .primary").click()
    expect(me("main")).to_contain_text("No games yet")


def test_the_score_pad_loses_nothing(person):
    me = person(prefs={"setup": {"sides": 2}}).visit("pad")
    for seat, name in enumerate(["Ada", "Bruno", "Carla", "Dino"]):
        me("#names input").nth(seat).fill(name)
    assert me.violations() == []
    me.press("Start the score pad")
    expect(me("#dealer")).to_have_text("Ada deals")
    watcher = person()
    watcher.page.goto(me.page.url)

    def choose(*sides):
        for row, side in enumerate(sides):
            me("#entry fieldset").nth(row).locator("input").nth(side).check()

    me.press("Enter deal 1")
    choose(0, 0, 1)
    me("#taken-0").fill("9")
    me.page.set_viewport_size({"width": 844, "height": 390})
    me.page.reload()
    expect(me("#entry fieldset :checked")).to_have_count(4)
    expect(me("#taken-0")).to_have_value("9")
    me.press("Save")
    expect(me("#fault")).to_have_text("Choose for: King")
    choose(0, 0, 1, 0, 0)
    me.press("Save")
    expect(me("#fault")).to_contain_text("Bruno + Dino: no trick, so no Ace.")
    assert me.violations() == []
    me("#taken-0").fill("5")
    me.press("Save")
    me.press("Enter deal 2")
    choose(1, 0, 0, 1, 1)
    me("#taken-0").fill("3")
    me.press("Save")
    expect(watcher("tfoot td")).to_have_text(["42", "26"])
    expect(watcher(".verdict b")).to_have_text("Ada and Carla win the game.")
    expect(watcher("#scores button")).to_have_count(0)
    assert watcher.violations() == []

    me.press("Correct deal 1")
    choose(1, 1)
    me.press("Save")
    expect(watcher(".verdict b")).to_have_text("Bruno and Dino win the game.")
    file = me.game_file()
    assert json.loads(catchten("replay", "-", "--json", typed=file).stdout)["totals"] == [21, 47]
