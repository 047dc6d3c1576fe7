"""Every kernel that Python calls. Each stands, under the same name, in the module that it names.

Those modules load Numba, and only `build` imports them. A kernel allocates nothing and returns
nothing: it trusts its buffers to be large enough, and writes its results to the last of them.
They are compiled in this order, so the gentler bots are ready first.
"""

import inspect
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from catchten.engine.buffers import Floats, Singles, Words

F = TypeVar("F", bound=Callable[..., None])


class Kernel(NamedTuple):
    """The declaration of one kernel.

    `buffers` has for each parameter the `struct` code of its items, or None for an integer.
    """

    name: str
    module: str
    buffers: tuple[str | None, ...]


KERNELS: dict[str, Kernel] = {}


def declare(module: str) -> Callable[[F], F]:
    """Add a function's signature to `KERNELS`, so that `native.call` can call it."""

    def decorate(declaration: F) -> F:
        kinds = (one.annotation for one in inspect.signature(declaration).parameters.values())
        buffers = tuple(getattr(kind, "__metadata__", [None])[0] for kind in kinds)
        KERNELS[declaration.__name__] = Kernel(declaration.__name__, module, buffers)
        return declaration

    return decorate


@declare("policy")
def card_odds(model: Words, position: Words, odds: Floats) -> None:
    """Write the policy's chance of each card that the seat to play may choose."""


@declare("hidden")
def count_ways(plan: Words) -> None:
    """Fill in the plan's table of counts."""


@declare("beliefs")
def sample_worlds(known: Words, plan: Words, size: int, worlds: Words, keys: Words) -> None:
    """Deal the unseen cards `size` times. Worlds with the same hands get the same key."""


@declare("beliefs")
def weigh_worlds(
    model: Words,
    start: Words,
    plays: Words,
    played: int,
    seat: int,
    worlds: Words,
    chosen: Words,
    size: int,
    likelihoods: Floats,
) -> None:
    """Write how likely each chosen world makes the other seats' `plays` since `start`."""


@declare("playouts")
def play_out_worlds(
    model: Words,
    worlds: Words,
    chosen: Words,
    size: int,
    card: int,
    side: int,
    noise: int,
    margins: Floats,
    prospects: Floats,
    scores: Words,
    line: Words,
) -> None:
    """Play `card`, unless it is -1, and then the rest of each chosen world by the policy."""


@declare("hidden")
def deal_unseen(known: Words, plan: Words, position: Words) -> None:
    """Make `position`, which began as a copy of `known`, the next deal of the unseen cards."""


@declare("tree")
def search_tree(
    known: Words,
    plan: Words,
    exploration: Singles,
    iterations: int,
    most_nodes: int,
    nodes: Words,
    visits: Words,
    means: Floats,
) -> None:
    """Write each card's visits and mean reward at the root."""


@declare("solver.search")
def solve(position: Words, workspace: Words) -> None:
    """Write each legal card's final margin, times the number of other sides, to the workspace."""
