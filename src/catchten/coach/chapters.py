"""The seven chapters of the path, one for each level, and what belongs to each."""

from typing import NamedTuple


class Chapter(NamedTuple):
    """One idea, which is proved in a duel against a `level`.

    `principles` are its rules, as `lab/principles.py` names them. `drills` are the kinds of
    question that it practises, and `reasons` the coach's causes that it explains.
    """

    name: str
    level: str
    principles: tuple[str, ...]
    drills: tuple[str, ...]
    reasons: tuple[str, ...]

    @property
    def to_win(self) -> bool:
        """Whether its rules are for the game, and not for points."""
        return self.name == "count_out"


def _chapter(name: str, level: str, principles: str, reasons: str, drills: str = "") -> Chapter:
    return Chapter(name, level, *(tuple(words.split()) for words in (principles, drills, reasons)))


_ALL = (
    _chapter(
        "catch",
        "beginner",
        "ruff_low shut_out_ten long_trumps",
        "hunt_ten hunt catch_ten cover_ten secure cover keep_catcher shut_out_ten draw_trumps",
    ),
    _chapter(
        "save",
        "casual",
        "never_lead_ten ruff_with_ten bank_ten guard_ten",
        "bank_ten bank risk_ten risk keep_ten exposed falls keep_guard risk_less lost_anyway",
    ),
    _chapter(
        "tricks",
        "keen",
        "take_last lead_ace",
        "take_it trump_it go_high go_higher duck keep_higher keep_better keep_trumps make_void",
    ),
    _chapter("partner", "skilled", "spare_partner give_ten", "give_ten give partner_leads"),
    _chapter(
        "count",
        "expert",
        "cash_top last_trump",
        "top_trump keep_lead top_of_suit fewer_above more_out",
        "trumps_out highest",
    ),
    _chapter(
        "read",
        "veteran",
        "ten_before_void spare_trumps",
        "partner_trumps avoid_void",
        "void no_ten",
    ),
    _chapter("count_out", "master", "hold_honour hunt_to_win", ""),
)
CHAPTERS = {chapter.name: chapter for chapter in _ALL}
OF_REASON = {reason: chapter.name for chapter in _ALL for reason in chapter.reasons}


# What a player has done on the path is kept among their tries at puzzles, under these marks.


def lesson_mark(name: str) -> str:
    return f"lesson.{name}"


def drill_mark(kind: str) -> str:
    return f"drill.{kind}"


def duel_mark(level: str) -> str:
    return f"duel.{level}"


DONE_MARKS = {
    *map(lesson_mark, CHAPTERS),
    *(drill_mark(kind) for chapter in _ALL for kind in chapter.drills),
}
DUEL_MARKS = {duel_mark(chapter.level) for chapter in _ALL}
