import csv
import io

import pytest
from helpers import play_randomly
from pure import Sandbox

from catchten import Game, Rules
from catchten.app.club.model import ratings, spreadsheet, standings
from catchten.app.club.model.evenings import Evening, Round
from catchten.app.club.model.members import Rating
from catchten.app.club.model.results import DealResult, TableResult
from catchten.locale import Language
from catchten.tables import events as e
from catchten.tables.table import CLUB


def evening(real_cards=False):
    facts = {"id": "", "name": "", "at": 0, "season": 1, "rounds": 2, "deals": 1, "minutes": 5}
    flags = {"real_cards": real_cards, "fixed_pairs": False, "automatic": False}
    return Evening(setup=e.Setup(players=2), **facts, **flags)


def drawn(*tables, resting=""):
    return Round(deals=[], par=[(10, 6)], tables=list(map(list, tables)), resting=list(resting))


def result(*points, by_bots=(), cut_short=False, void=False, absent=()):
    deal = DealResult(points=points, by_bots=list(by_bots), cut_short=cut_short, void=void)
    return TableResult(deals=[deal], finished=True, absent=list(absent))


def scores(*results):
    tables = ["ab", "cd", "ef", "gh"][: len(results)]
    return [one[0] for one in standings.sheet(evening(), drawn(*tables), results).scores]


def test_a_score_is_the_gain_on_the_others_who_held_those_cards():
    assert scores(result(12, 4), result(10, 6), result(6, 10)) == [[8, -8], [2, -2], [-10, 10]]


def test_with_too_few_others_it_is_the_gain_on_par():
    assert scores(result(12, 4), result(6, 10)) == [[4, -4], [-8, 8]]


def test_a_seat_that_a_bot_played_gains_nothing_and_is_nobodys_measure():
    first, second, _ = scores(result(16, 0, by_bots=[0]), result(10, 6), result(6, 10))
    assert first == [0, -16]
    assert second == [0, 2]  # against par, and against the two other people


def test_a_deal_that_was_cut_short_scores_but_is_nobodys_measure():
    assert scores(result(16, 0, cut_short=True), result(10, 6), result(6, 10))[:2] == [
        [16, -16],
        [0, 0],
    ]


def test_a_deal_that_was_hardly_begun_counts_only_against_those_who_had_left():
    hardly_begun = result(16, 0, cut_short=True, void=True, by_bots=[1])
    assert scores(hardly_begun, result(10, 6))[0] == [0, -12]
    assert rated(6, par=5, stop=True) == [0, 0]


def test_real_cards_score_plain_points_and_whoever_sits_out_gets_the_mean():
    placed = standings.standings(evening(True), [(drawn("ab", resting="c"), [result(12, 4)])])
    assert placed == {"a": (1, 12, 100), "c": (2, 8, 66.7), "b": (3, 4, 33.3)}


def test_league_points_go_by_the_share_of_rounds_and_a_no_show_has_none():
    first = drawn("ab"), [result(10, 6, by_bots=[1], absent=[1])]
    placed = standings.standings(evening(), [first, (drawn("ca"), [result(10, 6)])])
    assert placed == {"a": (1, 0, 100), "c": (1, 0, 50)}


def test_the_league_counts_each_members_best_evenings():
    points = [("a", 100), ("a", 20), ("a", 50), ("b", 75), ("b", 75), ("c", 100)]
    assert standings.league(points, 2) == [("a", 1, 150, 3), ("b", 1, 150, 2), ("c", 3, 100, 1)]


@pytest.mark.parametrize(("code", "separator", "half"), [("en", ",", "-2.5"), ("it", ";", "-2,5")])
def test_a_spreadsheet_has_its_languages_signs_and_keeps_names_as_text(code, separator, half):
    risky = ["=1+1", "+39", "-x", "@a", "007", "1/2", "Mar 1", "VERO", "'s"]
    names = [*risky, 'Niccolò; "Nico", Jr']
    data = spreadsheet.dumps([(1, name, -2.5) for name in names], Language(code))
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))
    assert rows == [["1", "'" * (name in risky) + name, half] for name in names]


def rated(cards=20, away_from=None, par=0, stop=False):
    """Ada's and Bo's ratings after a deal. A `par` above 0 makes Ada's result worse than Bo's."""
    game = Game(Rules(2)).deal(1)
    table = Sandbox.playing(game, "ada", "bo", kind="rated")
    for place, (_, card) in enumerate(play_randomly(game, 1, cards).last_deal.plays):
        away = [e.Away(player="ada", away=True)] * (place == away_from)
        table.apply([*away, e.Played(card=str(card))])
    if stop:
        table.apply([e.Stopped()])
        while table.table.game.turn is not None:
            table.apply([e.Played(card=str(table.table.game.legal_cards[0]))])
    ada, bo = table.table.game.points[0]
    after = ratings.after_table(table.table, [(ada + par, bo)], {"ada": Rating(), "bo": Rating()})
    return [round(after[one].mu - 1500) for one in ("ada", "bo")]


def test_a_rating_follows_the_result_against_par_and_not_the_points():
    assert [rated(par=par) for par in (-3, 0.2, 3)] == [[27, -27], [0, 0], [-27, 27]]


def test_a_leaver_loses_the_deal_however_well_the_bot_did():
    assert rated(away_from=4, par=-30) == [-27, -27]


def test_sitting_on_a_bad_deal_until_it_is_cut_short_saves_nothing():
    assert rated(12, par=5, stop=True) == [-27, 27]
    assert rated(6, away_from=5, par=-30, stop=True) == [-27, 0]


def test_a_rating_is_provisional_at_first():
    now, deals = [Rating()] * 4, 0
    while now[0].provisional:
        now, deals = ratings.rate(Rules(), now, [0, 0, 0, 0]), deals + 1
    assert 20 < deals < 60
    assert now[0].deals == deals


def test_leaving_is_noted_even_with_nobody_watching_but_no_bot_plays():
    table = Sandbox.playing(Game(Rules(2)).deal(1), "ada", "bo", kind="rated")
    for player in ("ada", "bo"):
        table.exit(player)
    assert table.wait() + table.wait() == 45
    assert (table.table.away, table.timer) == ({"ada", "bo"}, None)


def test_the_club_stays_the_host_of_an_evenings_pad():
    seats = [e.Seated(seat=n, name=name, player=name) for n, name in enumerate(["ada", "bo"])]
    opened = e.Opened(host=CLUB, setup=e.Setup(players=2), kind="evening_pad")
    assert Sandbox([opened, *seats], ["ada", "bo"]).timer is None
