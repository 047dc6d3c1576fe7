import json
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest
from helpers import RECORDS, catchten, dealt, label, load, play, play_randomly

from catchten import Card, Game, Rules, coach
from catchten.coach import Estimate, hints, puzzles, review, solutions
from catchten.coach.par import par
from catchten.coach.puzzle_rating import fitting
from catchten.coach.verdict import Choice, clear_loss
from catchten.lab import mining, principles


@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(2), Rules(3, ruleset="classic")], ids=label)
def test_the_chances_of_holding_a_card_fit_what_is_known(rules):
    game = play_randomly(Game(rules).deal(5), 5, 3 * rules.players)
    view = game.view(game.turn)
    appraisal = coach.appraise(view)
    assert (set(appraisal.values), set(appraisal.holders)) == (
        set(view.legal_cards),
        set(view.unseen),
    )
    assert appraisal.losses[appraisal.best].mean == 0
    hidden = game.last_deal.seen_by(view.seat).hands
    for seat in range(rules.players):
        held = sum(chances[seat] for chances in appraisal.holders.values())
        assert held == pytest.approx(sum(hand.count(None) for hand in hidden[seat]))
        if rules.hands_each == 1:
            assert not any(
                by[seat] for c, by in appraisal.holders.items() if c.suit in view.voids[seat]
            )


def test_the_play_so_far_moves_the_chances():
    """The last to play could have banked the Ten and did not, so is unlikely to have it."""
    hands = ("AS", "6S TH", "7S", "6H 6C 7C 8C 9C 6D 7D 8D 9D")
    game = play(dealt(Rules(4), *hands, turned="6H"), "AS 6S 7S 6C")
    chances = coach.appraise(game.view(0), deals=2000).holders[Card.parse("TH")]
    assert 0 < chances[3] < 0.6 * chances[1]


def test_a_loss_within_the_noise_is_no_mistake():
    losses = [Estimate(*loss) for loss in ((7, 3), (7, 1), (3, 0.2), (0.5, 0))]
    grades = [Choice(loss, {}, loss.mean, None, None, clear_loss(loss)).grade for loss in losses]
    assert grades == ["good", "blunder", "mistake", "good"]


def test_bad_luck_is_not_called_a_mistake_and_a_thrown_ten_is():
    moments = list(review.moments(load("foster-1914"), 0, 1))
    assert (len(moments), moments[-1].expected, moments[-1].open_hand) == (37, -28, -28)
    assert {moment.verdict.choice.grade for moment in moments if moment.verdict} <= {"good", "slip"}

    game = dealt(Rules(4, 2), "JH 9H", "TH 6H", "8H", turned="7H")
    verdict = review.moment(play_randomly(play(game, "JH TH"), 1), 0, 1, 1).verdict
    assert (verdict.choice.grade, verdict.best.rank < 10) == ("blunder", True)


def test_a_grade_rests_only_on_what_the_seat_knew():
    hands = "AS KS 6C 7C 8C 9C 6D 7D TH"
    first, second = (
        review.moment(
            play_randomly(play(dealt(Rules(4, 2), hands, turned="7H", seed=n), "TH"), n), 0, 0, 0
        )
        for n in (1, 2)
    )
    assert (first.expected, first.verdict.cards) == (second.expected, second.verdict.cards)
    assert first.open_hand != second.open_hand


def test_review_in_the_terminal():
    foster = RECORDS / "valid/foster-1914.toml"
    assert "All hands open" in catchten("review", foster, "--seat", 2).stdout
    [deal] = json.loads(catchten("review", foster, "--json").stdout)["deals"]
    assert deal["moments"][0]["verdict"]["played"] == "QD"
    done = catchten("review", RECORDS / "valid/unfinished.toml")
    assert (done.returncode, "no finished deal" in done.stderr) == (2, True)


def test_the_puzzles_are_many_varied_and_sound():
    found = list(puzzles.collection().values())
    assert len(found) >= 200
    assert len({p.rating for p in found}) > 20
    assert {p.theme for p in found} == set(puzzles.THEMES)
    assert min(Counter(p.game.rules.players for p in found)[n] for n in range(2, 7)) >= 20
    for puzzle in found:
        game = puzzle.game
        assert game == game.seen_by(game.turn)
        assert set(map(Card.parse, puzzle.answers)) < set(game.legal_cards)
        assert puzzle.tempting not in puzzle.answers


