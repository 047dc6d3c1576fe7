"""What the routes for notices are sent."""

from typing import Annotated

from pydantic import Field

from catchten.tables.model import Model


class Endpoint(Model):
    """The address at which a browser's push service takes its messages."""

    endpoint: Annotated[str, Field(max_length=2000)]


class NewSubscription(Endpoint):
    """A browser's push subscription, with its two keys as the browser writes them."""

    p256dh: Annotated[str, Field(pattern="^B[A-Za-z0-9_-]{86}=?$")]
    auth: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{22}(==)?$")]
