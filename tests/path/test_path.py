"""The path: its lessons, practice, drills and duels, and how they lead on from each other."""

import re

import pytest
from helpers import whole_game
from simulation.world import play_until
from stories import SHORT

from catchten import Card, Game, Rank, Rules, bots
from catchten.app.path import duels, steps
from catchten.coach import drills, puzzle_rating, puzzles, review
from catchten.coach.chapters import CHAPTERS
from catchten.lab import chapters as measuring
from catchten.locale import LANGUAGES, catalogue
from catchten.tables import events as e
from catchten.tables.lesson_script import scripts
from catchten.tables.log import table_after
from catchten.tables.summary import Summary

PLACES = pytest.mark.parametrize("place", ["browser", "device"])


def test_each_level_has_a_chapter_and_every_principle_is_in_one():
    assert tuple(one.level for one in CHAPTERS.values()) == bots.LEVELS[1:]
    taught = sorted(name for one in CHAPTERS.values() for name in one.principles)
    assert taught == sorted({one.name for one in puzzles.principles()})
    marks = [one.mark for chapter in CHAPTERS.values() for one in steps.exercises(chapter)]
    assert len(set(marks)) == len(marks) == 5 * len(CHAPTERS)
    assert {kind for one in CHAPTERS.values() for kind in one.drills} == set(drills.QUESTIONS)


@pytest.mark.parametrize("name", scripts())
def test_a_lesson_asks_only_for_cards_that_the_coach_passes_and_has_all_its_words(name):
    script = scripts()[name]
    game, [first, *_] = script.start, script.deals
    game = game.add(first.deal)
    while card := script.card(game):
        if game.turn == 0:
            assert review.judged(game, card).choice.grade == "good", script.stage(game).tip
        game = game.play(card)
    tips = [first.free, first.after, *(stage.tip for stage in first.tricks)]
    assert all(f"lesson.{tip}" in catalogue(code) for tip in tips for code in LANGUAGES)
    assert name not in CHAPTERS or script.level == CHAPTERS[name].level


def test_every_chapters_rules_gain_and_a_fresh_match_bears_the_first_out():
    assert all(one.gain > one.interval for one in puzzles.practice().values())
    gain, interval = measuring.gain(CHAPTERS["catch"], 150, seed=9)
    assert gain > interval


@pytest.mark.parametrize("kind", drills.QUESTIONS)
def test_a_drills_answer_is_certain_and_its_tricks_prove_it(kind):
    for number in range(6):
        deal, (options, answer, suit, proof) = drills.drill(kind, number)
        view = Game(drills.RULES).add(deal).view(0)
        assert answer in options and all(None in deal.hands[seat][0] for seat in (1, 2, 3))
        shown = [play for n in proof for play in deal.tricks[n].plays]
        gone = [card for _, card in shown if card.suit == suit]
        if kind == "trumps_out":
            assert len(gone) + sum(card.suit == suit for card in view.hand) + int(answer) == 9
        elif kind == "highest":
            above = {Card(rank, suit) for rank in Rank if rank > Card.parse(answer).rank}
            assert above <= set(gone)
        else:
            assert all(deal.tricks[n].led == suit for n in proof)
            assert {card.suit for seat, card in shown if seat == int(answer)} - {suit}
            assert [seat for seat in (1, 2, 3) if suit in view.voids[seat]] == [int(answer)]


def next_step(me):
    return re.sub("<.*?>", " ", me.page("").text.split('id="step"')[1].split("</div>")[0])


def go_through(me, chapter):
    page = me.attend(me.post(f"lessons?name={chapter}")["id"])
    while page.phase != "finished":
        me.world.until(lambda: page.you["legal"] or page.phase == "finished")
        if page.phase == "playing":
            page.send("play", card=page.table["lesson"]["card"] or page.you["legal"][0])
            me.world.wait(0.1)
    me.post("me/profile", solved=[f"lesson.{page.table['lesson']['name']}"])


