"""Advice for a player: what each card is worth, a hint with its reason, and a deal reviewed."""

from catchten.coach.appraisal import Appraisal, Estimate, appraise
from catchten.coach.hints import Hint, hint

__all__ = ["Appraisal", "Estimate", "Hint", "appraise", "hint"]