def test_a_puzzle_passes_just_the_cards_that_a_review_grades_as_good():
    every = puzzles.every()
    once_wrong = ["cb7808f4", "7f0065a5", "6c5109ca", "daffcb2a", "e21ae1c9", "fa3a5c7b"]
    for puzzle in (every[one] for one in [*once_wrong, *list(every)[::15]]):
        verdict = review.judged(puzzle.game, Card.parse(puzzle.tempting))
        good = {str(card) for card, one in verdict.cards.items() if one.grade == "good"}
        assert set(puzzle.answers) == good, puzzle.id
        if puzzle.id in once_wrong:
            assert all(
                why.card != why.difference.other for why in solutions.reasons(puzzle).values()
            )


def test_a_fresh_search_agrees_with_the_puzzles():
    for puzzle in list(puzzles.collection().values())[::12]:
        view = puzzle.game.view(puzzle.game.turn)
        assert str(coach.appraise(view, seed=99, deals=1000).best) in puzzle.answers


def test_each_day_has_another_puzzle():
    days = [date(2027, 1, 1) + timedelta(n) for n in range(200)]
    assert len({puzzles.of_the_day(day).id for day in days}) == 200


def test_mining_finds_a_puzzle():
    assert puzzles.Puzzle(**json.loads(mining.mine(count=1, seed=7))).gain >= 2


def test_a_certain_loss_is_a_mistake_even_if_the_game_hardly_moves():
    file = Path(__file__).parent / "reviews/certain-loss.toml"
    first, second, *_ = json.loads(catchten("review", file, "--json").stdout)["deals"]
    verdicts = [moment["verdict"] for moment in second["moments"] if moment["verdict"]]
    [verdict] = [one for one in verdicts if one["played"] == "KH"]
    king = verdict["cards"]["KH"]
    assert (verdict["grade"], king["points_lost"], king["loss"] < 0.01) == ("mistake", 4, True)
    for card in (card for one in verdicts for card in one["cards"].values()):
        assert sum(card["parts"].values()) == pytest.approx(card["value"], abs=0.01)
    lost = sum(one["cards"][one["played"]]["points_lost"] for one in verdicts)
    assert (second["loss"], len(second["par"])) == (pytest.approx(lost, abs=0.05), 4)
    assert (first["mattered"], second["mattered"]) == (0, 2)
    text = " ".join(catchten("review", file, "--show").stdout.split())
    for said in ("No choice mattered", "about 4.0 points lost", "0 – 38 – 0 – 6", "After the King"):
        assert said in text.replace("-", "–")


def test_par_is_what_the_hands_are_worth_whatever_was_then_played():
    game = dealt(Rules(4, 2), "JH AH KH QH TH 9H 8H 6H AS", turned="7H")
    one, other = (par(play_randomly(game, n).last_deal) for n in (1, 2))
    assert one == other
    assert (one[0] > 44, one[1] < 1) == (True, True)


def test_every_principle_is_borne_out_and_has_its_positions():
    listed = puzzles.principles()
    assert {one.name for one in listed} == {one.__name__ for one in principles.PRINCIPLES}
    for one in listed:
        rule = getattr(principles, one.name)
        assert (one.gain > one.interval, one.holds > 2 * one.fails) == (True, True), one.name
        for puzzle in (one.shown, one.to_try):
            pair = rule(principles.Turn(puzzle.game.view(puzzle.game.turn)))
            assert tuple(map(str, pair)) == (puzzle.answers[0], puzzle.tempting)
    assert principles.measure(principles.never_lead_ten, 4, cases=10, seed=99)["gain"] > 2


def test_count_out_puzzles_are_near_the_target_and_explain_every_card():
    found = [puzzle for puzzle in puzzles.collection().values() if puzzle.theme == "count_out"]
    assert len(found) >= 30
    for puzzle in found[::5]:
        assert 28 <= min(puzzle.game.totals) < puzzle.game.rules.target == 41
        reasons = solutions.reasons(puzzle)
        assert all(hints.example(reason) for reason in reasons.values())


def test_the_next_puzzle_is_new_and_follows_the_players_results():
    ids = list(puzzles.collection())[::40]
    solved, missed = (fitting(dict.fromkeys(ids, one)).rating for one in (True, False))
    assert missed < solved
    first = fitting({})
    assert fitting({}, fitting({}, first.id).id) != first
    assert first not in (fitting({first.id: False}), fitting({}, first.id))


def test_a_puzzle_that_the_coach_no_longer_bears_out_is_retired_but_keeps_its_link():
    sound = next(iter(puzzles.collection().values()))
    blurred = sound._replace(tempting=sound.answers[0])
    assert [mining.checked(one).retired for one in (sound, blurred)] == [False, True]
    retired = {one.id for one in puzzles.mined().values() if one.retired}
    assert retired == puzzles.mined().keys() - puzzles.collection().keys() < puzzles.every().keys()
