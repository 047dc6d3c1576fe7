"""A chapter of the path, from its lesson to its duel, and a drill."""

from playwright.sync_api import expect

from catchten.coach import drills, puzzles
from catchten.locale import catalogue

PLAY = """async () => {
    while (!document.querySelector("#sheet[open]")) {
        const asked = [".advised.legal", "#hand .legal:not(.chosen)", "#call:not([hidden])"];
        asked.map((one) => document.querySelector(one)).find(Boolean)?.click();
        await new Promise((done) => setTimeout(done, 10));
    }
}"""


def test_a_chapter_leads_from_its_lesson_through_practice_to_a_duel(person):
    me = person().visit("path")
    assert me.violations() == []
    me("#catch [data-lesson]").click()
    expect(me("#tip")).to_contain_text("trump with the Six")
    for card in ("6S", "JS", "AS"):
        me.key(f".advised[data-held='{card}']")
    me.key("#tip button")
    for number, puzzle in enumerate(puzzles.practice()["catch"].positions, 1):
        expect(me("#progress")).to_contain_text(f"Catch the Ten {number}/5")
        me.key(f"[data-held='{puzzle.answers[0]}']")
        expect(me("#comment .grade.good")).to_be_visible()
        if number == 1:
            expect(me("#comment")).to_contain_text(
                catalogue("en")[f"principle.title.{puzzle.theme}"]
            )
            expect(me("#comment")).not_to_contain_text("%")
            me.press("Figures")
            expect(me("#comment")).to_contain_text("It gains about")
        me.key("#next")
    expect(me("#tip")).to_contain_text("Ada has played these 5 deals from your seat")
    for number in range(1, 6):
        expect(me("#progress")).to_contain_text(f"Deal {number}/5")
        me.page.evaluate(PLAY)
        expect(me("#parting")).to_contain_text("Ada")
        if number < 5:
            me.key("[data-key=next]")
            expect(me("#sheet")).to_have_count(0)
            expect(me("#tip")).to_contain_text("In the duel")
    expect(me(".verdict")).to_contain_text("Ada")
    totals = me("#duel td:last-child").all_inner_texts()
    assert me.violations() == []
    me.page.reload()
    expect(me("#duel td:last-child")).to_have_text(totals)
    expect(me.visit("path")("#catch .steps")).to_contain_text("✓ done")
    expect(me("#catch .steps")).to_contain_text("✓ 5 of 5 right")
    expect(me.visit()("#going .games")).to_have_count(0)


def test_a_drill_hides_its_tricks_until_it_is_answered_and_then_shows_the_proof(person):
    deal, asked = drills.drill("void", 7)
    me = person(size="small", locale="it").visit("drills/void#7")
    for _ in range(len(deal.tricks) + 1):
        me("#next").click()
    expect(me("#last")).to_be_disabled()
    expect(me("#trick .card")).to_have_count(0)
    me.key(f"#choices [data-key='{min(set(asked.options) - {asked.answer})}']")
    expect(me("#comment .grade")).to_have_text("No.")
    expect(me("#comment tbody th")).to_have_text([str(n + 1) for n in asked.proof])
    assert me.violations() == []
    me.key("#next")
    expect(me("#task")).to_contain_text("Guarda le prese")
    assert not me.page.url.endswith("#7")
    assert me.page.request.get(f"{me.url}api/me/profile").json()["missed"] == ["drill.void"]