@PLACES
def test_the_home_page_leads_from_the_first_lesson_through_a_chapter(world, place):
    me = getattr(world, place)()
    assert "New to the game" in next_step(me)
    me.open(start=True, **SHORT).finish()
    assert "Lesson: Catch the Ten" in next_step(me)
    go_through(me, "catch")
    assert "Practice: Catch the Ten" in next_step(me)
    for number, one in enumerate(steps.exercises(CHAPTERS["catch"]), 1):
        led_to = me.page("path/catch/practice").headers["location"]
        assert led_to.endswith(f"{one.path}?level=beginner&chapter=catch&n={number}&of=5")
        me.post(f"{one.path}/try", {})
    assert me.page(f"path/catch/practice?after={one.mark}").headers["location"].endswith("#catch")
    assert ("A duel with Ada" in next_step(me), "0 of 5 right" in me.page("path").text) == (
        True,
        True,
    )
    assert f"rating: {puzzle_rating.START}" in me.page("puzzles").text
    me.post("me/profile", solved=["lesson.count"])
    assert "Practice: Count the cards" in next_step(me)


def play_duel(me, level):
    page = me.attend(me.post(f"duels/{level}")["id"])
    assert me.post(f"duels/{level}")["id"] == page.id
    path = f"challenges/{page.table['attempt']['challenge']}/duel"
    play_until(lambda: page.phase == "between", page)
    me.world.until(lambda: me.get(path)["deals"][0]["theirs"])
    assert (len(me.get(path)["deals"]), me.get(path)["result"]) == (1, None)
    page.finish()
    replies = []
    me.world.until(lambda: replies.append(me.get(path).data) or replies[-1]["result"])
    return page, replies[-1], me.get(path).data


@PLACES
def test_a_duel_is_won_by_making_more_and_the_first_win_stays_wherever_the_player_goes(
    world, place
):
    me = getattr(world, place)()
    for _ in range(40):
        page, found, again = play_duel(me, "keen")
        gain = sum(one["margin"] - one["theirs"]["margin"] for one in found["deals"])
        assert found["result"] == ("won" if gain > 0 else "lost" if gain < 0 else "drawn")
        assert (found["first"], again["first"]) == (gain > 0, False)
        assert ("You have beaten Clara" in me.page("").text) == (gain > 0)
        if gain > 0:
            break
    assert (found["result"], len(found["deals"]), found["following"]) == (
        "won",
        duels.LENGTH,
        "skilled",
    )
    assert "Clara" not in [seat["name"] for seat in page.table["seats"]]
    assert "Duel with Clara" in me.page("games").text
    assert "Lesson: Play with your partner" in next_step(me)
    other = world.browser("Other")
    other.post("me/import", me.export())
    assert "★ duel won" in other.page("path").text
    for one in (me, other):
        latest = one.page("games").text.split("<li>")[1]
        assert "Duel with Clara" in latest
        assert '<b class="result won">Won</b>' in latest
    other.post("me/erase")
    assert "★ duel won" not in other.page("path").text


@PLACES
def test_a_duel_whose_last_sheet_was_never_seen_gets_its_result_even_after_a_first_win(
    world, place
):
    me = getattr(world, place)()

    def win_by_now():
        me.attend(me.post("duels/beginner")["id"]).finish()
        me.page("")  # which sets the opponent to play its deals
        world.wait(5)
        return "★ duel won" in me.page("path").text

    assert any(win_by_now() for _ in range(40))
    assert win_by_now()
    results = re.findall('class="result (.*?)"', me.page("games").text)
    assert len(results) == len(me.games()) > 1
    assert set(results) <= {"won", "lost", "drawn"}


def test_a_win_cannot_simply_be_claimed_and_unknown_names_are_not_found(world):
    me = world.browser()
    assert me.post("me/profile", solved=["duel.master", "lesson.save"])["solved"] == ["lesson.save"]
    asked = me.post("duels/random"), me.post("lessons?name=x"), me.get("drills/x/1")
    assert [one.status for one in (*asked, me.page("path/x/practice"))] == [404] * 4


