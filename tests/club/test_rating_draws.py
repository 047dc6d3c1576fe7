"""A draw, against values worked out from Weng and Lin's Algorithm 1 without openskill.

Each variance first grows by 2². Between two sides, c² is their variances and 2 * 250², and
p = 1 / (1 + exp(lead of the other / c)). A player's mu moves by variance * (score - p) / c,
and the variance shrinks by the fraction variance * p * (1 - p) / c².
"""

from unittest.mock import Mock

import pytest

from catchten import Rules
from catchten.app.club.model import ratings
from catchten.app.club.model.members import Rating

STRONG, WEAK, NEW = Rating(1700, 50), Rating(1400, 150), Rating(1500, 150)


@pytest.mark.parametrize(
    ("rules", "seats", "gains", "expected"),
    [
        (Rules(2), [STRONG, WEAK], [0, 0], [(1698.807, 49.95), (1410.721, 147.563)]),
        (
            Rules(4, 2),
            [STRONG, WEAK, NEW, NEW],
            [0, 0],
            [(1699.072, 49.968), (1408.337, 148.069), (1491.663, 148.069), (1508.337, 148.069)],
        ),
        (
            Rules(3),
            [STRONG, WEAK, NEW],
            [2, 2, -4],
            [(1701.223, 49.852), (1441.303, 145.055), (1447.704, 144.845)],
        ),
    ],
    ids=["alone", "in pairs", "two of three"],
)
def test_a_draw_between_unequals_brings_them_closer(rules, seats, gains, expected):
    after = ratings.rate(rules, seats, gains)
    assert [(round(one.mu, 3), round(one.sigma, 3)) for one in after] == expected


def test_openskill_is_never_given_a_tie(monkeypatch):
    model = Mock(wraps=ratings._MODEL)
    monkeypatch.setattr(ratings, "_MODEL", model)
    ratings.rate(Rules(4), [STRONG, WEAK, NEW, NEW], [1, -3, 1, 1])
    given = [call.kwargs["ranks"] for call in model.rate.call_args_list]
    assert sorted(given) == [[0, 3, 1, 2], [2, 3, 1, 0]]
