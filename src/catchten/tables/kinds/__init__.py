"""The kinds of table. Each module has a kind's first events, its own state and its `POLICY`."""

from functools import cache
from importlib import import_module

from catchten.tables.table import Policy


@cache
def policy_of(kind: str) -> Policy:
    policy: Policy = import_module(f"{__name__}.{kind}").POLICY
    return policy
