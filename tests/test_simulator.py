"""A few thousand steps of the simulator. `simulation/__main__.py` runs more."""

import pytest
from simulation import surface
from simulation.faults import FAULTS
from simulation.simulator import Failure, simulation


def run(seed, steps, worked=(), **themes):
    with simulation(seed, worked, **themes) as sim:
        for _ in range(steps):
            sim.step()
    return sim


@pytest.mark.timeout(900)
def test_the_rules_hold_and_every_route_and_command_is_used_with_success():
    every = {(name, not device) for device in (False, True) for name in surface.routes(device)}
    worked = {}
    for seed in range(1, 9):
        worked = +run(seed, 1500, worked, surface=2, tables=2, challenges=2, club=2.5).worked
        if not (unused := {*every, *surface.commands()} - set(worked)):
            return
    pytest.fail(f"people.py needs a habit, or a source of ids, for: {sorted(map(str, unused))}")


def test_one_seed_gives_the_same_steps():
    assert run(7, 200).notes == run(7, 200).notes


@pytest.mark.parametrize(
    ("fault", "rule", "themes"),
    [
        ("a_name_is_a_key", "one_member_is_one_person", {"club": 12}),
        ("linking_leaves_two_members", "one_member_is_one_person", {"club": 5, "travel": 8}),
        ("a_link_doubles_a_history", "a_game_is_listed_once", {"travel": 8}),
        ("a_rematch_forgets_who_dropped_out", "a_table_outlasts_its_game", {"tables": 4}),
        ("clocks_run_while_the_server_is_away", ("nobody_loses_time", "no_timer_gains"), {}),
        ("a_true_guess_is_refused", "no_reply_changes_with_cards", {"challenges": 8}),
    ],
)
def test_it_finds_a_fault_that_is_put_back(fault, rule, themes):
    """The themes only make it quick: `--put-back` finds each without them."""
    with FAULTS[fault](), pytest.raises(Failure, match=r"Seed \d+, step \d+") as found:
        for seed in range(1, 12):
            run(seed, 1000, **themes)
    assert found.value.rule.startswith(rule)
