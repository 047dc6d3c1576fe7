"""What a table did, as standings and ratings need it."""

from pydantic import BaseModel

from catchten.tables.table import Table


class DealResult(BaseModel):
    """`points` are by side. A bot played in the seats `by_bots`.

    If it was `cut_short`, its last cards were played out for everyone.
    """

    points: tuple[int, ...]
    by_bots: list[int]
    cut_short: bool


class TableResult(BaseModel):
    """As it is stored. The seats `absent` were drawn for people who never came."""

    deals: list[DealResult]
    finished: bool
    absent: list[int]

    @classmethod
    def of(cls, table: Table) -> "TableResult":
        deals = [
            DealResult(
                points=points,
                by_bots=sorted(seat for deal, seat in table.by_bots if deal == number),
                cut_short=number == table.cut_short,
            )
            for number, points in enumerate(table.game.points)
        ]
        finished = table.phase == "finished"
        absent = [n for n, seat in enumerate(table.seats) if seat.player in table.awaited]
        return cls(deals=deals, finished=finished, absent=absent if finished else [])
