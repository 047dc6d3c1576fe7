"""Advice for a player: what each card is worth, a hint with its reason, and a deal reviewed."""

from catchten.coach.advice import appraise, hint
from catchten.coach.appraisal import Appraisal, Estimate
from catchten.coach.hints import Hint

__all__ = ["Appraisal", "Estimate", "Hint", "appraise", "hint"]
