"""The club and its members."""

from typing import NamedTuple

_PROVISIONAL = 60  # a rating's sigma


class Rating(NamedTuple):
    """The likeliest strength, and its standard deviation, after so many rated `deals`."""

    mu: float = 1500
    sigma: float = 150
    deals: int = 0

    @property
    def provisional(self) -> bool:
        return self.sigma > _PROVISIONAL

    def joined(self, other: "Rating") -> "Rating":
        """Combine the ratings of one person who has played under two names."""
        if not (deals := self.deals + other.deals):
            return self
        mu = (self.mu * self.deals + other.mu * other.deals) / deals
        return Rating(mu, min(self.sigma, other.sigma), deals)


class Member(NamedTuple):
    """A member of the club.

    `id` is public. One who was erased has no name, and a `player` that no token leads to. One whom
    an organiser entered by name is not `linked` to a browser, until someone follows the link that
    an organiser makes for them. `moves` counts how often they were cut off from one.
    """

    id: str
    player: str
    name: str
    organiser: bool = False
    barred: bool = False
    linked: bool = True
    moves: int = 0
    rating: Rating = Rating()


class Settings(NamedTuple):
    """The keys stand after the # of the two links."""

    is_open: bool
    organiser_key: str
    invitation_key: str


class Season(NamedTuple):
    """The league counts each member's `best` evenings."""

    number: int = 1
    name: str = ""
    best: int = 6
