"""Show me, a game's overview, the analysis board, progress and principles."""

from pathlib import Path

import pytest
from helpers import dealt, play, whole_game
from playwright.sync_api import expect
from servers import lay_table

from catchten import Rules
from catchten.coach import puzzles

REVIEWS = Path(__file__).parents[1] / "coach/reviews"


def test_a_review_shows_a_mistake_on_an_imagined_deal_and_leads_to_the_analysis_board(person):
    me = person(size="desk").visit("review")
    me("#file").set_input_files(REVIEWS / "leads-the-ten.toml")
    expect(me("#comment")).to_contain_text("The Ten would not be safe", timeout=90_000)
    expect(me("#comment .chapter")).to_have_attribute("href", "path#save")
    me.key("#comment .inline")
    expect(me("#comment")).to_contain_text("You lose the trump Ten")
    expect(me("#hand .worse")).to_have_attribute("data-held", "TC")
    expect(me("#figures dd").nth(1)).to_have_text("30")
    expect(me(".fault-row").first).to_contain_text("Blunder")
    name, here = me("[data-seat='1'] .name").inner_text(), me.page.url
    me.press("Show me")
    better = me("#example-result").inner_text()
    me("#example").get_by_text("After the Ten of clubs").click()
    expect(me("#example-result")).not_to_have_text(better)
    expect(me("#example-trick .card")).to_have_attribute("data-card", "TC")
    assert me.violations() == []
    me.page.go_back()
    expect(me("#example")).to_have_count(0)
    assert me.page.url == here

    me("[data-key=analyse]").click()
    expect(me("#choices button")).to_have_count(9)
    expect(me("#values")).to_contain_text("All hands open")
    expect(me("#undo")).to_be_disabled()  # the line's last card is not in sight
    me("#choices [data-key=JH]").click()
    expect(me(".seat.to-play .name")).to_have_text(name)
    me.page.reload()
    expect(me("#trick .card")).to_have_attribute("data-card", "JH")
    me("#holders summary").click()
    assert me.violations() == []
    me.press("Back to the cards played")
    expect(me("#step")).to_have_attribute("max", "36")
    me.page.go_back()
    expect(me("#trick .card")).to_have_attribute("data-card", "JH")
    for _ in range(2):
        me.page.go_back()
    expect(me("#hand .worse")).to_have_attribute("data-held", "TC")


def test_a_deal_is_entered_by_tapping_and_its_link_opens_it(person):
    me = person().visit("analysis")
    me.page.get_by_role("group", name="The dealer").get_by_label("Elsa").check()
    for code in ["7H", "JH", "TH", "AS", "KS", "6C", "7C", "8D", "9D", "AD", "6S"]:
        me(f"#pack [data-key='{code}']").click()
    expect(me("#toast")).to_contain_text("has its 9 cards")
    assert me.violations() == []
    me.press("Done")
    me("#choices [data-key=AS]").click(timeout=90_000)
    me("#choices [data-key=QS]").click()
    expect(me("#trick .card")).to_have_count(2)
    me.press("Figures")
    me("#share summary").click()
    friend = person(locale="it")
    friend.page.goto(me("#link input").input_value())
    expect(friend("#trick .card")).to_have_count(2)
    expect(friend(".seat.to-play .name")).to_have_text("Clara")
    friend.press("Togli l'ultima carta")
    expect(friend("#choices [data-key=QS]")).to_be_visible()
    friend.press("Valori")
    friend.page.get_by_text("Distribuisci a caso le carte mancanti").click()
    expect(friend(".open-hand")).to_have_count(3)
    friend.press("Valori")
    expect(friend("#values")).to_contain_text("A carte scoperte")


def test_a_hint_can_be_shown_on_an_imagined_deal(person, server):
    me = person(size="small")
    game = dealt(Rules(4, 2), "JH", "6H", "TH 8H 6C 7C 9C KC 6D 8D JD", turned="7H")
    me.sit(lay_table(server.store, play(game, "JH 6H"), None, None, me.token))
    me("#hint").click()
    assert me("#tip [data-key=show]").bounding_box(timeout=90_000)["height"] < 60
    me("#tip [data-key=show]").click()
    expect(me("#example .open-hand")).to_have_count(3)
    expect(me("#example-hand button")).to_have_count(8)
    assert me.violations() == []


def test_progress_shows_a_level_once_enough_deals_are_graded(person, server):
    me = person()
    expect(me.visit("progress")("#none")).to_be_visible()
    lay_table(server.store, whole_game(Rules(2, target=250), 1), me.token)
    expect(me.visit("progress")(".level")).to_contain_text("Beginner", timeout=120_000)
    assert me.violations() == []


def test_each_principle_has_a_picture_and_a_position_to_try(person):
    me, first = person().visit("principles"), puzzles.principles()[0]
    expect(me(".picture .better")).to_have_count(17)
    assert me.violations() == []
    me("#never_lead_ten a").click()
    me.key(f"[data-held='{first.to_try.tempting}']")
    expect(me("#comment")).to_contain_text("Do not lead the Ten. While a higher trump")
    me.key(f"[data-held='{first.to_try.answers[0]}']")
    expect(me("#comment")).to_contain_text("stands as missed")


@pytest.mark.parametrize("size", ["small", "sideways"])
def test_a_puzzle_shows_its_trick_and_the_hand_without_scrolling(person, size):
    me = person(locale="it", size=size).visit("puzzles/next")
    for part in ("#felt", "#task", "#hand"):
        expect(me(part)).to_be_in_viewport(ratio=1)


def test_the_first_tap_at_a_puzzle_counts_though_the_network_is_cut(person):
    me, puzzle = person(), next(iter(puzzles.collection().values()))
    wrong = next(str(card) for card in puzzle.game.legal_cards if str(card) not in puzzle.answers)
    me.page.route("**/try", lambda route: route.abort())
    me.visit(f"puzzles/{puzzle.id}")
    for card in (puzzle.answers[0], wrong):
        me.key(f"[data-held='{card}']")
    me.page.reload()
    expect(me("#hand .chosen")).to_have_attribute("data-held", puzzle.answers[0])
    me.page.unroute("**/try")
    expect(me("#comment")).to_contain_text("that is it", timeout=90_000)
    expect(me.visit("puzzles")(f"#{puzzle.theme}")).to_contain_text("1 of")
