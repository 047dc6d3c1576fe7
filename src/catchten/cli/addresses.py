"""Addresses that are given as flags."""

from contextlib import suppress

from pydantic import HttpUrl

from catchten.rules import CatchTenError
from catchten.rules.errors import quote


def checked_url(public_url: str) -> str:
    """Check a public URL, and return it as a browser would send it.

    Cookies and origins are compared letter by letter.
    """
    with suppress(ValueError):
        url = HttpUrl(public_url)
        if not (url.query or url.fragment or url.username):
            return str(url).rstrip("/?#") + "/"
    raise CatchTenError("bad_public_url", text=quote(public_url))
