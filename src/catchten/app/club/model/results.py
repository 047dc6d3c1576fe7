"""What a table did, as standings and ratings need it."""

from pydantic import BaseModel

from catchten.tables.table import Table


class DealResult(BaseModel):
    """The result of one deal.

    `points` are by side. A bot played in the seats `by_bots`. If it was `cut_short`, its last cards
    were played out for everyone. If that was half of them or more it is `void`, except for those
    who had left.
    """

    points: tuple[int, ...]
    by_bots: list[int]
    cut_short: bool
    void: bool


class TableResult(BaseModel):
    """A table's result as it is stored. The seats `absent` were for people who never came."""

    deals: list[DealResult]
    finished: bool
    absent: list[int]

    @classmethod
    def of(cls, table: Table) -> "TableResult":
        cut, cards = table.cut_short or (None, 0)
        deals = [
            DealResult(
                points=points,
                by_bots=sorted(seat for deal, seat in table.by_bots if deal == number),
                cut_short=number == cut,
                void=number == cut and 2 * cards <= table.game.rules.cards_dealt,
            )
            for number, points in enumerate(table.game.points)
        ]
        finished = table.phase == "finished"
        return cls(deals=deals, finished=finished, absent=sorted(table.absent) if finished else [])
