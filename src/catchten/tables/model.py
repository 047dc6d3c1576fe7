"""What the stored, asked and sent types have in common."""

from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict, create_model

from catchten.rules import Rules
from catchten.rules.ruleset import OPTIONS


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class _Seating(Model):
    players: int = Rules.players
    sides: int | None = None

    def rules(self) -> Rules:
        return Rules(self.players, self.sides, **{o.name: getattr(self, o.name) for o in OPTIONS})


# A model with each field of `Rules`. Type checkers see the options through `rules()`.
if TYPE_CHECKING:
    RuleFields = _Seating
else:
    _fields = {option.name: (type(option.default), option.default) for option in OPTIONS}
    RuleFields = create_model("RuleFields", __base__=_Seating, **_fields)