def test_a_puzzle_rating_follows_the_results_whatever_their_order_and_picks_the_next():
    ids = sorted(puzzles.collection(), key=lambda one: puzzles.collection()[one].rating)
    tries = dict.fromkeys(ids[:120:4], True) | dict.fromkeys(ids[-120::4], False)
    found = puzzle_rating.rating(tries)
    assert puzzle_rating.rating(dict(reversed(tries.items()))) == found
    easy, hard = (puzzles.collection()[ids[n]].rating for n in (60, -60))
    assert (easy < found < hard, puzzle_rating.rating({})) == (True, puzzle_rating.START)
    assert abs(puzzle_rating.fitting(tries).rating - (found - 100)) < 60
    solved, missed = (puzzle_rating.rating(tries | {ids[151]: one}) for one in (True, False))
    assert missed < found < solved


def test_tens_count_in_a_game_with_a_hint_and_the_first_hint_says_what_it_costs(world):
    me, tens = world.browser(), 0
    while not tens:
        page = me.open(start=True, **SHORT)
        play_until(lambda: len(page.you["legal"]) > 1, page)  # noqa: B023
        assert [me.post(f"tables/{page.id}/hint")["uncounts"] for _ in "12"] == [True, False]
        page.finish()
        tens = sum(me.get("me/record")["tens"].values())
    assert me.get("me/record")["games"] == 0


def test_feats_are_counted_as_the_score_sheets_show_them():
    total = [0, 0, 0]
    for seed in range(60):
        game = whole_game(Rules(4, 2), seed)
        events = [e.Opened(host="me", setup=e.Setup(sides=2)), e.Seated(seat=0, player="me")]
        events += [event for deal in game.deals for event in e.events_of(deal)]
        [result] = Summary.of(table_after(events)).results().values()
        honours = sum(score.points[0] - score.cards[0] == 30 for score in game.scores)
        tricks = sum(score.cards[0] == 18 for score in game.scores)
        first = game.winners == (0,) and game.totals[0] < game.totals[1]
        assert result[-3:] == (honours, tricks, first)
        total = [a + b for a, b in zip(total, result[-3:], strict=True)]
    assert all(total)


def test_the_days_results_add_up_to_a_week_that_begins_on_monday(world):
    me, made = world.browser(), []
    for _ in range(8):
        day = me.get("challenges/daily")["id"]
        me.attend(me.post(f"challenges/{day}/tables", {})["id"]).finish()
        made.append(me.get(f"challenges/{day}")["you"]["margin"])
        week = me.page(f"c/{day}").text.split('id="week"')[1].split("</section>")[0]
        days = re.findall(r"<li( aria-current)?.*?<small>(.*?)</small><b>(.*?)</b>", week)
        today = next(n for n, (current, *_) in enumerate(days) if current)
        total = float(re.search(r"week: ([-+][\d.]+)", week)[1])
        assert (days[0][1], total) == ("Mon", pytest.approx(sum(made[-today - 1 :]), abs=0.06))
        world.restart(24 * 3600)


def test_a_challenge_made_from_a_game_does_not_count_its_tens_again(world):
    me = world.browser()
    while not sum((before := me.get("me/record")["tens"]).values()):
        page = me.open(start=True, **SHORT).finish()
    assert me.post(f"tables/{page.id}/challenge").code == "ok"
    assert me.get("me/record")["tens"] == before


def test_a_win_counts_though_its_score_sheet_was_never_seen_and_outlasts_its_table(world):
    me = world.browser()
    while "You have beaten Ada" not in me.page("").text:
        page = me.attend(me.post("duels/beginner")["id"]).finish()
        me.page("path")  # it has the opponent's results worked out
        world.wait(5)
    review = me.post(f"tables/{page.id}/review")["id"]
    assert world.browser("Friend").get(f"reviews/{review}/deals/0").code == "ok"
    for table in me.games():
        me.post(f"tables/{table}/remove")
    assert (me.games(), "You have beaten Ada" in me.page("").text) == ([], True)


def test_a_duel_that_is_dropped_gives_way_to_a_new_one(world):
    me = world.browser()
    first = me.post("duels/casual")["id"]
    me.post(f"tables/{first}/drop")
    assert me.post("duels/casual")["id"] != first


def test_a_lesson_that_is_imported_half_played_still_ends_with_its_deal(world):
    me, phone = world.browser(), world.device()
    me.post("lessons?name=save")
    phone.post("me/import", me.export())
    assert len(phone.attend(*phone.games()).finish().table["points"]) == 1
